#include "judge/report/result_json.hpp"

#include <cmath>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

const char* status_word(Status status) {
  constexpr const char* kWords[] = {"graded", "missing", "unreadable", "ambiguous"};
  return kWords[static_cast<int>(status)];
}

boost::json::object test_result_json(const TestResult& test) {
  boost::json::object json = {{"name", valid_utf8(test.name)},
                              {"verdict", verdict_json(test.verdict)},
                              {"cpu_ms", to_milliseconds(test.cpu)},
                              {"wall_ms", to_milliseconds(test.wall)},
                              {"memory_kib", test.memory / kKiB},
                              {"score", number_or_null(test.score)},
                              {"borderline", test.borderline},
                              {"message", valid_utf8(test.message)},
                              {"team_message", valid_utf8(test.team_message)}};
  if (!test.dialogue.empty()) json["dialogue"] = valid_utf8(test.dialogue);
  if (test.spacing_credit) json["spacing_credit"] = *test.spacing_credit;
  return json;
}

void append_json(std::string& text, const boost::json::value& value) {
  const char* separator = "";
  if (const auto* object = value.if_object()) {
    text += '{';
    for (const auto& member : *object) {
      text += std::exchange(separator, ",") + boost::json::serialize(member.key()) + ':';
      append_json(text, member.value());
    }
    text += '}';
  } else if (const auto* array = value.if_array()) {
    text += '[';
    for (const auto& element : *array) {
      text += std::exchange(separator, ",");
      append_json(text, element);
    }
    text += ']';
  } else if (const double* real = value.if_double()) {
    text += std::isfinite(*real) ? fmt::format("{}", *real) : "null";
  } else {
    text += boost::json::serialize(value);
  }
}

}  // namespace

boost::json::value text_or_null(const std::string& text) {
  return text.empty() ? boost::json::value() : boost::json::value(valid_utf8(text));
}

boost::json::value number_or_null(std::optional<double> number) {
  return number ? boost::json::value(*number) : nullptr;
}

boost::json::value verdict_json(std::optional<Verdict> verdict) {
  return verdict ? boost::json::value(std::string(code_of(*verdict))) : nullptr;
}

boost::json::object to_json(const Result& result) {
  boost::json::array groups;
  for (const GroupResult& group : result.groups) {
    groups.push_back(boost::json::object{{"name", valid_utf8(group.name)},
                                         {"verdict", verdict_json(group.verdict)},
                                         {"score", group.score},
                                         {"max_score", number_or_null(group.max_score)}});
  }
  boost::json::array tests;
  for (const TestResult& test : result.tests) tests.push_back(test_result_json(test));
  return {{"problem", valid_utf8(result.problem)},
          {"submission", valid_utf8(result.submission)},
          {"language", result.language},
          {"status", status_word(result.status)},
          {"verdict", verdict_json(result.verdict)},
          {"score", number_or_null(result.score)},
          {"max_score", number_or_null(result.max_score)},
          {"groups", std::move(groups)},
          {"compile_log", valid_utf8(result.compile_log)},
          {"message", valid_utf8(result.message)},
          {"time_limit_ms", to_milliseconds(result.time_limit)},
          {"memory_limit_kib", result.memory_limit / kKiB},
          {"test_count", result.test_count},
          {"tests", std::move(tests)}};
}

boost::json::object to_json(const Counterexample& counterexample) {
  return {{"verdict", verdict_json(counterexample.verdict)},
          {"input", valid_utf8(counterexample.input)},
          {"answer", valid_utf8(counterexample.answer)},
          {"output", valid_utf8(counterexample.output)},
          {"message", valid_utf8(counterexample.message)},
          {"diagnosis", valid_utf8(counterexample.diagnosis)},
          {"dialogue", valid_utf8(counterexample.dialogue)},
          {"seed", counterexample.seed},
          {"shrunk", counterexample.shrunk},
          {"format_inferred", counterexample.format_inferred}};
}

std::string json_text(const boost::json::value& value) {
  std::string text;
  append_json(text, value);
  return text + '\n';
}

}  // namespace gavel
