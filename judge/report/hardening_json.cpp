#include <array>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>

#include "judge/base/text.hpp"
#include "judge/report/hardening_report.hpp"
#include "judge/report/result_json.hpp"

namespace gavel {
namespace {

/// A proof that could not be shrunk may be huge, and there may be hundreds.
constexpr std::size_t kLongestProof = 64 * kKiB;

double whole_milliseconds(Duration time) {
  return static_cast<double>(std::chrono::round<std::chrono::milliseconds>(time).count());
}

boost::json::object suspect_json(const Suspect& suspect) {
  constexpr std::array kKinds = {"mutant", "accepted", "wrong", "submission"};
  constexpr std::array kFates = {"killed", "strengthened", "survived"};
  boost::json::object object = {
      {"kind", kKinds[static_cast<int>(suspect.kind)]}, {"program", valid_utf8(suspect.program)},
      {"fate", kFates[static_cast<int>(suspect.fate)]}, {"killer", text_or_null(suspect.killer)},
      {"inputs_tried", suspect.inputs_tried},           {"counterexample", nullptr}};
  if (suspect.kind == Suspect::Kind::Mutant) {
    object["line"] = suspect.line;
    object["before"] = valid_utf8(suspect.before);
    object["after"] = valid_utf8(suspect.after);
  }
  if (suspect.proof && suspect.proof->input.size() <= kLongestProof) {
    object["counterexample"] = to_json(*suspect.proof);
  }
  return object;
}

boost::json::object worst_case_json(const WorstCase& worst) {
  constexpr std::array kFindings = {"", "light_tests", "near_limit", "under_limit"};
  return {{"program", valid_utf8(worst.program)},
          {"goal", worst.of_memory ? "memory" : "time"},
          {"verdict", code_of(worst.verdict)},
          {"cpu_ms", whole_milliseconds(worst.time)},
          {"memory_kib", worst.memory / kKiB},
          {"tests_cpu_ms", whole_milliseconds(worst.time_on_tests)},
          {"tests_memory_kib", worst.memory_on_tests / kKiB},
          {"origin", valid_utf8(worst.origin)},
          {"finding", text_or_null(kFindings[static_cast<int>(worst.finding)])}};
}

boost::json::object undefined_behaviour_json(const UndefinedBehaviour& found) {
  return {{"program", valid_utf8(found.program)},
          {"test", valid_utf8(found.test)},
          {"cause", valid_utf8(found.cause)}};
}

template <typename Items, typename Convert>
boost::json::array array_of_each(const Items& items, Convert convert) {
  boost::json::array array;
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

}  // namespace

std::string hardening_json(const Hardening& hardening) {
  const std::size_t killed = hardening.mutants(Suspect::Fate::Killed);
  const std::size_t strengthened = hardening.mutants(Suspect::Fate::Strengthened);
  const std::size_t survived = hardening.mutants(Suspect::Fate::Survived);
  const auto test_json = [&](const std::string& name) {
    return boost::json::object{{"name", valid_utf8(name)}, {"kills", hardening.kills_of(name)}};
  };
  const auto new_test_json = [&](const NewTest& test) {
    boost::json::object object = test_json(test.name);
    object["bytes"] = test.input.size();
    constexpr std::array kReasons = {"variety", "heavier",    "comparison", "code",
                                     "answer",  "worst_case", "hole"};
    object["reason"] = kReasons[static_cast<int>(test.reason)];
    object["spare"] = test.reason == NewTest::Reason::Variety;
    object["file"] = text_or_null(test.file.string());
    return object;
  };
  return json_text({{"version", 1},
                    {"problem", valid_utf8(hardening.problem)},
                    {"seed", hardening.seed},
                    {"elapsed_ms", whole_milliseconds(hardening.elapsed)},
                    {"mutants", killed + strengthened + survived},
                    {"killed", killed},
                    {"strengthened", strengthened},
                    {"survived", survived},
                    {"not_compiling", hardening.not_compiling},
                    {"same_code", hardening.same_code},
                    {"not_tried", hardening.not_tried},
                    {"inputs_searched", hardening.inputs_searched},
                    {"inputs_traced", hardening.inputs_traced},
                    {"traced", array_of_each(hardening.traced, valid_utf8)},
                    {"undefined_behaviour",
                     array_of_each(hardening.undefined_behaviour, undefined_behaviour_json)},
                    {"tests", array_of_each(hardening.tests, test_json)},
                    {"new_tests", array_of_each(hardening.new_tests, new_test_json)},
                    {"suspects", array_of_each(hardening.suspects, suspect_json)},
                    {"worst_cases", array_of_each(hardening.worst_cases, worst_case_json)},
                    {"notes", array_of_each(hardening.notes, valid_utf8)}});
}

}  // namespace gavel
