#include "judge/report/similarity_text.hpp"

#include <algorithm>

#include <boost/json/array.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/similarity_json.hpp"

namespace gavel {
namespace {

constexpr std::size_t kPairsOnTerminal = 10;

}  // namespace

std::string similarity_text(const std::string& title, const SimilarityReport& report,
                            const fs::path& page, const Style& style) {
  const Similarity& similarity = report.similarity;
  std::string text = fmt::format("{}: {} compared\n", style.bold(printable_line(title)),
                                 counted(similarity.programs.size(), "program"));
  std::vector<std::vector<std::string>> rows;
  for (const ShownPair& pair : report.top_pairs) {
    if (rows.size() == kPairsOnTerminal) break;
    rows.push_back(
        {fmt::format("{}%", pair.percent), printable_line(pair.a), printable_line(pair.b),
         pair.equals == 0 ? "" : fmt::format("and {} more equal to one of them", pair.equals)});
  }
  text += rows.empty() ? "No two programs have a passage in common.\n"
                       : format_table(rows, "rlll", "  ");
  if (similarity.usual_score) {
    text += fmt::format("For a typical program here, the closest other one scores {}%.\n",
                        similarity_percent(*similarity.usual_score));
  }
  return text + fmt::format("A score is no verdict. The programs side by side: {}\n",
                            printable_line(page.string()));
}

std::string similar_pairs_json(const std::vector<ProblemSimilarity>& problems) {
  std::vector<std::pair<const SimilarPair*, const ProblemSimilarity*>> all;
  for (const ProblemSimilarity& problem : problems) {
    for (const SimilarPair& pair : problem.report.similarity.pairs) {
      all.emplace_back(&pair, &problem);
    }
  }
  std::ranges::stable_sort(all, std::greater(), [](const auto& one) { return one.first->score; });
  boost::json::array pairs;
  for (const auto& [pair, problem] : all) {
    const std::vector<ComparedProgram>& programs = problem->report.similarity.programs;
    boost::json::object json = {{"a", valid_utf8(programs[pair->a].name)},
                                {"b", valid_utf8(programs[pair->b].name)},
                                {"score", pair->score}};
    if (!problem->problem.empty()) json["problem"] = valid_utf8(problem->problem);
    pairs.push_back(std::move(json));
  }
  return json_text({{"version", 1}, {"pairs", std::move(pairs)}});
}

}  // namespace gavel
