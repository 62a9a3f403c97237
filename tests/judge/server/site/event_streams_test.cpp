#include <deque>

#include <fmt/format.h>

#include "tests/judge/server/site/running_site.hpp"
#include "tests/support/nats_server.hpp"
#include "tests/support/paths.hpp"

namespace gavel::testing {
namespace {

TEST(EventStreams, AllOf500HearOfAStartAndGetTheProblems) {
  RunningSite site;
  site.coach.post("/contests", cup_settings(nullptr));
  std::deque<Wire> streams;
  for (int count = 0; count < 500; ++count) {
    streams.emplace_back(site.server->port()).send_request("GET /site/events");
    ASSERT_EQ(streams.back().read_head().status, 200);
  }
  site.act("start");
  for (Wire& stream : streams) {
    stream.read_through(R"({"topic":"contests","contest":"cup")");
    stream = Wire(site.server->port());
    stream.send_request("GET /site/contests/cup");
  }
  for (Wire& page : streams) EXPECT_THAT(page.read_reply().body, HasSubstr(R"("title":"Sum")"));
}

/// The configuration in docs/hosting.md, with this test's addresses and files.
std::string documented_nginx(const fs::path& folder, const std::string& front,
                             const std::string& back) {
  const std::string guide = read_file(source_path("docs/hosting.md"));
  const std::size_t start = guide.find("server {");
  std::string block = guide.substr(start, guide.find("```", start) - start);
  block = replaced(block, "listen 443", "listen " + front);
  block = replaced(block, "127.0.0.1:8080", back);
  block = replaced(block, "/etc/ssl/judge.example.org", folder.string());
  for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
    block += fmt::format("{}_temp_path {}/{};\n", kind, folder.string(), kind);
  }
  return fmt::format(
      "daemon off; master_process off; pid {}/pid; events {{}} http {{ access_log off; {} }}",
      folder.string(), block);
}

TEST(EventStreams, PassThroughNginxAsTheGuideSetsItUp) {
  const fs::path nginx = "/usr/sbin/nginx";
  if (!fs::exists(nginx)) GTEST_SKIP() << "nginx is not installed";
  const Folder folder;
  const ReservedPort front;
  const std::string url = "https://judge.example.org:" + front.number();
  Server server(shared_engine(),
                {.listen = "127.0.0.2", .port = 0, .url = url, .data = folder / "data"});
  const std::string link = server.offer_setup_link();
  const std::jthread serving([&](const std::stop_token& stop) {
    const std::stop_callback stopping(stop, [&] { server.stop(); });
    server.run();
  });

  const std::string certificate = folder / "fullchain.pem";
  run_process({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
               "-nodes", "-subj", "/CN=judge.example.org", "-keyout", folder / "privkey.pem",
               "-out", certificate});
  folder.write("nginx.conf", documented_nginx(folder.path(), front.address(),
                                              fmt::format("127.0.0.2:{}", server.port())));
  const Process proxy({nginx, "-e", "stderr", "-c", folder / "nginx.conf"});
  const auto curl = [&](const std::string& path, std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                {"curl", "--disable", "--silent", "--no-buffer", "--noproxy", "*", "--cacert",
                 certificate, "--resolve", "judge.example.org:" + front.number() + ":127.0.0.1",
                 "--cookie", folder / "cookies", "--header", "Origin: " + url, url + path});
    return more;
  };
  ASSERT_TRUE(eventually([&] { return run_process(curl("/site/session")).exit_code == 0; }))
      << proxy.err();

  const Json form = {
      {"username", "coach"}, {"password", kPassword}, {"token", split(link, '#').at(1)}};
  const Json session = boost::json::parse(
      run_process(curl("/site/setup", {"--cookie-jar", folder / "cookies", "--header",
                                       "X-Gavel-CSRF: anonymous", "--data", serialize(form)}))
          .out);
  const Process events(curl("/site/events"));
  ASSERT_TRUE(eventually([&] { return events.out().starts_with(":"); }));
  run_process(
      curl("/site/accounts/import", {"--header", "X-Gavel-CSRF: " + text_of(session.at("csrf")),
                                     "--data-binary", "username\nada\n"}));
  EXPECT_TRUE(eventually([&] { return events.out().find("\"accounts\"") != std::string::npos; }));
}

TEST(Slips, ShowTheUrlAlsoToAnOrganiserOnLoopback) {
  RunningSite site(Files(), {.url = "http://judge.example.org"});
  EXPECT_EQ(site.coach.get("/accounts").at("url"), "http://judge.example.org");
}

}  // namespace
}  // namespace gavel::testing
