#include "judge/report/class_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <boost/json/array.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/report/feedback_page.hpp"
#include "judge/report/page.hpp"

namespace gavel {
namespace {

using Rows = std::vector<RowSummary>;

constexpr std::size_t kDistributionBins = 10;
constexpr std::size_t kHeatColumnsOnScreen = 36;
constexpr std::size_t kTestsNamedInGroup = 8;
constexpr std::size_t kClassCounterexampleLimit = 1000;

int whole_percent(std::size_t part, std::size_t whole) {
  return whole == 0 ? 0 : static_cast<int>(100 * part / whole);
}

/// The shorter input makes the better example, but any input is better than none.
bool is_better_example(const Counterexample& one, const Counterexample& other) {
  return !one.input.empty() && (other.input.empty() || one.input.size() < other.input.size());
}

boost::json::object student_link(const Student& student) {
  return {{"name", student.name}, {"page", feedback_path(student)}};
}

/// The bars of the histogram of marks: ten equal ranges, each without its upper end, and one more
/// bar for the top mark.
boost::json::array distribution(const Assignment& assignment, const std::vector<double>& totals) {
  if (totals.empty()) return {};
  const double low = std::min(0.0, totals.front());
  const double top = std::max(max_total(assignment).value_or(0), totals.back());
  const double width = top > low ? (top - low) / kDistributionBins : 1;
  std::array<std::size_t, kDistributionBins + 1> counts{};
  for (const double total : totals) {
    ++counts.at(static_cast<std::size_t>((total - low) / width + 1e-9));
  }
  boost::json::array bars;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const bool is_top = bin == kDistributionBins;
    bars.push_back(boost::json::object{
        {"label", fmt::format("{:.4g}{}", low + width * bin, is_top ? "" : "+")},
        {"top", is_top},
        {"count", counts[bin] == 0 ? "" : std::to_string(counts[bin])},
        {"height", whole_percent(counts[bin], std::ranges::max(counts))}});
  }
  return bars;
}

/// Rows are rendered one by one, since the data of a large class would take far more memory.
std::string mark_rows(const Assignment& assignment, const Rows& rows, bool has_ids) {
  std::string html;
  for (const RowSummary& row : rows) {
    boost::json::array works;
    for (const WorkSummary& work : row.works) {
      const WorkBadge badge = badge_of(work.result);
      works.push_back(boost::json::object{{"mark", format_mark(work.mark)},
                                          {"outcome", badge.label},
                                          {"style", badge.style},
                                          {"passed", work.mark ? std::to_string(work.passed) : ""},
                                          {"file", work.result.submission}});
    }
    boost::json::object data = student_link(row.student);
    data.insert({{"has_ids", has_ids},
                 {"id", row.student.id},
                 {"late", row.student.late},
                 {"several", row.works.size() > 1},
                 {"works", std::move(works)},
                 {"total", format_mark(row.total)},
                 {"note", row_note(assignment, row)}});
    html += render_page("mark_row.html", data);
  }
  return html;
}

boost::json::array rows_to_look_at(const Assignment& assignment, const Rows& rows) {
  boost::json::array list;
  for (const RowSummary& row : rows) {
    if (row.student.note.empty() &&
        std::ranges::none_of(row.works, &WorkSummary::needs_attention)) {
      continue;
    }
    boost::json::object item = student_link(row.student);
    item["note"] = row_note(assignment, row);
    list.push_back(std::move(item));
  }
  return list;
}

/// The rows of the map of students by tests. Students who fail the same tests stand together. Those
/// who fail nothing come last, since in a large class they would hide the rest.
std::vector<const RowSummary*> heat_order(const Rows& rows, std::size_t problem) {
  std::vector<const RowSummary*> order;
  for (const RowSummary& row : rows) {
    const WorkSummary& work = row.works[problem];
    if (work.result.verdict && work.result.verdict != Verdict::CE) order.push_back(&row);
  }
  std::ranges::stable_sort(order, [&](const RowSummary* one, const RowSummary* other) {
    const WorkSummary& a = one->works[problem];
    const WorkSummary& b = other->works[problem];
    return std::tie(b.mark, a.verdicts) < std::tie(a.mark, b.verdicts);
  });
  std::ranges::stable_partition(order, [&](const RowSummary* row) {
    return row->works[problem].passed < row->works[problem].verdicts.size();
  });
  return order;
}

void add_heat_map(boost::json::object& part, const Problem& problem, const Rows& rows,
                  std::size_t index) {
  const std::vector<const RowSummary*> order = heat_order(rows, index);
  std::vector<std::size_t> passes(problem.tests.size());
  std::string html;
  for (const RowSummary* row : order) {
    const WorkSummary& work = row->works[index];
    boost::json::array cells;
    for (std::size_t test = 0; test < passes.size(); ++test) {
      const auto verdict = static_cast<Verdict>(work.verdicts[test]);
      cells.emplace_back(work.verdicts[test] == kNotRun ? "missing" : code_of(verdict));
      if (verdict == Verdict::AC) ++passes[test];
    }
    boost::json::object data = student_link(row->student);
    data.insert({{"mark", format_mark(work.mark)}, {"cells", std::move(cells)}});
    html += render_page("heat_row.html", data);
  }
  boost::json::array tests;
  for (std::size_t test = 0; test < passes.size(); ++test) {
    tests.push_back(boost::json::object{{"number", test + 1},
                                        {"name", problem.tests[test].name},
                                        {"rate", whole_percent(passes[test], order.size())}});
  }
  part["tests"] = std::move(tests);
  part["many_tests"] = passes.size() > kHeatColumnsOnScreen;
  part["heat_rows"] = html;
}

std::string mistake_heading(const MistakeGroup& group, const Problem& problem) {
  if (group.tests.empty()) return "Does not compile";
  if (group.tests.size() == problem.tests.size()) return "Fails every test";
  return fmt::format("Fails {} of {}", group.tests.size(), counted(problem.tests.size(), "test"));
}

boost::json::object mistake_data(const MistakeGroup& group, const Problem& problem,
                                 std::size_t index) {
  boost::json::array tests;
  for (const std::size_t test : group.tests) {
    if (group.tests.size() == problem.tests.size()) break;
    if (tests.size() == kTestsNamedInGroup) {
      tests.emplace_back(fmt::format("and {} more", group.tests.size() - kTestsNamedInGroup));
      break;
    }
    tests.emplace_back(problem.tests[test].name);
  }
  boost::json::array students;
  std::map<std::string, std::string> badges;
  const RowSummary* example = group.students[0];
  for (const RowSummary* row : group.students) {
    students.push_back(student_link(row->student));
    const WorkBadge badge = badge_of(row->works[index].result);
    badges[badge.label] = badge.style;
    const auto& found = row->works[index].counterexample;
    const auto& best = example->works[index].counterexample;
    if (found && (!best || is_better_example(*found, *best))) example = row;
  }
  boost::json::array outcomes;
  for (const auto& [label, style] : badges) {
    outcomes.push_back(boost::json::object{{"outcome", label}, {"style", style}});
  }
  const WorkSummary& shown = example->works[index];
  boost::json::object data{{"count", counted(group.students.size(), "student")},
                           {"heading", mistake_heading(group, problem)},
                           {"outcomes", std::move(outcomes)},
                           {"failed", std::move(tests)},
                           {"example_of", example->student.name},
                           {"example", shown.result.message},
                           {"students", std::move(students)}};
  if (shown.counterexample) {
    data["counterexample"] = counterexample_data(*shown.counterexample, kClassCounterexampleLimit);
  }
  return data;
}

boost::json::object problem_part(const Problem& problem, const Rows& rows, std::size_t index) {
  boost::json::array shared;
  boost::json::array lone;
  for (const MistakeGroup& group : group_by_failed_tests(rows, index)) {
    (group.students.size() > 1 ? shared : lone).push_back(mistake_data(group, problem, index));
  }
  boost::json::object part{{"title", title_of(problem)},
                           {"id", problem.id},
                           {"most", format_mark(max_mark(problem))},
                           {"test_count", problem.tests.size()},
                           {"flawless", shared.empty() && lone.empty()}};
  // Mistakes that only one student makes are folded away, unless there are no others.
  boost::json::array lists;
  if (!shared.empty()) lists.push_back(boost::json::object{{"groups", shared}});
  if (!lone.empty()) {
    const std::string fold = shared.empty() ? "" : counted(lone.size(), "student");
    lists.push_back(boost::json::object{{"groups", lone}, {"fold", fold}});
  }
  part["mistake_lists"] = std::move(lists);
  add_heat_map(part, problem, rows, index);
  return part;
}

}  // namespace

std::string class_page(const Assignment& assignment, const Rows& rows) {
  const ClassFigures figures = class_figures(rows);
  const bool has_ids =
      std::ranges::any_of(rows, [](const RowSummary& row) { return !row.student.id.empty(); });
  boost::json::array attention = rows_to_look_at(assignment, rows);
  boost::json::array parts;
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    parts.push_back(problem_part(assignment.problems[i], rows, i));
  }
  return render_page("class.html", {{"css", page_file("page.css")},
                                    {"class_css", page_file("class.css")},
                                    {"script", page_file("class.js")},
                                    {"assignment", assignment.title},
                                    {"student_count", counted(rows.size(), "student")},
                                    {"marked", figures.marked},
                                    {"attention_count", figures.attention},
                                    {"missing_count", figures.missing},
                                    {"mean", format_mark(figures.mean)},
                                    {"median", format_mark(figures.median)},
                                    {"total_most", format_mark(max_total(assignment))},
                                    {"bars", distribution(assignment, figures.totals)},
                                    {"has_attention", !attention.empty()},
                                    {"attention", std::move(attention)},
                                    {"several", assignment.problems.size() > 1},
                                    {"has_ids", has_ids},
                                    {"mark_rows", mark_rows(assignment, rows, has_ids)},
                                    {"parts", std::move(parts)}});
}

}  // namespace gavel
