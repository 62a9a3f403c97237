#include "checkers/compare.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/base/unique_fd.hpp"
#include "judge/cli/command.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {
namespace {

/// A file, a pipe, or "-" for standard input.
class ComparedFile {
 public:
  explicit ComparedFile(const std::string& path)
      : path_(path), fd_(path == "-" ? ::dup(0) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (!fd_) refuse();
  }

  std::size_t operator()(std::span<char> buffer) const {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(fd_.get(), buffer.data(), buffer.size()));
    if (count < 0) refuse();
    return count;
  }

 private:
  [[noreturn]] void refuse() const {
    const std::string reason = std::generic_category().message(errno);
    throw UserError({path_}, "cannot read it: " + reason, "Check the path and its permissions.");
  }

  std::string path_;
  UniqueFd fd_;
};

class CompareCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("ANSWER", answer_, "The expected output");
    arguments.required("OUTPUT", output_, "The output to check, or - for standard input");
    arguments.optional("ARG", args_,
                       "case_sensitive, space_change_sensitive, float_tolerance E, "
                       "float_absolute_tolerance E, float_relative_tolerance E, lines, exact, "
                       "trim_lines, any_order, prompts");
    arguments.flag("--json", json_, "Print the result as JSON");
  }

  ExitCode run() override {
    const std::optional<check::Difference> difference = compare();
    const Verdict verdict = difference ? Verdict::WA : Verdict::AC;
    const std::string message = difference ? difference->message : "";
    if (json_) {
      fmt::print("{}", json_text({{"version", 1},
                                  {"verdict", code_of(verdict)},
                                  {"message", valid_utf8(message)}}));
    } else {
      fmt::print("{}{}{}\n", Style::for_stdout().verdict(verdict), difference ? "  " : "",
                 printable_line(message));
    }
    return difference ? ExitCode::Rejected : ExitCode::Fine;
  }

 private:
  std::optional<check::Difference> compare() const {
    if (answer_ == "-" && output_ == "-") {
      throw UserError({}, "ANSWER and OUTPUT are both standard input", "Name a file for one.");
    }
    try {
      const check::Options options = check::parse_options(args_);
      const ComparedFile answer(answer_);
      const ComparedFile output(output_);
      return check::compare(std::cref(answer), std::cref(output), options);
    } catch (const std::invalid_argument& error) {
      throw UserError({}, error.what(), "See 'gavel compare --help'.");
    } catch (const check::AnswerEncodingError& error) {
      throw UserError({answer_}, error.what(), "Save it as UTF-8.");
    }
  }

  std::string answer_;
  std::string output_;
  std::vector<std::string> args_;
  bool json_ = false;
};

const CommandEntry<CompareCommand> kCompareEntry(90, "compare",
                                                 "Check an output against an answer");

}  // namespace
}  // namespace gavel
