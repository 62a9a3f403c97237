#include "judge/cli/dispatch_flags.hpp"

#include "judge/worker/remote_server.hpp"

namespace gavel {

void declare_nats_flags(Arguments& arguments, NatsOptions& options) {
  arguments.option("--nats", "URL", options.urls,
                   "NATS JetStream, which hands jobs to workers; commas between several");
  arguments.option("--nats-creds", "FILE", options.credentials_file, "A NATS credentials file");
  arguments.option("--nats-ca", "FILE", options.ca_file,
                   "The authority that signed the NATS servers' certificates");
  arguments.option("--nats-cert", "FILE", options.certificate_file, "A certificate to show NATS");
  arguments.option("--nats-key", "FILE", options.key_file, "That certificate's key");
}

void DispatchFlags::declare(Arguments& arguments) {
  arguments.integer("-j,--jobs", "N", jobs_, 0, 4096,
                    "Jobs to judge at once in this process; 0 leaves all to workers");
  declare_nats_flags(arguments, nats_);
  arguments.option("--nats-stream", "NAME", nats_.stream, "This site's stream (GAVEL)");
  arguments.integer("--nats-replicas", "N", replicas_, 1, 5,
                    "Copies of a new stream in a NATS cluster (1)");
  arguments.real("--lease", "SECONDS", lease_, 0.5, 3600,
                 "How long a worker may be silent before others get its jobs (20)");
}

SchedulerOptions DispatchFlags::options() const {
  SchedulerOptions options{.nats = nats_};
  if (jobs_) options.jobs = static_cast<int>(*jobs_);
  if (replicas_) options.nats.replicas = static_cast<int>(*replicas_);
  if (lease_) options.lease = from_seconds(*lease_);
  if (!nats_.urls.empty()) options.worker_token = worker_token_from_environment();
  return options;
}

}  // namespace gavel
