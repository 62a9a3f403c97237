#include <cstdio>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/command.hpp"
#include "judge/client/api_client.hpp"
#include "judge/package/load.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {
namespace {

class SubmitCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_, "A problem's id or label");
    arguments.required("SUBMISSION", path_, "A source file, or a folder of sources");
    arguments.option("--server", "URL", server_, "The site's address; by default $GAVEL_SERVER");
    arguments.option("--user", "NAME", user_, "Your username; by default $GAVEL_USER");
    arguments.option("--contest", "ID", contest_, "Needed if several contests have the problem");
    arguments.option("--language", "ID", language_, "In place of what the extension says");
    arguments.flag("--no-wait", no_wait_, "Exit once it is stored, without the verdict");
    arguments.flag("--json", json_, "Print the result as JSON");
  }

  ExitCode run() override {
    const std::string server = setting(server_, "--server", "GAVEL_SERVER");
    const std::string user = setting(user_, "--user", "GAVEL_USER");
    Program program = load_program(path_);
    program.language = language_;
    ApiClient client(server, user, ask_password(user));
    const SentSubmission sent = client.submit(contest_, problem_, program);
    if (!json_) {
      fmt::print("{}\n",
                 printable_line(fmt::format("Sent {} ({}) to {} in {}", program.name, sent.language,
                                            sent.problem_name, sent.contest_id)));
      std::fflush(stdout);
    }
    if (no_wait_) {
      if (json_) print_json(sent, {});
      return ExitCode::Fine;
    }
    StatusLine status;
    status.show("Waiting for the verdict; it is judged even if you interrupt this");
    const RemoteVerdict verdict = client.await_verdict(sent);
    status.clear();
    if (json_) {
      print_json(sent, verdict);
    } else {
      print_text(verdict);
    }
    if (verdict.verdict == "JE") return ExitCode::JudgeError;
    return verdict.verdict == "AC" ? ExitCode::Fine : ExitCode::Rejected;
  }

 private:
  static std::string setting(const std::string& given, const char* flag, const char* variable) {
    if (!given.empty()) return given;
    if (const std::optional<std::string> value = environment_value(variable)) return *value;
    throw UserError({}, fmt::format("{} is missing", flag),
                    fmt::format("Give it, or set {}.", variable));
  }

  static void print_json(const SentSubmission& sent, const RemoteVerdict& verdict) {
    boost::json::object object{{"version", 1},
                               {"id", sent.id},
                               {"contest", sent.contest_id},
                               {"problem", sent.problem_id},
                               {"language", sent.language},
                               {"verdict", nullptr},
                               {"score", nullptr},
                               {"compile_log", valid_utf8(verdict.compile_log)}};
    if (!verdict.verdict.empty()) object["verdict"] = verdict.verdict;
    if (verdict.score) object["score"] = *verdict.score;
    fmt::print("{}", json_text(object));
  }

  static void print_text(const RemoteVerdict& verdict) {
    const Style style = Style::for_stdout();
    const std::optional<Verdict> known = parse_verdict(verdict.verdict);
    std::string line =
        known ? fmt::format("{}  {}", style.bold(style.verdict(*known)), name_of(*known))
              : printable_line(verdict.verdict);
    if (verdict.score) line += ", score " + format_score(*verdict.score);
    if (verdict.seconds) line += fmt::format("; at most {:.3f} s", *verdict.seconds);
    const std::string_view log = trimmed(verdict.compile_log);
    fmt::print("{}{}{}\n", printable(log), log.empty() ? "" : "\n", line);
  }

  std::string problem_;
  std::string path_;
  std::string server_;
  std::string user_;
  std::string contest_;
  std::string language_;
  bool no_wait_ = false;
  bool json_ = false;
};

const CommandEntry<SubmitCommand> kSubmitEntry(
    140, "submit", "Send a solution to a site, and wait for the verdict");

}  // namespace
}  // namespace gavel
