#include "generators/spec/make/text_shapes.hpp"

#include "generators/strings.hpp"

namespace gavel::spec {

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

}  // namespace gavel::spec
