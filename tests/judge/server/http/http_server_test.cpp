#include "judge/server/http/http_server.hpp"

#include <future>
#include <thread>

#include <gmock/gmock.h>

#include "judge/server/http/router.hpp"
#include "tests/support/wire.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Serving : public ::testing::Test, private HttpService {
 public:
  ~Serving() override { server_.stop(); }

  /// Call before the first `connect`.
  void route(const std::string& method, const std::string& pattern,
             const std::function<HttpResponse(const HttpRequest&)>& handler, bool slow = false) {
    router_.add({.method = method,
                 .pattern = pattern,
                 .handler = handler,
                 .body_limit = kMiB,
                 .slow = slow});
  }

  Wire connect() {
    if (!thread_.joinable()) thread_ = std::jthread([this] { server_.run(*this); });
    return Wire(server_.port());
  }

 private:
  void SetUp() override {
    route("POST", "/echo",
          [](const auto& request) { return text_response("text/plain", request.body); });
    route("GET", "/say/:word/*rest", [](const HttpRequest& request) {
      return text_response("text/plain", request.param("word") + "|" + request.param("rest") + "|" +
                                             request.query_value("q").value_or("none"));
    });
  }
  Admission admit(HttpRequest& head) override {
    const Route& found = router_.match(head);
    return {found.body_limit, found.slow, found.handler};
  }
  void complete(const HttpRequest& /*request*/, HttpResponse& /*response*/) const override {}

  Router router_;
  HttpServer server_{"127.0.0.1", 0};
  std::jthread thread_;
};

TEST_F(Serving, DecodesPathsAndQueriesOnOneConnection) {
  Wire wire = connect();
  EXPECT_EQ(wire.exchange("GET /say/a%20b+c/d/e?q=x+y%2B").body, "a b+c|d/e|x y+");
  EXPECT_EQ(wire.exchange("GET /say/a/").body, "a||none");
  EXPECT_EQ(wire.exchange("GET /echo").status, 405);
  EXPECT_EQ(wire.exchange("GET /other").status, 404);
  EXPECT_EQ(wire.exchange("GET /say/%zz").status, 400);
}

TEST_F(Serving, AnswersPipelinedRequestsAndHead) {
  Wire wire = connect();
  wire.send("HEAD /say/a HTTP/1.1\r\n\r\nGET /say/bb HTTP/1.1\r\n\r\n");
  EXPECT_EQ(wire.read_head().headers.at("content-length"), "7");
  EXPECT_EQ(wire.read_reply().body, "bb||none");
}

TEST_F(Serving, TakesBodiesHoweverTheyAreSent) {
  Wire wire = connect();
  const std::string largest(kMiB, 'x');
  EXPECT_TRUE(wire.exchange("POST /echo", {}, largest).body == largest);
  wire.send(
      "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n");
  EXPECT_EQ(wire.read_reply().body, "abc");
  wire.send_request("POST /echo", {{"Expect", "100-continue"}, {"Content-Length", "2"}});
  EXPECT_EQ(wire.read_head().status, 100);
  wire.send("hi");
  EXPECT_EQ(wire.read_reply().body, "hi");
}

TEST_F(Serving, RefusesWhatIsPastALimitWithoutWaitingForIt) {
  const Reply announced = connect().exchange("POST /echo", {{"Content-Length", "1048577"}});
  EXPECT_EQ(announced.status, 413);
  EXPECT_THAT(announced.body, HasSubstr("1 MiB"));
  EXPECT_EQ(connect().exchange("POST /echo", {}, std::string(8 * kMiB, 'x')).status, 413);
  EXPECT_EQ(connect().exchange("GET /say/a", {{"X", std::string(kHeadLimit, 'x')}}).status, 431);
  for (const auto& [bytes, status] : std::map<std::string, int>{
           {"POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n100001\r\n", 413},
           {"not http at all\r\n\r\n", 400}}) {
    Wire wire = connect();
    wire.send(bytes);
    EXPECT_EQ(wire.read_reply().status, status);
  }
}

TEST_F(Serving, KeepsFaultsAndLineBreaksOutOfReplies) {
  route("GET", "/fault", [](const auto&) -> HttpResponse { throw HostError("/private/path"); });
  route("GET", "/lost",
        [](const auto&) { return blob_response("a/b", Blob::of_file("/no/such")); });
  route("GET", "/away", [](const auto&) {
    return HttpResponse{.status = 302, .headers = {{"Location", "/a\r\nSet-Cookie: b"}}};
  });
  Wire wire = connect();
  const Reply fault = wire.exchange("GET /fault");
  EXPECT_EQ(fault.status, 500);
  EXPECT_THAT(fault.body, Not(HasSubstr("private")));
  EXPECT_EQ(wire.exchange("GET /lost").status, 500);
  EXPECT_FALSE(wire.exchange("GET /away").headers.contains("set-cookie"));
}

TEST_F(Serving, AnswersQuickRequestsWhileSlowOnesWait) {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  const auto wait = [released](const auto&) {
    released.wait();
    return empty_response();
  };
  route("GET", "/slow", wait, true);
  std::vector<Wire> waiting;
  for (int i = 0; i < 30; ++i) waiting.emplace_back(connect()).send_request("GET /slow");
  EXPECT_EQ(connect().exchange("GET /say/a").status, 200);
  release.set_value();
  for (Wire& wire : waiting) EXPECT_EQ(wire.read_reply().status, 204);
}

TEST_F(Serving, StreamsAndNoticesWhenTheClientLeaves) {
  const auto stream = std::make_shared<HttpStream>();
  stream->send("early");
  route("GET", "/stream", [stream](const auto&) { return stream_response("text/plain", stream); });
  {
    Wire wire = connect();
    wire.send_request("GET /stream");
    EXPECT_EQ(wire.read_head().status, 200);
    EXPECT_EQ(wire.read_chunk(), "early");
    stream->send("late");
    EXPECT_EQ(wire.read_chunk(), "late");
  }
  for (int i = 0; i < 6000 && stream->is_open(); ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_FALSE(stream->send("lost"));
}

TEST_F(Serving, AsksAStreamForMoreUntilItCloses) {
  route("GET", "/count", [](const auto&) {
    const auto stream = std::make_shared<HttpStream>();
    stream->on_drained([stream, count = std::make_shared<int>()] {
      if (++*count > 3) return stream->close();
      stream->send(std::to_string(*count));
    });
    return stream_response("text/plain", stream);
  });
  EXPECT_EQ(connect().exchange("GET /count").body, "123");
}

TEST(HttpStream, CutsOffAClientThatFallsBehind) {
  HttpStream stream(4);
  EXPECT_TRUE(stream.send("12345"));
  EXPECT_FALSE(stream.send("6"));
  EXPECT_FALSE(stream.is_open());
}

TEST(HttpServer, SaysWhyItCannotListen) {
  const HttpServer first("127.0.0.1", 0);
  EXPECT_THROW(HttpServer("127.0.0.1", first.port()), UserError);
  EXPECT_THROW(HttpServer("somewhere", 0), UserError);
}

}  // namespace
}  // namespace gavel::testing
