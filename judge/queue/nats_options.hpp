#pragma once

#include <string>

namespace gavel {

/// How to reach NATS. Empty files are not used.
struct NatsOptions {
  /// "nats://host:4222" or "tls://...", several with commas between them. A user and password, or
  /// a token, may stand before the host.
  std::string urls;
  std::string credentials_file;  ///< A user's JWT and seed, as `nsc` writes them.
  std::string ca_file;           ///< Who may have signed the servers' certificates.
  std::string certificate_file;  ///< With `key_file`: our own certificate.
  std::string key_file;
  std::string stream = "GAVEL";  ///< Sites that share a NATS account each need their own.
  int replicas = 1;              ///< Of the stream, when it has to be made.
};

}  // namespace gavel
