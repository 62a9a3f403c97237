#pragma once

#include <optional>
#include <string>

#include "generators/random.hpp"
#include "generators/spec/check/document.hpp"

namespace gavel::spec {

enum class Style { Uniform, Small, Large, Skewed, Extremes, Few, Same };

/// How one variable's values are drawn throughout one test case. Uniform values alone would hardly
/// ever be equal, small enough to matter against a size, or at a bound.
struct Distribution {
  Style style = Style::Uniform;
  Int spread = 1;          ///< How far small values lie from zero, and large ones from the bound.
  Int step = 1;            ///< The units between two small values.
  std::uint64_t salt = 0;  ///< Picks the few values, and the shape of strings.
};

std::optional<Style> style_named(const std::string& shape);

/// `scale` is the largest size in the test case. With `small_values`, the style is `Small`.
Distribution draw_distribution(gen::Random& random, const Variable& variable, Int scale,
                               bool small_values);

// These need an interval that is not empty.
Int draw_uniform(gen::Random& random, const Interval& interval);
/// Each order of magnitude of the distance from `interval.least` is equally likely.
Int draw_skewed(gen::Random& random, const Interval& interval);
Int draw_units(gen::Random& random, const Distribution& distribution, const Interval& interval);

/// The nearest units in the interval that have the variable's traits.
std::optional<Int> snap(const Variable& variable, const Interval& interval, Int units);

/// A string or a run of digits. Without a `shape`, the distribution picks one. `case_salt` is the
/// same for all texts of a test case.
Value draw_text(gen::Random& random, const Variable& variable, Int length,
                const Distribution& distribution, std::string shape, std::uint64_t case_salt);

}  // namespace gavel::spec
