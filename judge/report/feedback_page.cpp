#include "judge/report/feedback_page.hpp"

#include <algorithm>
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
constexpr std::size_t kShownTestLimit = 16 * kKiB;  ///< Of each text of a test that is shown.
constexpr std::size_t kUnfoldedTestLimit = 3;       ///< Further failed tests are folded away.
constexpr std::size_t kFeedbackTableLimit = 25;     ///< A longer table of tests is folded away.

/// The part of a test's result that a student may see even if the test is secret.
boost::json::object feedback_test(const TestResult& outcome, const Test& test, std::size_t number) {
  const WorkBadge badge = badge_of(outcome);
  return {{"number", number},
          {"kind", test.sample          ? "sample"
                   : test.full_feedback ? "shown"
                                        : "hidden"},
          {"verdict", badge.label},
          {"style", badge.style},
          {"time", format_duration(outcome.cpu)},
          {"memory", format_bytes(outcome.memory)},
          {"remark", shortened(outcome.team_message, kFeedbackTextLimit)}};
}

boost::json::object feedback_unit_test(const TestResult& outcome, const Test& test) {
  const WorkBadge badge = badge_of(outcome);
  const bool is_plain = outcome.verdict == Verdict::AC || outcome.verdict == Verdict::WA;
  return {{"name", test.name.substr(test.name.find('/') + 1)},
          {"verdict", !is_plain                        ? badge.label
                      : outcome.verdict == Verdict::AC ? "passed"
                                                       : "failed"},
          {"style", badge.style},
          {"score", format_mark(outcome.score)},
          {"most", format_mark(test.points)},
          {"remark", shortened(outcome.team_message, kFeedbackTextLimit)}};
}

std::string shown_text(const std::optional<Blob>& blob) {
  return blob ? shortened(blob->read(kShownTestLimit + 1), kShownTestLimit) : "";
}

/// A test that the student may see. Outputs that are too long to show whole are shown around their
/// first difference.
boost::json::object shown_test(const Problem& problem, const TestResult& outcome, const Test& test,
                               std::size_t number) {
  // An interactor's input file may hold what the program is meant to find out.
  const std::optional<Blob> input =
      test.shown_input || problem.interactor ? test.shown_input : test.input;
  const bool has_answer = has_plain_outputs(problem) && test.answer;
  const bool is_whole = has_answer && outcome.output && test.answer->size() <= kShownTestLimit;
  const bool is_excerpt = !is_whole && !problem.interactor && !outcome.answer_excerpt.empty();
  const ShownOutputs shown =
      is_whole     ? shown_outputs(shown_text(test.answer), shown_text(outcome.output))
      : is_excerpt ? shown_outputs(outcome.answer_excerpt, outcome.output_excerpt)
                   : ShownOutputs{has_answer ? shown_text(test.answer) : ""};
  const std::string lines =
      outcome.excerpt_line > 1 ? fmt::format("from line {}", outcome.excerpt_line) : "first lines";
  return {{"number", number},
          {"kind", test.sample ? "a sample" : "shown in full"},
          {"verdict", outcome_of(outcome)},
          {"message", shortened(outcome.message, kFeedbackTextLimit)},
          {"arguments", joined(test.args, " ")},
          {"input", shown_text(input)},
          {"has_answer", has_answer || is_excerpt},
          {"compared", is_whole || is_excerpt},
          {"lines", is_excerpt ? lines : ""},
          {"answer", shown.answer},
          {"output", shown.output},
          {"legend", shown.legend},
          {"dialogue", format_dialogue(outcome.dialogue)},
          {"errors", outcome.error_output}};
}

void add_feedback_tests(boost::json::object& part, const Problem& problem, const Result& result) {
  std::map<std::string_view, const TestResult*> outcomes;
  for (const TestResult& outcome : result.tests) outcomes[outcome.name] = &outcome;
  const bool are_unit_tests = problem.coursework.unit_tests.has_value();
  boost::json::array tests;
  boost::json::array failed;
  boost::json::array folded;
  bool has_remarks = false;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    const Test& test = problem.tests[i];
    const auto found = outcomes.find(test.name);
    if (found == outcomes.end()) continue;
    const TestResult& outcome = *found->second;
    tests.push_back(are_unit_tests ? feedback_unit_test(outcome, test)
                                   : feedback_test(outcome, test, i + 1));
    has_remarks = has_remarks || !outcome.team_message.empty();
    if (are_unit_tests || !(test.sample || test.full_feedback) || outcome.verdict == Verdict::JE)
      continue;
    const bool unfolds = is_programs_failure(outcome) && failed.size() < kUnfoldedTestLimit;
    (unfolds ? failed : folded).push_back(shown_test(problem, outcome, test, i + 1));
  }
  part["was_run"] = !tests.empty();
  part["has_tests"] = !tests.empty() && !are_unit_tests;
  part["has_unit_tests"] = !tests.empty() && are_unit_tests;
  part["many_tests"] = tests.size() > kFeedbackTableLimit && !has_remarks;
  part["has_remarks"] = has_remarks;
  part["tests"] = std::move(tests);
  boost::json::array lists;
  lists.push_back(boost::json::object{{"fold", ""}, {"shown", std::move(failed)}});
  if (!folded.empty()) {
    const std::string count = counted(folded.size(), "test");
    lists.push_back(boost::json::object{{"fold", count}, {"shown", std::move(folded)}});
  }
  part["shown_lists"] = std::move(lists);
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

std::string late_notice(const Work& work) {
  if (!work.late || work.late->share == 0) return "";
  const LateDeduction& late = *work.late;
  const std::string before = format_score(late.mark_before);
  if (!late.share) {
    return fmt::format("The tests give {}. Your teacher has yet to settle any late penalty.",
                       before);
  }
  return fmt::format("Handed in late{}. The tests give {}, and the penalty of {}% leaves {}.",
                     late.day ? fmt::format(", on day {} after the deadline", *late.day) : "",
                     before, format_score(100 * *late.share), format_mark(work.mark));
}

std::string spacing_notice(const Result& result) {
  const auto costs_spacing = [](const TestResult& test) {
    return test.spacing_credit && test.verdict != Verdict::AC;
  };
  const auto first = std::ranges::find_if(result.tests, costs_spacing);
  if (first == result.tests.end()) return "";
  return fmt::format(
      "On {}, only spaces, tabs or line ends are wrong. Such a test earns {}% of its worth.",
      counted(std::ranges::count_if(result.tests, costs_spacing), "test"),
      format_score(100 * *first->spacing_credit));
}

boost::json::object feedback_part(const Problem& problem, const Work& work,
                                  const BugComments& comments) {
  const auto comment = work.bug ? comments.find(work.bug->id) : comments.end();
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
                           {"late_notice", late_notice(work)},
                           {"spacing_notice", spacing_notice(result)},
                           {"comment", comment == comments.end() ? "" : comment->second.text},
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

std::string feedback_page(const Assignment& assignment, const GradebookRow& row,
                          const BugComments& comments) {
  boost::json::array parts;
  for (std::size_t i = 0; i < row.works.size(); ++i) {
    parts.push_back(feedback_part(assignment.problems[i], row.works[i], comments));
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

boost::json::object student_link(const Student& student) {
  return {{"name", student.name}, {"page", feedback_path(student)}};
}

std::string feedback_path(const Student& student) { return "feedback/" + student.slug + ".html"; }

}  // namespace gavel
