#include "generators/spec/make/number_shapes.hpp"

#include <array>

#include "generators/spec/make/draw.hpp"

namespace gavel::spec {
namespace {

Int span_of(const NumberContext& context) { return context.interval.most - context.interval.least; }

/// The number at the same place of the interval for every variable of the test case.
Int shared_number(const NumberContext& context, Int which) {
  gen::Random fixed(context.salt + static_cast<std::uint64_t>(which));
  return draw_uniform(fixed, context.interval);
}

/// One of `count` equally spaced numbers that span the interval.
Int spaced(const NumberContext& context, Int index, Int count) {
  const Int gaps = std::max<Int>(count - 1, 1);
  const Int step = span_of(context) / gaps;
  return context.interval.least + (step > 0 ? index * step : index * span_of(context) / gaps);
}

Int square_root(Int value) {
  Int root = 0;
  for (Int bit = Int{1} << 62; bit > 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= value) root += bit;
  }
  return root;
}

/// The largest whole number of the interval, held within 1..10^18.
Int whole_limit(const NumberContext& context) {
  return std::clamp<Int>(context.interval.most / context.one, 1, power_of_ten(18));
}

Int prime_up_to(Int limit) {
  while (limit > 2 && !is_prime(limit)) --limit;
  return limit;
}

Int lowest_part(const NumberContext& context) {
  return context.interval.least + draw_uniform(context.random, {0, span_of(context) / 16});
}

Int highest_part(const NumberContext& context) {
  return context.interval.most - draw_uniform(context.random, {0, span_of(context) / 16});
}

Int middle_part(const NumberContext& context) {
  const Int reach = context.position.count > 1 ? span_of(context) / 32 : 0;
  return context.interval.least + span_of(context) / 2 +
         draw_uniform(context.random, {-reach, reach});
}

Int near_zero(const NumberContext& context) {
  const Int origin = context.interval.nearest(0);
  const Int below = origin > context.interval.least ? 1 : 0;
  const Int above = origin < context.interval.most ? 1 : 0;
  return origin + context.one * draw_uniform(context.random, {-below, above});
}

Int pooled(const NumberContext& context) {
  gen::Random fixed(context.salt);
  const Int size = 2 + draw_skewed(fixed, {0, context.position.count / 2});
  return shared_number(context, 1 + draw_uniform(context.random, {0, size - 1}));
}

Int rising(const NumberContext& context) {
  return spaced(context, context.position.index, context.position.count);
}

Int falling(const NumberContext& context) {
  const auto [index, count] = context.position;
  return spaced(context, count - 1 - index, count);
}

Int consecutive(const NumberContext& context) {
  const Int first = context.interval.nearest(context.one);
  const Int room = (context.interval.most - first) / context.one + 1;
  return first + context.position.index % room * context.one;
}

Int zigzag(const NumberContext& context) {
  const auto [index, count] = context.position;
  return spaced(context, index % 2 == 0 ? index / 2 : count - 1 - index / 2, count);
}

Int peak(const NumberContext& context) {
  const auto [index, count] = context.position;
  return spaced(context, std::min(2 * index, 2 * (count - index) - 1), count);
}

Int valley(const NumberContext& context) {
  return context.interval.most - (peak(context) - context.interval.least);
}

Int runs(const NumberContext& context) {
  const Int length = square_root(context.position.count) + 1;
  return shared_number(context, context.position.index / length);
}

Int almost_same(const NumberContext& context) {
  const auto [index, count] = context.position;
  const std::array<Int, 3> places = {0, count / 2, count - 1};
  return shared_number(context, index == places[context.salt % places.size()] ? 1 : 0);
}

/// Beside a rising or consecutive coordinate, these give points in convex position.
Int parabola(const NumberContext& context) {
  const auto [index, count] = context.position;
  const Int offset = index - count / 2;
  const Int step = std::max<Int>(1, span_of(context) / (count * count / 4 + 1));
  return context.interval.least + offset * offset * step % (span_of(context) + 1);
}

Int doubling(const NumberContext& context) {
  Int doublings = 1;
  while (whole_limit(context) >> doublings > 0) ++doublings;
  return (Int{1} << (context.position.index % doublings)) * context.one;
}

/// A long list draws from the 64 largest primes, since finding each takes long.
Int large_prime(const NumberContext& context) {
  thread_local std::pair<Int, std::vector<Int>> largest;
  const Int limit = whole_limit(context);
  if (largest.first != limit) largest = {limit, {prime_up_to(limit)}};
  std::vector<Int>& primes = largest.second;
  const std::size_t rank = context.position.count > 1 ? context.random.below(64) : 0;
  while (primes.size() <= rank) primes.push_back(prime_up_to(std::max<Int>(primes.back() - 1, 2)));
  return primes[rank] * context.one;
}

/// The square of a prime, or the product of two that are close: the worst for trial division.
Int two_primes(const NumberContext& context) {
  const Int root = square_root(whole_limit(context));
  const Int first = prime_up_to(root - draw_skewed(context.random, {0, root / 16}));
  return first * (context.random.chance(1, 2) ? first : prime_up_to(first - 1)) * context.one;
}

/// A product of small primes with falling exponents, which has very many divisors.
Int many_divisors(const NumberContext& context) {
  constexpr std::array kFactors = {2, 3,  2,  5, 2,  3, 7,  2, 11, 13, 3,  5,
                                   2, 17, 19, 2, 23, 7, 29, 3, 31, 2,  37, 41};
  const Int limit = whole_limit(context);
  Int product = 1;
  for (const int factor : kFactors) {
    const bool skipped = context.position.count > 1 && context.random.chance(1, 8);
    if (!skipped && product * factor <= limit) product *= factor;
  }
  return product * context.one;
}

/// A power of two or of ten, or a square, or a neighbour of one.
Int near_power(const NumberContext& context) {
  const Int limit = whole_limit(context);
  const std::uint64_t kind = context.random.below(4);
  const Int below = context.random.chance(1, 2) ? limit : draw_skewed(context.random, {1, limit});
  const Int base = kind == 0 ? 10 : 2;
  Int power = 1;
  while (power * base <= below) power *= base;
  if (kind == 1) power = square_root(below) * square_root(below);
  return (power + draw_uniform(context.random, {-1, 1})) * context.one;
}

/// Keys that share one bucket of libstdc++'s unordered containers. The first keys make the table
/// grow to that many buckets, and the rest are multiples of the number.
Int colliding_in_cpp(const NumberContext& context) {
  constexpr std::array<Int, 8> kBuckets = {2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061};
  const auto [index, count] = context.position;
  const Int limit = whole_limit(context);
  const auto chain_in = [&](Int buckets) { return std::min(limit / buckets, buckets / 2); };
  const Int buckets = *std::ranges::max_element(
      kBuckets, {}, [&](Int size) { return chain_in(size) * (context.position.count - size / 2); });
  const Int chain = chain_in(buckets);
  if (chain < 2 || count <= buckets / 2) return draw_uniform(context.random, context.interval);
  if (index < buckets / 2) return (index + 1) * context.one;
  return buckets * (1 + (index - buckets / 2) % chain) * context.one;
}

/// Keys that fill the slots which CPython's dict probes for the key 1, and then that key again and
/// again. After slot i, the dict probes slot 5i + 1 for so small a key.
Int colliding_in_python(const NumberContext& context) {
  const auto [index, count] = context.position;
  Int slots = 8;
  while (2 * slots / 3 < count / 2 && 2 * slots < whole_limit(context)) slots *= 2;
  if (index == 0) return (slots + 1) * context.one;
  if (index >= std::min(count / 2, 2 * slots / 3 - 2)) return context.one;
  // The slot after n probes is (5^(n+1) - 1) / 4.
  Int power = 1;
  for (Int base = 5, rest = index + 1; rest > 0; rest /= 2, base = base * base % (4 * slots)) {
    if (rest % 2 == 1) power = power * base % (4 * slots);
  }
  return (power - 1) / 4 * context.one;
}

}  // namespace

const std::vector<NumberShape>& number_shapes() {
  static const std::vector<NumberShape> shapes = {{"low", lowest_part},
                                                  {"high", highest_part},
                                                  {"middle", middle_part},
                                                  {"tiny", near_zero},
                                                  {"pool", pooled},
                                                  {"primes", large_prime},
                                                  {"two_primes", two_primes},
                                                  {"many_divisors", many_divisors},
                                                  {"powers", near_power},
                                                  {"rising", rising, true},
                                                  {"falling", falling, true},
                                                  {"consecutive", consecutive, true},
                                                  {"zigzag", zigzag, true},
                                                  {"peak", peak, true},
                                                  {"valley", valley, true},
                                                  {"runs", runs, true},
                                                  {"almost_same", almost_same, true},
                                                  {"parabola", parabola, true},
                                                  {"doubling", doubling, true},
                                                  {"colliding_cpp", colliding_in_cpp, true},
                                                  {"colliding_python", colliding_in_python, true}};
  return shapes;
}

const NumberShape* find_number_shape(const std::string& name) {
  const auto found = std::ranges::find(number_shapes(), name, &NumberShape::name);
  return found == number_shapes().end() ? nullptr : &*found;
}

}  // namespace gavel::spec
