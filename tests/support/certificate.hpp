#pragma once

#include <string>

#include "judge/base/diagnostics.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {

/// A new self-signed certificate, which is its own authority.
class Certificate {
 public:
  explicit Certificate(const std::string& names = "IP:127.0.0.1") {
    const Finished made =
        run_process({"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test",
                     "-addext", "subjectAltName=" + names, "-keyout", key(), "-out", file()});
    if (made.exit_code != 0) throw HostError("openssl failed: " + made.err);
  }

  std::string file() const { return folder_.path() / "certificate.pem"; }
  std::string key() const { return folder_.path() / "key.pem"; }

 private:
  TempFolder folder_;
};

}  // namespace gavel::testing
