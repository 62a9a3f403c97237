#include "generators/spec/make/text_shapes.hpp"

#include <algorithm>

#include "generators/spec/make/shapes.hpp"
#include "generators/strings.hpp"

namespace gavel::spec {
namespace {

/// `text` has an even length. Each closing bracket gets the kind of its opening one, and a bracket
/// is turned round only where no balanced text could go on from it.
void balance_brackets(const std::string& pairs, std::string& text) {
  std::string closers;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::size_t rank = std::min(pairs.find(text[index]), pairs.size() - 1);
    if (closers.empty() || (rank % 2 == 0 && closers.size() < text.size() - index)) {
      text[index] = pairs[rank - rank % 2];
      closers += pairs[rank - rank % 2 + 1];
    } else {
      text[index] = closers.back();
      closers.pop_back();
    }
  }
}

/// Whether each bracket opens. Every balanced sequence is equally likely, by the cycle lemma.
std::vector<char> uniform_openings(gen::Random& random, std::size_t length) {
  std::vector<char> opens(length + 1, 0);
  std::fill_n(opens.begin(), length / 2, 1);
  random.shuffle(opens);
  std::ptrdiff_t depth = 0;
  std::ptrdiff_t lowest = 0;
  auto start = opens.begin();
  for (auto bracket = opens.begin(); bracket != opens.end(); ++bracket) {
    depth += *bracket != 0 ? 1 : -1;
    if (depth >= lowest) continue;
    lowest = depth;
    start = bracket + 1;
  }
  std::rotate(opens.begin(), start, opens.end());
  opens.pop_back();
  return opens;
}

/// Whether each bracket opens, where each node of the tree but its root is a pair of brackets.
std::vector<char> openings_of_tree(const gen::Parents& parents) {
  std::vector<std::size_t> widths(parents.size(), 2);
  for (std::size_t node = parents.size(); --node > 0;) widths[parents[node]] += widths[node];
  std::vector<char> opens(widths[0] - 2, 0);
  std::vector<std::size_t> next_inside(parents.size(), 0);
  for (std::size_t node = 1; node < parents.size(); ++node) {
    std::size_t& place = next_inside[parents[node]];
    opens[place] = 1;
    next_inside[node] = place + 1;
    place += widths[node];
  }
  return opens;
}

}  // namespace

std::vector<std::string> matching_text_shapes() {
  return {"first_letter", "last_letter",   "odd_start",   "odd_middle",   "odd_end",
          "two_letters",  "three_letters", "alternating", "short_period", "thue_morse",
          "runs",         "sorted",        "all_letters"};
}

std::optional<std::string> matching_text(gen::Random& random, std::size_t length,
                                         const std::string& alphabet, const std::string& shape,
                                         std::uint64_t salt) {
  const std::string two = alphabet.substr(0, 2);
  if (shape == "first_letter") return std::string(length, alphabet.front());
  if (shape == "last_letter") return std::string(length, alphabet.back());
  if (shape == "two_letters") return gen::random_string(random, length, two);
  if (shape == "three_letters") return gen::random_string(random, length, alphabet.substr(0, 3));
  if (shape == "alternating") return gen::periodic_string(length, two);
  if (shape == "all_letters") return gen::periodic_string(length, alphabet);
  if (shape == "odd_start" || shape == "odd_middle" || shape == "odd_end") {
    std::string text(length, two.front());
    const std::size_t place = shape == "odd_start" ? 0
                              : shape == "odd_end" ? length - 1
                                                   : length / 2;
    if (length > 0) text[place] = two.back();
    return text;
  }
  if (shape == "short_period") {
    gen::Random fixed(salt);
    const std::size_t period = 3 + fixed.below(5);
    return gen::periodic_string(length, gen::random_string(fixed, period, two));
  }
  if (shape == "thue_morse") {
    return random.chance(1, 2) ? gen::thue_morse_string(length, two.front(), two.back())
                               : gen::thue_morse_string(length, two.back(), two.front());
  }
  if (shape == "sorted") {
    std::string text = gen::random_string(random, length, alphabet);
    std::ranges::sort(text);
    return text;
  }
  if (shape != "runs") return std::nullopt;
  std::string text;
  while (text.size() < length) {
    const auto run = random.skewed(1, static_cast<std::int64_t>(length - text.size() + 1) / 2);
    text.append(run, random.pick(alphabet));
  }
  return text;
}

std::vector<std::string> bracket_shapes() {
  return {"uniform", "nested", "flat", "deep", "binary", "broom"};
}

std::string bracket_text(gen::Random& random, std::size_t length, const std::string& pairs,
                         std::string shape) {
  if (shape.empty()) shape = random.chance(1, 2) ? "uniform" : random.pick(bracket_shapes());
  const std::string tree = shape == "nested" ? "path" : shape == "flat" ? "star" : shape;
  const std::vector<char> opens =
      shape == "uniform"
          ? uniform_openings(random, length)
          : openings_of_tree(make_parents(random, static_cast<int>(length / 2) + 1, tree));
  const std::size_t kinds = random.chance(1, 4) ? 1 : pairs.size() / 2;
  std::string text;
  for (const char is_open : opens) text += pairs[is_open != 0 ? 2 * random.below(kinds) : 1];
  balance_brackets(pairs, text);
  return text;
}

void mend_text(const Variable& variable, std::string& text) {
  if (!variable.brackets.empty()) balance_brackets(variable.brackets, text);
  const std::string& endings = variable.last.symbols;
  if (text.empty() || endings.empty() || variable.last.has(text.back())) return;
  // The choice follows from the text, so that all endings occur and no random number is spent.
  const std::size_t start = gen::seed_of(text) % endings.size();
  for (std::size_t step = 0; step < endings.size(); ++step) {
    text.back() = endings[(start + step) % endings.size()];
    if (text.size() > 1 || variable.first.has(text.back())) return;
  }
}

}  // namespace gavel::spec
