#include <cstdio>

#include <fmt/format.h>

#include "judge/authoring/verify.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/dispatch_flags.hpp"
#include "judge/package/load.hpp"
#include "judge/report/terminal.hpp"
#include "judge/server/run_api/run_api.hpp"
#include "judge/server/server.hpp"
#include "judge/server/site/served_folder.hpp"
#include "judge/store/backup.hpp"
#include "judge/web/assets.hpp"

namespace gavel {
namespace {

class ServeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("DIR", folder_, "A folder of problems, one problem, or a contest package");
    arguments.integer("--port", "N", port_, 0, 65535, "0 takes any that is free (8080)");
    arguments.option("--listen", "ADDRESS", options_.listen,
                     "0.0.0.0 lets other machines in (127.0.0.1)");
    arguments.option("--url", "URL", options_.url,
                     "The address that users type, if it is a proxy's or a DNS name");
    arguments.option("--data", "DIR", data_, "Where the site is kept (gavel-data)");
    arguments.integer("--submissions-per-minute", "N", submission_rate_, 1, 1'000'000,
                      "For each contestant (30)");
    arguments.flag("--new-organiser", options_.new_organiser,
                   "Print a link that makes one more organiser");
    arguments.option("--backup", "DIR", backup_,
                     "Copy the data there and exit; safe while a server runs");
    arguments.flag("--run-api", run_api_,
                   "Serve Judge0's and Jobe's routes to holders of $GAVEL_RUN_TOKEN");
    dispatch_flags_.declare(arguments);
  }

  ExitCode run() override {
    if (!data_.empty()) options_.data = data_;
    if (!backup_.empty()) return back_up();
    serve();
    return ExitCode::Fine;
  }

 private:
  ExitCode back_up() const {
    const BackupReport report = back_up_store(options_.data, backup_);
    for (const auto* hashes : {&report.kept, &report.lost}) {
      for (const std::string& hash : *hashes) {
        fmt::print(stderr, "The site's blobs/{}/{} is damaged or missing; the backup has {}.\n",
                   hash.substr(0, 2), hash, hashes == &report.kept ? "an intact copy" : "no copy");
      }
    }
    fmt::print("{} is a backup of {}{}\n", printable_line(backup_),
               printable_line(options_.data.native()),
               report.lost.empty() ? "" : ", but for " + counted(report.lost.size(), "file"));
    return report.lost.empty() ? ExitCode::Fine : ExitCode::JudgeError;
  }

  void serve() {
    if (run_api_) options_.run_token = run_token_from_environment();
    if (folder_.empty() ? !run_api_ : !(fs::is_directory(folder_) || looks_like_problem(folder_))) {
      throw UserError({folder_}, folder_.empty() ? "there is nothing to serve" : "no such folder",
                      "Name a folder or a file of problems, one problem, or a contest package.");
    }
    if (port_) options_.port = static_cast<int>(*port_);
    if (submission_rate_)
      options_.site.submissions_per_minute = static_cast<int>(*submission_rate_);
    options_.site.dispatch = dispatch_flags_.options();
    options_.site.verify = [](Engine& engine, Problem& problem) { return verify(engine, problem); };

    SandboxOptions sandbox = SandboxOptions::from_environment();
    // Problems are prepared here even if workers do all the judging.
    if (options_.site.dispatch.jobs > 0) sandbox.jobs = options_.site.dispatch.jobs;
    Engine engine(std::move(sandbox));
    Server server(engine, options_);
    const std::string protections = to_string(engine.sandbox.protections());

    StatusLine status;
    const auto warn = [&](std::string_view text) {
      status.clear();
      fmt::print(stderr, "{}\n", text);
    };
    if (!folder_.empty()) load_served_folder(server.site(), folder_, status.progress(), warn);
    if (!folder_.empty() && !has_web_pages()) warn(kNoWebPages);
    status.clear();

    server.stop_on_signals();
    announce(server, protections);
    server.run();
  }

  /// The text goes out in one write, so that a program that waits for it never reads half of it.
  void announce(Server& server, const std::string& protections) const {
    std::vector<std::vector<std::string>> rows;
    if (const std::string link = server.offer_setup_link(); !link.empty()) {
      rows.push_back({"Become an organiser (works once):", link});
    }
    if (!server.join_code().empty()) rows.push_back({"Join code:", server.join_code()});
    if (run_api_) {
      rows.push_back({"Judge0's API:", server.url() + kJudge0Path});
      rows.push_back({"Jobe's API:", server.url() + kJobePath});
    }
    rows.push_back({"Sandbox:", protections});
    fmt::print("Serving on {}\n{}", Style::for_stdout().bold(server.url()),
               format_table(rows, "ll", "  "));
    static_cast<void>(std::fflush(stdout));
  }

  std::string folder_;
  std::string data_;
  std::string backup_;
  bool run_api_ = false;
  std::optional<std::int64_t> port_;
  std::optional<std::int64_t> submission_rate_;
  ServerOptions options_;
  DispatchFlags dispatch_flags_;
};

const CommandEntry<ServeCommand> kServe(120, "serve", "Host a practice site or a contest");

}  // namespace
}  // namespace gavel
