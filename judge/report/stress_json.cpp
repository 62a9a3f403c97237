#include "judge/report/stress_json.hpp"

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>

#include "judge/base/text.hpp"
#include "judge/report/result_json.hpp"

namespace gavel {

std::string stress_json(const StressResult& result, std::uint64_t seed) {
  boost::json::array notes;
  for (const std::string& note : result.notes) notes.emplace_back(valid_utf8(note));
  boost::json::object report = {{"version", 1},
                                {"seed", seed},
                                {"cases", result.cases},
                                {"counterexample", nullptr},
                                {"notes", std::move(notes)},
                                {"format_inferred", result.format_inferred}};
  if (!result.failed_test.empty()) report["failed_test"] = valid_utf8(result.failed_test);
  if (result.counterexample) report["counterexample"] = to_json(*result.counterexample);
  if (result.compile_error) report["compile_error"] = valid_utf8(*result.compile_error);
  if (!result.saved_as.empty()) report["saved_as"] = valid_utf8(result.saved_as);
  return json_text(report);
}

}  // namespace gavel
