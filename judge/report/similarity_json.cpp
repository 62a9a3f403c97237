#include "judge/report/similarity_json.hpp"

#include <algorithm>
#include <set>

#include <boost/json/array.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// Of a longer program, only the passages and the lines around them are shown, up to this many.
constexpr std::size_t kShownLineLimit = 600;
constexpr std::size_t kLinesAroundPassage = 3;
constexpr std::size_t kShownLineLength = 300;
constexpr std::size_t kNamedEqualsLimit = 12;
constexpr std::size_t kPassageColours = 6;

bool is_near_passage(const std::vector<ListedLine>& lines, std::size_t index) {
  const std::size_t end = std::min(lines.size(), index + kLinesAroundPassage + 1);
  for (std::size_t at = index - std::min(index, kLinesAroundPassage); at < end; ++at) {
    if (lines[at].passage != 0) return true;
  }
  return false;
}

/// Splits a program's files into blocks of lines that look alike.
class ListingWriter {
 public:
  explicit ListingWriter(const std::vector<ListedFile>& files) : files_(files) {
    std::size_t lines = 0;
    for (const ListedFile& file : files) lines += file.lines.size();
    whole_ = lines <= kShownLineLimit;
  }

  boost::json::array files() {
    boost::json::array files;
    for (const ListedFile& file : files_) {
      files.push_back({{"file", printable_line(file.name)}, {"blocks", blocks(file.lines)}});
    }
    return files;
  }

 private:
  bool is_shown(const std::vector<ListedLine>& lines, std::size_t index) const {
    return whole_ || (shown_ < kShownLineLimit && is_near_passage(lines, index));
  }

  boost::json::array blocks(const std::vector<ListedLine>& lines) {
    boost::json::array blocks;
    for (std::size_t at = 0; at < lines.size();) {
      std::size_t skipped = 0;
      for (; at < lines.size() && !is_shown(lines, at); ++at) ++skipped;
      const ListedLine first = at < lines.size() ? lines[at] : ListedLine();
      boost::json::array shown;
      for (; at < lines.size() && is_shown(lines, at) && lines[at].passage == first.passage &&
             lines[at].left_out == first.left_out;
           ++at, ++shown_) {
        shown.push_back(
            {{"line", at + 1}, {"text", printable(shortened(lines[at].text, kShownLineLength))}});
      }
      const bool in_passage = first.passage != 0;
      blocks.push_back(
          {{"skipped", skipped == 0 ? "" : counted(skipped, "line") + " not shown"},
           {"passage", in_passage ? boost::json::value(first.passage) : boost::json::value()},
           {"opens", in_passage && opened_.insert(first.passage).second},
           {"style", in_passage       ? fmt::format("shared-{}", first.passage % kPassageColours)
                     : first.left_out ? "left-out"
                                      : ""},
           {"lines", std::move(shown)}});
    }
    return blocks;
  }

  const std::vector<ListedFile>& files_;
  bool whole_ = true;
  std::size_t shown_ = 0;
  std::set<std::size_t> opened_;
};

/// The names of the programs that equal `program`, apart from the two of the pair.
std::string equals_of(const Similarity& similarity, std::size_t program, const SimilarPair& pair) {
  std::vector<std::string> names;
  for (std::size_t other = 0; other < similarity.programs.size(); ++other) {
    if (other != pair.a && other != pair.b &&
        similarity.programs[other].same_as == similarity.programs[program].same_as) {
      names.push_back(similarity.programs[other].name);
    }
  }
  if (const std::size_t count = names.size(); count > kNamedEqualsLimit) {
    names.resize(kNamedEqualsLimit - 1);
    names.push_back(fmt::format("and {} more", count - names.size()));
  }
  return printable_line(joined(names, ", "));
}

std::string rarity_in_words(const SharedPassage& passage, std::size_t programs) {
  if (!passage.others || programs <= 2) return "";
  if (*passage.others == 0) return "in no other program";
  return "in up to " + counted(*passage.others, "other program");
}

boost::json::object pair_evidence_json(const Similarity& similarity, const PairEvidence& evidence) {
  const SimilarPair& pair = evidence.pair;
  const auto side = [&](std::size_t program, const std::vector<ListedFile>& files) {
    return boost::json::object{{"program", program},
                               {"name", printable_line(similarity.programs[program].name)},
                               {"equals", equals_of(similarity, program, pair)},
                               {"cut", similarity.programs[program].cut},
                               {"files", ListingWriter(files).files()}};
  };
  boost::json::array passages;
  for (const SharedPassage& passage : evidence.passages) {
    const std::size_t number = passages.size() + 1;
    passages.push_back({{"passage", number},
                        {"style", fmt::format("shared-{}", number % kPassageColours)},
                        {"tokens", passage.tokens},
                        {"rarity", rarity_in_words(passage, similarity.programs.size())}});
  }
  boost::json::array words;
  for (const std::string& word : evidence.rare_words) words.emplace_back(printable_line(word));
  return {{"percent", similarity_percent(pair.score)},
          {"same", similarity.programs[pair.a].same_as == similarity.programs[pair.b].same_as},
          {"passages", std::move(passages)},
          {"rare_words", std::move(words)},
          {"a", side(pair.a, evidence.a_files)},
          {"b", side(pair.b, evidence.b_files)}};
}

}  // namespace

int similarity_percent(double score) { return static_cast<int>(score * 100 + 1e-6); }

boost::json::object evidence_json(const Similarity& similarity) {
  boost::json::array pairs;
  for (const PairEvidence& evidence : similarity.evidence) {
    pairs.push_back(pair_evidence_json(similarity, evidence));
  }
  boost::json::value usual;
  if (similarity.usual_score) usual = similarity_percent(*similarity.usual_score);
  return {{"programs", similarity.programs.size()},
          {"usual_percent", usual},
          {"pairs", std::move(pairs)}};
}

}  // namespace gavel
