#include "judge/report/similarity_report.hpp"

#include <boost/json/array.hpp>
#include <fmt/format.h>

#include "judge/base/parallel.hpp"
#include "judge/base/text.hpp"
#include "judge/report/page.hpp"
#include "judge/report/similarity_json.hpp"

namespace gavel {
namespace {

std::vector<ShownPair> top_pairs_of(const Similarity& similarity) {
  std::vector<ShownPair> pairs;
  for (const PairEvidence& evidence : similarity.evidence) {
    const ComparedProgram& a = similarity.programs[evidence.pair.a];
    const ComparedProgram& b = similarity.programs[evidence.pair.b];
    const auto alike = std::ranges::count_if(similarity.programs, [&](const ComparedProgram& one) {
      return one.same_as == a.same_as || one.same_as == b.same_as;
    });
    pairs.push_back({a.name, b.name, similarity_percent(evidence.pair.score),
                     static_cast<std::size_t>(alike) - 2,
                     fmt::format("pair-{}", pairs.size() + 1)});
  }
  return pairs;
}

std::string similarity_page(const std::string& title, const SimilarityReport& report) {
  boost::json::object data = evidence_json(report.similarity);
  data["title"] = title;
  data["count"] = counted(report.similarity.programs.size(), "program");
  data["css"] = fmt::format("{}{}", page_file("page.css"), page_file("similarity.css"));
  data["script"] = page_file("similarity.js");
  boost::json::array& pairs = data["pairs"].as_array();
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    boost::json::object& pair = pairs[index].as_object();
    pair["anchor"] = report.top_pairs[index].anchor;
    pair["first"] = index == 0;
    pair["has_rare_words"] = !pair["rare_words"].as_array().empty();
    const std::size_t equals = report.top_pairs[index].equals;
    pair["others"] = equals == 0 ? "" : fmt::format("and {} more equal to one of them", equals);
    pair["a_name"] = report.top_pairs[index].a;
    pair["b_name"] = report.top_pairs[index].b;
    boost::json::array sides = {std::move(pair["a"]), std::move(pair["b"])};
    pair["sides"] = std::move(sides);
  }
  return render_page("similarity.html", data);
}

}  // namespace

SimilarityReport similarity_report(const std::string& title, const std::vector<Program>& programs,
                                   const std::vector<NamedBlob>& starter) {
  SimilarityReport report{compare_programs(programs, starter, core_count())};
  report.top_pairs = top_pairs_of(report.similarity);
  report.page = similarity_page(title, report);
  return report;
}

}  // namespace gavel
