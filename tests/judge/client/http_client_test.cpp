#include "judge/client/http_client.hpp"

#include <cstdlib>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/base/refusal.hpp"
#include "tests/support/certificate.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel {
namespace {

using ::testing::HasSubstr;

/// The status that OpenSSL's own server gives with this certificate, or else why there is none.
std::string https_status(const testing::Certificate& shown, const testing::Certificate& trusted) {
  const testing::ReservedPort port;
  const testing::Process server({"openssl", "s_server", "-www", "-accept", port.address(), "-cert",
                                 shown.file(), "-key", shown.key()});
  EXPECT_TRUE(
      testing::eventually([&] { return server.out().find("ACCEPT") != std::string::npos; }));
  ::setenv("SSL_CERT_FILE", trusted.file().c_str(), 1);
  HttpClient client("https://" + port.address());
  ::unsetenv("SSL_CERT_FILE");
  try {
    return std::to_string(client.send({.path = "/"}).status);
  } catch (const Unavailable& error) {
    return error.what();
  }
}

TEST(HttpClient, TrustsOnlyTheRightCertificate) {
  const testing::Certificate own;
  const testing::Certificate for_another_host("DNS:elsewhere.invalid");
  EXPECT_EQ(https_status(own, own), "200");
  EXPECT_THAT(https_status(own, for_another_host), HasSubstr("certificate"));
  EXPECT_THAT(https_status(for_another_host, for_another_host), HasSubstr("certificate"));
}

TEST(HttpClient, GivesUpOnASilentServer) {
  const testing::ReservedPort port;
  port.listen_silently();
  HttpClient client("http://" + port.address(), std::chrono::milliseconds(100));
  EXPECT_THAT([&] { client.send({.path = "/"}); },
              ::testing::ThrowsMessage<Unavailable>(HasSubstr("Timeout")));
}

TEST(HttpClient, RefusesWhatIsNoAddress) {
  for (const char* url :
       {"", "judge", "judge:8080", "ftp://judge", "http://", "http://a:b@judge"}) {
    EXPECT_THROW(HttpClient{url}, UserError) << url;
  }
}

}  // namespace
}  // namespace gavel
