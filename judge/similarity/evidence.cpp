#include "judge/similarity/evidence.hpp"

#include <algorithm>
#include <unordered_set>

#include "judge/base/text.hpp"
#include "judge/similarity/matches.hpp"

namespace gavel::similarity {
namespace {

constexpr std::size_t kPassageLimit = 60;
constexpr std::size_t kRareWordLimit = 12;
constexpr std::size_t kShortestRareWord = 3;
constexpr std::size_t kLongestRareWord = 60;
/// Past this many lines of a program, its text is not listed.
constexpr std::size_t kListedLineLimit = 50'000;

std::vector<ListedFile> listing_of(const Code& code) {
  std::vector<ListedFile> files;
  std::size_t room = kListedLineLimit;
  for (const CodeFile& file : code.files) {
    std::vector<ListedLine>& lines = files.emplace_back(ListedFile{file.name}).lines;
    for (std::size_t start = 0; start < file.text.size() && room > 0; --room) {
      const std::size_t end = std::min(file.text.find('\n', start), file.text.size());
      lines.push_back({file.text.substr(start, end - start)});
      start = end + 1;
    }
  }
  for (const bool left_out : {true, false}) {
    for (const CodeToken& token : left_out ? code.left_out : code.tokens) {
      std::vector<ListedLine>& lines = files[token.file].lines;
      if (token.line <= lines.size()) lines[token.line - 1].left_out = left_out;
    }
  }
  return files;
}

/// A line on which two passages meet goes to the one that is marked first.
void mark_passage(std::vector<ListedFile>& files, const CodeToken& first, const CodeToken& last,
                  std::size_t number) {
  std::vector<ListedLine>& lines = files[first.file].lines;
  for (std::size_t line = first.line; line <= last.line && line <= lines.size(); ++line) {
    ListedLine& listed = lines[line - 1];
    if (listed.passage == 0 && !listed.left_out) listed.passage = number;
  }
}

std::size_t length_of(const Match& match) { return match.a_end - match.a_begin; }

std::vector<Match> longest_matches(const Code& a, const Code& b) {
  std::vector<Match> matches = find_matches(a.tokens, b.tokens);
  std::ranges::stable_sort(matches, std::greater(), length_of);
  matches.resize(std::min(matches.size(), kPassageLimit));
  std::ranges::sort(matches, {}, &Match::a_begin);
  return matches;
}

std::vector<std::string> rare_words(const Code& a, const Code& b, const Ranking& ranking) {
  const std::size_t programs = ranking.programs().size();
  if (programs < kClassSizeForRarity) return {};
  std::unordered_set<std::uint32_t> in_b;
  for (const CodeToken& token : b.tokens) in_b.insert(token.text);
  std::vector<std::string> words;
  for (const CodeToken& token : a.tokens) {
    if (words.size() == kRareWordLimit) break;
    if (token.length < kShortestRareWord || in_b.erase(token.text) == 0) continue;
    const std::size_t holders = ranking.holders_of_spelling(token);
    if (holders == 0 || holders > 2 + programs / 50) continue;
    const std::string_view text = a.files[token.file].text;
    words.push_back(shortened(text.substr(token.offset, token.length), kLongestRareWord));
  }
  return words;
}

}  // namespace

PairEvidence collect_evidence(const SimilarPair& pair, const Code& a, const Code& b,
                              const Ranking& ranking) {
  PairEvidence evidence{pair, {}, rare_words(a, b, ranking), listing_of(a), listing_of(b)};
  for (const Match& match : longest_matches(a, b)) {
    SharedPassage& passage = evidence.passages.emplace_back(SharedPassage{length_of(match)});
    const std::size_t holders =
        ranking.holders_of_passage(std::span(a.tokens).subspan(match.a_begin, passage.tokens));
    if (holders > 0) passage.others = holders - 2;
    const std::size_t number = evidence.passages.size();
    mark_passage(evidence.a_files, a.tokens[match.a_begin], a.tokens[match.a_end - 1], number);
    mark_passage(evidence.b_files, b.tokens[match.b_begin], b.tokens[match.b_end - 1], number);
  }
  return evidence;
}

}  // namespace gavel::similarity
