#include "generators/spec/infer/rounding.hpp"

namespace gavel::spec::inference {
namespace {

/// The unit of the last of that many significant digits of a number that is not negative.
Int unit_for(Int value, int digits) {
  Int unit = 1;
  while (value / unit >= power_of_ten(digits)) unit *= 10;
  return unit;
}

Int toward_zero(Int value) { return value - value % unit_for(magnitude(value), 1); }

Int away_from_zero(Int value, int digits) {
  const Int unit = unit_for(magnitude(value), digits);
  const Int size = (magnitude(value) + unit - 1) / unit * unit;
  return value < 0 ? -size : size;
}

Int next_round_number(Int value) {
  if (value <= 0) return value < -20 ? toward_zero(value) : value;
  const Int coarse = away_from_zero(value, 1);
  Int rounded = 20 * (coarse - value) <= coarse ? coarse : away_from_zero(value, 2);
  for (const int bits : {8, 15, 16, 31, 32, 63}) {
    if (value <= Int{1} << bits) rounded = std::min(rounded, std::max(value, (Int{1} << bits) - 1));
  }
  return rounded;
}

}  // namespace

Interval rounded_outwards(const Interval& seen) {
  return {-next_round_number(-seen.least), next_round_number(seen.most)};
}

Interval rounded_inwards(const Interval& seen) {
  return {seen.least > 0 ? away_from_zero(seen.least, 1) : toward_zero(seen.least),
          seen.most > 0 ? toward_zero(seen.most) : away_from_zero(seen.most, 1)};
}

}  // namespace gavel::spec::inference
