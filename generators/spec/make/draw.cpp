#include "generators/spec/make/draw.hpp"

#include <array>

#include "generators/spec/make/text_shapes.hpp"
#include "generators/strings.hpp"

namespace gavel::spec {
namespace {

/// The style that `roll` falls on, given each one's share of a hundred.
Style style_at(std::uint64_t roll, const std::array<std::uint64_t, 7>& shares) {
  int style = 0;
  while (roll >= shares[style]) roll -= shares[style++];
  return static_cast<Style>(style);
}

Int draw_small(gen::Random& random, const Distribution& distribution, const Interval& interval) {
  // The round number of the interval that is nearest to zero.
  const Int nearest = interval.nearest(0);
  const Int rounded =
      (magnitude(nearest) + distribution.step - 1) / distribution.step * distribution.step;
  const Int origin = interval.nearest(nearest < 0 ? -rounded : rounded);
  const Interval steps = Interval{-distribution.spread, distribution.spread}.within(
      {(interval.least - origin) / distribution.step,
       (interval.most - origin) / distribution.step});
  if (steps.least == steps.most) return draw_uniform(random, interval);
  return origin + draw_uniform(random, steps) * distribution.step;
}

Int draw_any_magnitude(gen::Random& random, const Interval& interval) {
  const Int origin = interval.nearest(0);
  if (origin == interval.most || (origin > interval.least && random.chance(1, 2))) {
    return origin - draw_skewed(random, {0, origin - interval.least});
  }
  return draw_skewed(random, {origin, interval.most});
}

std::string shaped_string(gen::Random& random, std::size_t length, const std::string& alphabet,
                          const Distribution& distribution, const std::string& shape) {
  gen::Random fixed(distribution.salt);
  std::string few = alphabet;
  if (distribution.style != Style::Small) fixed.shuffle(few);
  few.resize(std::min<std::size_t>(few.size(), 2 + fixed.below(2)));
  if (shape == "few") return gen::random_string(random, length, few);
  if (shape == "same") return gen::periodic_string(length, few.substr(0, 1));
  if (shape == "palindrome") return gen::palindrome(random, length, few);
  if (shape == "fibonacci") return gen::fibonacci_string(length, few.front(), few.back());
  if (shape != "periodic") return gen::random_string(random, length, alphabet);
  const auto period = static_cast<std::size_t>(draw_skewed(random, {2, 2 + length / 4}));
  return gen::periodic_string(length, gen::random_string(random, period, few));
}

}  // namespace

std::optional<Style> style_named(const std::string& shape) {
  constexpr std::array kNames = {"uniform", "small", "large", "skewed", "extremes", "few", "same"};
  if (shape == "sorted" || shape == "reversed") return Style::Uniform;
  const auto* name = std::find(kNames.begin(), kNames.end(), shape);
  if (name == kNames.end()) return std::nullopt;
  return static_cast<Style>(name - kNames.begin());
}

Distribution draw_distribution(gen::Random& random, const Variable& variable, Int scale,
                               bool small_values) {
  Distribution distribution;
  const std::uint64_t roll = random.below(100);
  distribution.style = scale <= 12 ? style_at(roll, {15, 45, 6, 10, 17, 5, 2})
                                   : style_at(roll, {36, 25, 7, 15, 10, 5, 2});
  if (small_values) distribution.style = Style::Small;
  if (variable.kind == Variable::Kind::Word && distribution.style == Style::Small) {
    distribution.style = Style::Uniform;
  }
  const std::array<Int, 7> spreads = {2, 9, scale, 2 * scale, 3 * scale, 5 * scale, scale * scale};
  distribution.spread = std::max<Int>(1, random.pick(spreads));
  if (variable.decimals > 0) {
    const auto kept_decimals = static_cast<int>(random.below(std::min(variable.decimals, 2) + 1));
    distribution.step = power_of_ten(variable.decimals - kept_decimals);
  }
  distribution.salt = random.next();
  return distribution;
}

Int draw_uniform(gen::Random& random, const Interval& interval) {
  const Int count = interval.most - interval.least + 1;
  if (count <= UINT64_MAX) return interval.least + random.below(static_cast<std::uint64_t>(count));
  __uint128_t bits = random.next();
  bits = bits << 64 | random.next();
  return interval.least + static_cast<Int>(bits % count);
}

Int draw_skewed(gen::Random& random, const Interval& interval) {
  const Int span = interval.most - interval.least;
  int width = 0;
  while (span >> width != 0) ++width;
  const std::uint64_t bits = random.below(width + 1);
  if (bits == 0) return interval.least;
  const Int first = Int{1} << (bits - 1);
  return interval.least + draw_uniform(random, {first, std::min(span, 2 * first - 1)});
}

Int draw_units(gen::Random& random, const Distribution& distribution, const Interval& interval) {
  switch (distribution.style) {
    case Style::Uniform:
      return draw_uniform(random, interval);
    case Style::Small:
      return draw_small(random, distribution, interval);
    case Style::Skewed:
      return draw_any_magnitude(random, interval);
    case Style::Large:
      return draw_uniform(random, interval.within({interval.most - distribution.spread, kEndless}));
    case Style::Extremes: {
      const auto [least, most] = interval;
      const std::array<Int, 8> ends = {least, least, most, most, most, least + 1, most - 1, 0};
      return interval.nearest(random.pick(ends));
    }
    default: {
      gen::Random fixed(distribution.salt +
                        (distribution.style == Style::Few ? random.below(3) : 0));
      return draw_uniform(fixed, interval);
    }
  }
}

std::optional<Int> snap(const Variable& variable, const Interval& interval, Int units) {
  units = interval.nearest(units);
  // No gap between primes below 2^64 is this long.
  constexpr int kFurthest = 2000;
  for (int distance = 0; distance < kFurthest; ++distance) {
    if (!interval.contains(units + distance) && !interval.contains(units - distance)) break;
    for (const Int near : {units + distance, units - distance}) {
      if (interval.contains(near) && variable.has_traits(near)) return near;
    }
  }
  return std::nullopt;
}

Value draw_text(gen::Random& random, const Variable& variable, Int length,
                const Distribution& distribution, std::string shape, std::uint64_t case_salt) {
  const auto size = static_cast<std::size_t>(length);
  if (!variable.brackets.empty() &&
      (shape.empty() || std::ranges::count(bracket_shapes(), shape) > 0)) {
    return {length, bracket_text(random, size, variable.brackets, std::move(shape))};
  }
  if (shape.empty()) {
    constexpr std::array kShapes = {"uniform", "uniform",  "uniform",    "few",       "few",
                                    "few",     "periodic", "palindrome", "fibonacci", "same"};
    shape = kShapes[distribution.salt % kShapes.size()];
  }
  const std::string& letters = variable.alphabet.symbols;
  std::optional<std::string> matching = matching_text(random, size, letters, shape, case_salt);
  std::string text =
      matching ? std::move(*matching) : shaped_string(random, size, letters, distribution, shape);
  if (size > 0 && !variable.first.has(text[0])) text[0] = random.pick(variable.first.symbols);
  mend_text(variable, text);
  if (variable.kind == Variable::Kind::Digits) {
    if (size > 1 && text[0] == '0') text[0] = static_cast<char>(random.between('1', '9'));
    if (variable.may_be_negative && text != "0" && random.chance(1, 2)) text.insert(0, "-");
  }
  return {length, std::move(text)};
}

}  // namespace gavel::spec
