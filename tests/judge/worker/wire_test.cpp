#include "judge/worker/wire.hpp"

#include <boost/pfr/tuple_size.hpp>
#include <gtest/gtest.h>

#include "tests/judge/worker/doubling.hpp"

namespace gavel {
namespace {

TEST(Wire, AnOutcomeArrivesWithEveryByteAndDigit) {
  std::string bytes;
  for (int value = 0; value < 256; ++value) bytes += static_cast<char>(value);
  Outcome sent{.cases = 12,
               .counterexample = {{.input = bytes, .seed = UINT64_MAX, .shrunk = true}}};
  sent.result = {.verdict = Verdict::WA,
                 .score = 0.1 + 0.2,
                 .groups = {{.name = "skipped"}, {.verdict = Verdict::TLE, .max_score = 30}},
                 .compile_log = bytes,
                 .tests = {{.cpu = Duration(1), .message = bytes, .output = Blob::of_text(bytes)},
                           {.output = Blob()},
                           {}}};
  const std::string text = to_wire(JobMessage{"worker", "job", sent});
  const JobMessage message = parse_job_message(text);
  EXPECT_EQ(to_wire(message), text);
  const Result& result = message.outcome.value().result;
  EXPECT_EQ(result.score, 0.1 + 0.2);
  EXPECT_EQ(result.compile_log, bytes);
  EXPECT_EQ(result.groups.at(0).verdict, std::nullopt);
  EXPECT_EQ(result.tests.at(0).output.value().read(), bytes);
  EXPECT_EQ(result.tests.at(1).output.value().size(), 0);
  EXPECT_FALSE(result.tests.at(2).output);
  EXPECT_EQ(message.outcome->counterexample.value().seed, UINT64_MAX);
}

TEST(Wire, VerdictsAreTheirCodes) {
  for (const char* code : {"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"}) {
    const std::string text =
        R"({"outcome": {"result": {"verdict": ")" + std::string(code) + "\"}}}";
    EXPECT_EQ(parse_job_message(text).outcome.value().result.verdict, parse_verdict(code));
  }
}

TEST(Wire, AClaimNamesFilesByHash) {
  const Program program = testing::c_program("secret source");
  const std::string text = to_wire(Claim{Claim::Answer::Granted, {.program = program}});
  EXPECT_EQ(text.find("secret source"), std::string::npos);
  const Claim claim =
      parse_claim(text, [](const std::string& hash) { return Blob::of_text(hash); });
  EXPECT_EQ(claim.job.program.files.at(0).content.read(), program.files[0].content.hash());
}

TEST(Wire, RefusesWhatIsMalformed) {
  const std::string deep = std::string(10'000, '[') + std::string(10'000, ']');
  for (const std::string& text : {deep, std::string("{"), std::string(R"({"jobs": [7]})"),
                                  std::string(R"({"jobs": [{"first_test": -1}]})")}) {
    EXPECT_THROW(parse_heartbeat(text), HostError);
  }
  EXPECT_FALSE(is_hash("../" + std::string(61, 'a')));
}

template <typename Record>
void expect_every_field_listed() {
  std::size_t listed = 0;
  auto count = [&](const char* /*name*/, const auto& /*value*/) { ++listed; };
  Record record;
  describe(count, record);
  EXPECT_EQ(listed, boost::pfr::tuple_size_v<Record>) << "add the new field to `describe`";
}

TEST(Wire, NoFieldOfAResultIsLeftOut) {
  expect_every_field_listed<TestResult>();
  expect_every_field_listed<GroupResult>();
  expect_every_field_listed<Counterexample>();
}

}  // namespace
}  // namespace gavel
