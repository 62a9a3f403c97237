#include <algorithm>

#include "generators/spec/edit/editing.hpp"
#include "generators/spec/mutate.hpp"

namespace gavel::spec {
namespace {

bool is_in_alphabet(const Variable& variable, std::string_view word) {
  return variable.kind == Variable::Kind::String &&
         std::ranges::all_of(word, [&](char symbol) { return variable.alphabet.has(symbol); });
}

/// Adds, removes, replaces or swaps one character. The word must have at least two.
std::string misspelt(gen::Random& random, const Variable& variable, std::string word) {
  const std::size_t at = random.below(word.size() - 1);
  const char symbol = random.pick(variable.alphabet.symbols);
  const std::uint64_t slip = random.below(4);
  if (slip == 0) return word.insert(at + random.below(3), 1, symbol);
  if (slip == 1) return word.erase(at + random.below(2), 1);
  if (slip == 2) return word.replace(at + random.below(2), 1, 1, symbol);
  std::swap(word[at], word[at + 1]);
  return word;
}

void insert_word(gen::Random& random, const Variable& variable, std::string word, bool is_exact,
                 Value& value) {
  if (!is_exact && random.chance(2, 3)) word = misspelt(random, variable, std::move(word));
  if (is_exact || value.text.size() < word.size()) {
    value = {std::ssize(word), word};
  } else {
    value.text.replace(random.below(value.text.size() - word.size() + 1), word.size(), word);
  }
}

}  // namespace

bool may_hold_word(const Spec& spec, std::string_view word) {
  return word.size() >= 2 && std::ranges::any_of(spec.variables, [&](const Variable& variable) {
           return is_in_alphabet(variable, word);
         });
}

std::optional<std::string> insert_words(const Spec& spec, const std::string& input,
                                        std::span<const std::string> words, std::uint64_t seed,
                                        const std::string& group) {
  gen::Random random(seed);
  constexpr int kTries = 20;
  return first_valid_edit(spec, spec.find_group(group), input, kTries, [&](Block& document) {
    const bool is_exact = random.chance(2, 3);
    const std::uint64_t quarters = 1 + random.below(3);
    for_each_field(document, [&](const Field& field, std::vector<Value>& values) {
      const Variable& variable = spec.variables[field.variable];
      for (Value& value : values) {
        const std::string& word = random.pick(words);
        if (is_in_alphabet(variable, word) && random.chance(quarters, 4)) {
          insert_word(random, variable, word, is_exact, value);
        }
      }
    });
    return true;
  });
}

}  // namespace gavel::spec
