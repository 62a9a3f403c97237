// Fits the static program to the machine that it finds itself on, before main() starts.

#include <cstdlib>
#include <initializer_list>

#include <nss.h>
#include <unistd.h>

namespace gavel {
namespace {

/// The machine's nsswitch.conf may name modules, which belong to another C library than ours.
/// These two sources are part of the program.
[[gnu::constructor]] void look_up_names_without_modules() {
  ::__nss_configure_lookup("hosts", "files dns");
  for (const char* database : {"passwd", "group", "services"})
    ::__nss_configure_lookup(database, "files");
}

/// Debian's OpenSSL knows only where Debian keeps the authorities. The user's own choice stands.
[[gnu::constructor]] void find_certificate_authorities() {
  for (const char* bundle :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
        "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (::access(bundle, R_OK) == 0) ::setenv("SSL_CERT_FILE", bundle, /*replace=*/0);
  }
}

}  // namespace
}  // namespace gavel
