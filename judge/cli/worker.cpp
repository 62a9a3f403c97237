#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/dispatch_flags.hpp"
#include "judge/worker/remote_server.hpp"
#include "judge/worker/remote_worker.hpp"
#include "judge/worker/stop_signal.hpp"

namespace gavel {
namespace {

class WorkerCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.option("--server", "URL", options_.server_url, "The site to judge for");
    declare_nats_flags(arguments, options_.nats);
    arguments.option("--name", "NAME", options_.name,
                     "What organisers see; by default the host's name");
    arguments.integer("-j,--jobs", "N", jobs_, 1, 4096, "Jobs at once; by default one per core");
  }

  ExitCode run() override {
    if (options_.server_url.empty() || options_.nats.urls.empty()) {
      throw UserError({}, "a worker needs --nats and --server",
                      "Give it the NATS address that `gavel serve` has, and the site's address.");
    }
    options_.token = worker_token_from_environment();
    SandboxOptions sandbox = SandboxOptions::from_environment();
    if (jobs_) sandbox.jobs = static_cast<int>(*jobs_);
    const StopSignal leave;
    Engine engine(std::move(sandbox));
    work_for_server(
        engine, options_,
        [](const std::string& line) { fmt::print(stderr, "gavel: {}\n", printable_line(line)); },
        leave.token());
    return ExitCode::Fine;
  }

 private:
  RemoteWorkerOptions options_;
  std::optional<std::int64_t> jobs_;
};

const CommandEntry<WorkerCommand> kWorkerEntry(130, "worker",
                                               "Judge for a server on another machine");

}  // namespace
}  // namespace gavel
