#include "judge/similarity/matches.hpp"

#include <algorithm>
#include <unordered_map>

namespace gavel::similarity {
namespace {

/// Code that repeats itself has many places where a match could start. Only these are tried.
constexpr std::size_t kPlacesTried = 16;
/// Matches that follow each other in both programs are joined across this many tokens.
constexpr std::size_t kLongestGap = 6;

/// One program's tokens, and which of them are in a match.
class MatchedTokens {
 public:
  explicit MatchedTokens(std::span<const CodeToken> tokens)
      : tokens_(tokens), taken_(tokens.size()) {}

  std::size_t size() const { return tokens_.size(); }
  std::uint32_t shape(std::size_t at) const { return tokens_[at].shape(); }

  /// Whether the token at `at` can be in a match that begins at `start`.
  bool is_free(std::size_t start, std::size_t at) const {
    return at < size() && !taken_[at] && tokens_[at].file == tokens_[start].file;
  }

  /// 0 unless all the tokens are free.
  std::uint64_t hash(std::size_t start, std::size_t length) const {
    std::uint64_t hash = 0;
    for (std::size_t at = start; at < start + length; ++at) {
      if (!is_free(start, at)) return 0;
      hash = hash_step(hash, shape(at));
    }
    return hash;
  }

  void take(std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) taken_[at] = true;
  }

 private:
  std::span<const CodeToken> tokens_;
  std::vector<bool> taken_;
};

std::size_t match_length(const MatchedTokens& a, std::size_t in_a, const MatchedTokens& b,
                         std::size_t in_b) {
  std::size_t length = 0;
  while (a.is_free(in_a, in_a + length) && b.is_free(in_b, in_b + length) &&
         a.shape(in_a + length) == b.shape(in_b + length)) {
    ++length;
  }
  return length;
}

void add_matches(MatchedTokens& a, MatchedTokens& b, std::size_t shortest,
                 std::vector<Match>& matches) {
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> places;  // The earliest last.
  for (std::size_t start = b.size(); start-- > 0;) {
    if (const std::uint64_t hash = b.hash(start, shortest)) places[hash].push_back(start);
  }
  for (std::size_t start = 0; start < a.size(); ++start) {
    const auto found = places.find(a.hash(start, shortest));
    if (found == places.end()) continue;
    std::vector<std::size_t>& starts = found->second;
    while (!starts.empty() && b.hash(starts.back(), shortest) == 0) starts.pop_back();
    std::size_t longest = 0;
    std::size_t place = 0;
    for (std::size_t tried = 1; tried <= std::min(starts.size(), kPlacesTried); ++tried) {
      const std::size_t length = match_length(a, start, b, starts[starts.size() - tried]);
      if (length <= longest) continue;
      longest = length;
      place = starts[starts.size() - tried];
    }
    if (longest < shortest) continue;
    matches.push_back({start, start + longest, place, place + longest});
    a.take(start, start + longest);
    b.take(place, place + longest);
  }
}

bool is_short_gap(std::span<const CodeToken> tokens, std::size_t end, std::size_t next) {
  return next >= end && next - end <= kLongestGap && tokens[end - 1].file == tokens[next].file;
}

}  // namespace

std::vector<Match> find_matches(std::span<const CodeToken> a, std::span<const CodeToken> b) {
  MatchedTokens in_a(a);
  MatchedTokens in_b(b);
  std::vector<Match> matches;
  for (const std::size_t shortest : {48, 20, 8}) add_matches(in_a, in_b, shortest, matches);
  std::ranges::sort(matches, {}, &Match::a_begin);
  std::vector<Match> joined;
  for (const Match& match : matches) {
    if (!joined.empty() && is_short_gap(a, joined.back().a_end, match.a_begin) &&
        is_short_gap(b, joined.back().b_end, match.b_begin)) {
      joined.back().a_end = match.a_end;
      joined.back().b_end = match.b_end;
    } else {
      joined.push_back(match);
    }
  }
  return joined;
}

}  // namespace gavel::similarity
