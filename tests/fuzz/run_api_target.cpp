#include <boost/json/parse.hpp>

#include "judge/base/refusal.hpp"
#include "judge/server/run_api/jobe_run.hpp"
#include "judge/server/run_api/judge0_submission.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

void require_harmless(const Job& job) {
  const ApiRun& run = job.api_run.value();
  require(run.limits.wall <= std::chrono::minutes(4) && run.limits.memory <= 2 * kGiB,
          "a run stays within the stated limits");
  for (const std::string& option : run.compiler_options) {
    require(option.starts_with('-') && option.find_first_of("/@ ") == std::string::npos,
            "a compiler's option names no file");
  }
  for (const std::string& argument : run.arguments) {
    require(argument.find('\0') == std::string::npos, "an argument is no placeholder");
  }
}

/// The body of a request, which both protocols read.
void fuzz_run_api(std::string_view bytes) {
  boost::system::error_code error;
  const boost::json::value body = boost::json::parse(bytes, error);
  const std::vector<std::string> offered = {"c", "java", "pascal", "python3"};
  for (const bool in_base64 : {false, true}) {
    boost::json::object errors;
    const Judge0Submission submission = read_judge0_submission(body, in_base64, offered, errors);
    if (!errors.empty()) continue;
    require_harmless(submission.job);
    require(judge0_json(submission, judge0_fields("*"), true).has_value(),
            "base64 shows any bytes");
  }
  try {
    require_harmless(read_jobe_run(body, offered, [](const std::string&) { return Blob(); }).job);
  } catch (const Refusal&) {
    return;
  }
}

const Target kRunApiTarget("run_api", fuzz_run_api);

}  // namespace
}  // namespace gavel::fuzz
