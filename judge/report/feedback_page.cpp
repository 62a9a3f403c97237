#include "judge/report/feedback_page.hpp"

#include <map>

#include <boost/json/array.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/model/spacing.hpp"
#include "judge/report/dialogue_text.hpp"
#include "judge/report/page.hpp"

namespace gavel {
namespace {

constexpr std::size_t kFeedbackTextLimit = 4000;
constexpr std::size_t kFeedbackSampleLimit = 3;  ///< Failed samples shown in full.
constexpr std::size_t kFeedbackTableLimit = 25;  ///< A longer table of tests is folded away.

/// The part of a test's result that a student may see even if the test is secret.
boost::json::object feedback_test(const TestResult& outcome, const Test& test, std::size_t number) {
  return {{"number", number},
          {"kind", test.sample ? "sample" : "hidden"},
          {"verdict", name_of(outcome.verdict)},
          {"style", code_of(outcome.verdict)},
          {"time", format_duration(outcome.cpu)},
          {"memory", format_bytes(outcome.memory)},
          {"remark", shortened(outcome.team_message, kFeedbackTextLimit)}};
}

boost::json::object feedback_sample(const Problem& problem, const TestResult& outcome,
                                    const Test& test, std::size_t number) {
  // An interactor's input file may hold what the program is meant to find out.
  const std::optional<Blob> input =
      test.shown_input || problem.interactor ? test.shown_input : test.input;
  const std::string text = input ? input->read(kFeedbackTextLimit + 1) : "";
  const ShownOutputs shown = shown_outputs(outcome.answer_excerpt, outcome.output_excerpt);
  return {{"number", number},
          {"kind", test.sample ? "a sample" : "shown in full"},
          {"verdict", name_of(outcome.verdict)},
          {"message", shortened(outcome.message, kFeedbackTextLimit)},
          {"input", shortened(text, kFeedbackTextLimit)},
          {"compared", !outcome.answer_excerpt.empty() && !problem.interactor},
          {"lines", outcome.excerpt_line > 1 ? fmt::format("from line {}", outcome.excerpt_line)
                                             : "first lines"},
          {"answer", shown.answer},
          {"output", shown.output},
          {"legend", shown.legend},
          {"dialogue", format_dialogue(outcome.dialogue)},
          {"errors", outcome.error_output}};
}

void add_feedback_tests(boost::json::object& part, const Problem& problem, const Result& result) {
  std::map<std::string_view, const TestResult*> outcomes;
  for (const TestResult& outcome : result.tests) outcomes[outcome.name] = &outcome;
  boost::json::array tests;
  boost::json::array samples;
  bool has_remarks = false;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    const Test& test = problem.tests[i];
    const auto found = outcomes.find(test.name);
    if (found == outcomes.end()) continue;
    const TestResult& outcome = *found->second;
    tests.push_back(feedback_test(outcome, test, i + 1));
    has_remarks = has_remarks || !outcome.team_message.empty();
    const bool failed = outcome.verdict != Verdict::AC && outcome.verdict != Verdict::JE;
    if ((test.sample || test.full_feedback) && failed && samples.size() < kFeedbackSampleLimit) {
      samples.push_back(feedback_sample(problem, outcome, test, i + 1));
    }
  }
  part["has_tests"] = !tests.empty();
  part["many_tests"] = tests.size() > kFeedbackTableLimit && !has_remarks;
  part["has_remarks"] = has_remarks;
  part["tests"] = std::move(tests);
  part["samples"] = std::move(samples);
}

boost::json::array feedback_groups(const Result& result) {
  boost::json::array groups;
  for (const GroupResult& group : result.groups) {
    constexpr std::string_view prefix = "secret/";
    if (!group.name.starts_with(prefix)) continue;
    groups.push_back(
        boost::json::object{{"name", group.name.substr(prefix.size())},
                            {"verdict", group.verdict ? name_of(*group.verdict) : "not run"},
                            {"style", group.verdict ? code_of(*group.verdict) : "missing"},
                            {"score", format_score(group.score)},
                            {"most", format_mark(group.max_score)}});
  }
  return groups;
}

std::string feedback_notice(const Result& result) {
  if (result.status != Status::Graded) return result.message;
  if (!needs_attention(result)) return "";
  return "The grading system failed on this program. That is not held against you.";
}

boost::json::object feedback_part(const Problem& problem, const Work& work) {
  const Result& result = work.result;
  const WorkBadge badge = badge_of(result);
  const boost::json::array groups = feedback_groups(result);
  boost::json::object part{{"title", title_of(problem)},
                           {"outcome", badge.label},
                           {"style", badge.style},
                           {"mark", format_mark(work.mark)},
                           {"most", format_mark(max_mark(problem))},
                           {"file", result.submission},
                           {"passed", passed_tests(result)},
                           {"test_count", counted(result.test_count, "test")},
                           {"time_limit", format_duration(result.time_limit)},
                           {"memory_limit", format_bytes(result.memory_limit)},
                           {"notice", feedback_notice(result)},
                           {"compile_failed", result.verdict == Verdict::CE},
                           {"compile_log", result.compile_log},
                           {"has_groups", !groups.empty()},
                           {"groups", groups}};
  add_feedback_tests(part, problem, result);
  if (work.counterexample && !work.counterexample_is_secret) {
    part["counterexample"] = counterexample_data(*work.counterexample, kFeedbackTextLimit);
  }
  return part;
}

}  // namespace

std::string feedback_page(const Assignment& assignment, const GradebookRow& row) {
  boost::json::array parts;
  for (std::size_t i = 0; i < row.works.size(); ++i) {
    parts.push_back(feedback_part(assignment.problems[i], row.works[i]));
  }
  return render_page("feedback.html", {{"css", page_file("page.css")},
                                       {"assignment", assignment.title},
                                       {"student", row.student.name},
                                       {"late", row.student.late},
                                       {"several", row.works.size() > 1},
                                       {"total", format_mark(total_of(row))},
                                       {"total_most", format_mark(max_total(assignment))},
                                       {"parts", std::move(parts)}});
}

std::string feedback_path(const Student& student) { return "feedback/" + student.slug + ".html"; }

}  // namespace gavel
