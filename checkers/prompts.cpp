// What counts as a result in an output never depends on the numbers that the answer holds, only on
// how many results it has. So an output that lists several guesses has too many, and fails.

#include "checkers/prompts.hpp"

#include <algorithm>
#include <span>

namespace gavel::check {
namespace {

using Pieces = std::vector<Piece>;

/// More other words than this beside a result in words are a list of guesses, and not a sentence.
constexpr std::size_t kLongestSentence = 12;

bool is_one_of(const Piece& piece, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, in_lower_case(piece.text)) > 0;
}

bool asks_for_input(const Piece& first) {
  return is_one_of(first, {"enter", "input", "please", "type", "insert", "请", "請"});
}

/// These change the meaning of an answer in words, even if no answer holds them.
bool is_judgement(const Piece& piece) {
  return is_one_of(piece, {"yes", "no", "not", "true", "false", "even", "odd", "不", "否"}) ||
         in_lower_case(piece.text).ends_with("n't");
}

bool touches(const Piece& left, const Piece& right) {
  return left.text.data() + left.text.size() == right.text.data();
}

/// In a drawing, `* **` is not `** *`. So signs that touch are compared as one.
Pieces with_joined_signs(const Pieces& pieces) {
  Pieces joined;
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::Sign && !joined.empty() && joined.back().kind == piece.kind &&
        touches(joined.back(), piece)) {
      std::string_view& run = joined.back().text;
      run = {run.data(), run.size() + piece.text.size()};
    } else {
      joined.push_back(piece);
    }
  }
  return joined;
}

/// Whether a prompt or a label ends with this piece. The colon in 12:30 ends none.
bool ends_prompt(const Pieces& pieces, std::size_t at) {
  if (!is_one_of(pieces[at], {":", "?", "=", ">", "：", "？"})) return false;
  const bool is_in_time = at > 0 && at + 1 < pieces.size() && pieces[at].text == ":" &&
                          pieces[at - 1].kind == Piece::Kind::Number &&
                          pieces[at + 1].kind == Piece::Kind::Number &&
                          touches(pieces[at], pieces[at + 1]);
  return !is_in_time;
}

/// A stretch of a line, up to a sign that ends a prompt or else to the line's end.
struct Phrase {
  std::span<const Piece> pieces;
  bool is_prompt = false;  ///< It starts with a word, and ends with such a sign.
};

std::vector<Phrase> phrases_of(const Pieces& pieces) {
  std::vector<Phrase> phrases;
  for (std::size_t start = 0, at = 0; at < pieces.size(); ++at) {
    const bool has_sign = ends_prompt(pieces, at);
    if (!has_sign && at + 1 < pieces.size() && pieces[at + 1].line == pieces[at].line) continue;
    phrases.push_back({std::span(pieces).subspan(start, at + 1 - start),
                       has_sign && pieces[start].kind == Piece::Kind::Word});
    start = at + 1;
  }
  return phrases;
}

/// Picks the results out of an output.
class ResultFinder {
 public:
  ResultFinder(const Pieces& expected, const Options& options)
      : input_(pieces_of(options.input)), words_(options.answer_words.results) {
    for (const Piece& piece : expected) {
      if (piece.kind == Piece::Kind::Number) continue;
      own_words_.insert(in_lower_case(piece.text));
      expects_words_ = true;
    }
    std::erase_if(input_, [&](const Piece& piece) {
      return piece.kind == Piece::Kind::Sign ||
             (piece.kind == Piece::Kind::Word && !expects_words_);
    });
    // A word of the input may be the result, so printing them all must not pass.
    for (const Piece& piece : input_) own_words_.insert(in_lower_case(piece.text));
  }

  /// With `skip_prompts`, what stands in a prompt is no result, even if it is a number.
  Pieces results(const Pieces& output, bool skip_prompts) const {
    Pieces found;
    for (const auto& [pieces, is_prompt] : phrases_of(output)) {
      const bool is_request = asks_for_input(pieces[0]);
      if (skip_prompts && (is_prompt || is_request)) continue;
      const auto is_other_word = [&](const Piece& piece) {
        return piece.kind == Piece::Kind::Word && !is_result(piece);
      };
      const std::size_t others = std::ranges::count_if(pieces, is_other_word);
      const bool has_result =
          std::ranges::any_of(pieces, [&](auto& one) { return is_result(one); });
      const bool are_guesses = expects_words_ && !is_prompt &&
                               (pieces.size() == 1 || (has_result && others > kLongestSentence));
      for (const Piece& piece : pieces) {
        if (is_result(piece) || (are_guesses && is_other_word(piece))) found.push_back(piece);
      }
    }
    return found;
  }

  /// Leaves out the input, if the output repeats all of it in sentences: "2 plus 3 is 5". The
  /// input's first number may be missing, since it is often a count.
  Pieces without_echo(const Pieces& results, const Pieces& output) const {
    std::set<std::size_t> sentences;
    for (const Piece& piece : output) {
      if (!is_result(piece) && piece.text != ",") sentences.insert(piece.line);
    }
    for (std::size_t first = 0; first < std::min<std::size_t>(2, input_.size()); ++first) {
      Pieces rest;
      std::size_t next = first;
      for (const Piece& piece : results) {
        if (next < input_.size() && sentences.contains(piece.line) &&
            echo_.agree(input_[next], piece)) {
          ++next;
        } else {
          rest.push_back(piece);
        }
      }
      if (next == input_.size()) return rest;
    }
    return results;
  }

 private:
  bool is_result(const Piece& piece) const {
    if (piece.kind == Piece::Kind::Number) return true;
    const std::string word = in_lower_case(piece.text);
    return own_words_.contains(word) || words_.contains(word) ||
           ((expects_words_ || !words_.empty()) && is_judgement(piece));
  }

  Pieces input_;
  const std::set<std::string>& words_;
  std::set<std::string> own_words_;  ///< Of this test's answer and input.
  bool expects_words_ = false;
  /// A program may read 2 and print it as 2.0.
  PieceComparison echo_{{.absolute_tolerance = 0}};
};

}  // namespace

Pieces without_requests(const Pieces& pieces) {
  Pieces kept;
  for (const Phrase& phrase : phrases_of(pieces)) {
    if (phrase.is_prompt && asks_for_input(phrase.pieces[0])) continue;
    kept.insert(kept.end(), phrase.pieces.begin(), phrase.pieces.end());
  }
  return kept;
}

std::optional<Difference> compare_without_prompts(std::string_view answer, std::string_view output,
                                                  const Options& options) {
  const PieceComparison comparison(options);
  const Pieces printed = without_requests(pieces_of(output));
  if (!comparison.first_difference(with_joined_signs(without_requests(pieces_of(answer))),
                                   with_joined_signs(printed))) {
    return std::nullopt;
  }
  const Pieces wanted = results_in_answer(answer, options.answer_words);
  const ResultFinder finder(wanted, options);
  std::vector<Pieces> readings = {finder.results(printed, false), finder.results(printed, true)};
  readings.push_back(finder.without_echo(readings[0], printed));
  readings.push_back(finder.without_echo(readings[1], printed));
  std::ranges::transform(readings, readings.begin(), with_joined_signs);
  const Pieces expected = with_joined_signs(wanted);
  const Pieces& all = readings[0];
  const auto fitting = std::ranges::find(readings, expected.size(), &Pieces::size);
  if (fitting != readings.end()) return comparison.first_difference(expected, *fitting);
  std::optional<Difference> difference = comparison.first_difference(expected, all);
  difference.value().message +=
      " (results among the prompts and labels: " + std::to_string(all.size()) + ", not " +
      std::to_string(expected.size()) + ")";
  return difference;
}

}  // namespace gavel::check
