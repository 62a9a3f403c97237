// Tells the words that label a problem's results from those that are results.

#include <algorithm>
#include <map>

#include "checkers/pieces.hpp"
#include "checkers/prompts.hpp"

namespace gavel::check {
namespace {

bool is_number(const Piece& piece) { return piece.kind == Piece::Kind::Number; }

bool is_punctuation(const Piece& piece) {
  constexpr std::string_view kPunctuation = ". , : ; ! ? = ( ) [ ] ' \" ： ？ ， 。 ！ ";
  return piece.kind == Piece::Kind::Sign &&
         kPunctuation.find(std::string(piece.text) + ' ') != std::string_view::npos;
}

/// The words and signs of an answer, each once, in the order in which they first appear.
std::vector<std::string> distinct_words(const std::vector<Piece>& pieces) {
  std::vector<std::string> words;
  std::set<std::string> seen;
  for (const Piece& piece : pieces) {
    if (is_number(piece) || is_punctuation(piece)) continue;
    if (seen.insert(in_lower_case(piece.text)).second) words.push_back(in_lower_case(piece.text));
  }
  return words;
}

/// The words that every list has, provided that all have them in the same order. In a ranking of
/// the same names, the names are no labels.
std::set<std::string> common_words(std::vector<std::vector<std::string>> lists) {
  std::map<std::string, std::size_t> counts;
  for (const auto& list : lists) {
    for (const std::string& word : list) ++counts[word];
  }
  for (auto& list : lists) {
    std::erase_if(list, [&](const std::string& word) { return counts[word] < lists.size(); });
    if (list != lists[0]) return {};
  }
  return {lists[0].begin(), lists[0].end()};
}

/// The words from the last number, or from the start of the line, to each ':' or '='.
std::set<std::string> words_before_colons(const std::vector<Piece>& pieces) {
  std::set<std::string> labels;
  std::vector<std::string> run;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    if (is_number(piece) || (i > 0 && pieces[i - 1].line != piece.line)) run.clear();
    if (piece.kind == Piece::Kind::Word) run.push_back(in_lower_case(piece.text));
    if (piece.text == ":" || piece.text == "=" || piece.text == "：") {
      labels.insert(run.begin(), run.end());
      run.clear();
    }
  }
  return labels;
}

/// In "prime" and "not prime", the word that both have is still a result. So where some answers add
/// words to the labels, an answer that adds none keeps its last word.
void keep_last_words(std::set<std::string>& labels,
                     const std::vector<std::vector<Piece>>& answers) {
  std::set<std::string> last_words;
  bool some_add_words = false;
  for (std::vector<Piece> pieces : answers) {
    std::erase_if(pieces, is_punctuation);
    const std::vector<std::string> words = distinct_words(pieces);
    const auto own =
        std::ranges::count_if(words, [&](auto& word) { return !labels.contains(word); });
    some_add_words = some_add_words || (own > 0 && own < std::ssize(words));
    if (own == 0 && !pieces.empty()) last_words.insert(in_lower_case(pieces.back().text));
  }
  if (some_add_words) std::erase_if(labels, [&](auto& word) { return last_words.contains(word); });
}

}  // namespace

std::vector<Piece> results_in_answer(std::string_view answer, const AnswerWords& words) {
  std::vector<Piece> pieces = without_requests(pieces_of(answer));
  if (std::ranges::all_of(pieces, is_punctuation)) return pieces;
  const auto own_labels = words.labels ? std::set<std::string>() : words_before_colons(pieces);
  const std::set<std::string>& labels = words.labels ? *words.labels : own_labels;
  std::erase_if(pieces, is_punctuation);
  std::vector<Piece> results = pieces;
  std::erase_if(results,
                [&](const Piece& one) { return labels.contains(in_lower_case(one.text)); });
  return results.empty() ? pieces : results;
}

AnswerWords words_of_answers(const std::vector<std::string>& answers) {
  std::vector<std::vector<Piece>> pieces_of_each;
  std::vector<std::vector<std::string>> all;
  std::vector<std::vector<std::string>> with_numbers;
  for (const std::string_view answer : std::set<std::string_view>(answers.begin(), answers.end())) {
    const auto& pieces = pieces_of_each.emplace_back(without_requests(pieces_of(answer)));
    all.push_back(distinct_words(pieces));
    if (std::ranges::any_of(pieces, is_number)) with_numbers.push_back(all.back());
  }
  AnswerWords words;
  // An answer such as "impossible" does not show that the others have no label.
  if (all.size() > 1) {
    words.labels = common_words(with_numbers.size() > 1 ? with_numbers : all);
    keep_last_words(*words.labels, pieces_of_each);
  }
  for (const std::string& answer : answers) {
    for (const Piece& result : results_in_answer(answer, words)) {
      if (!is_number(result)) words.results.insert(in_lower_case(result.text));
    }
  }
  return words;
}

}  // namespace gavel::check
