#pragma once

#include <string>
#include <vector>

#include "generators/spec/infer.hpp"
#include "generators/spec/infer/layout.hpp"
#include "generators/spec/infer/observations.hpp"

namespace gavel::spec::inference {

/// A layout that fits all tests, and what they hold along it.
struct Fit {
  Layout layout;
  Observations observations;
  /// If the layout is vague only because of a few tests: a clause that names one of them.
  std::string odd_test;
};

/// Finds the best layout for a sample of small tests, and reads all tests along it. A test that
/// does not fit joins the sample, and the search starts again. The inputs must be sorted by size
/// and outlive the result. Throws NothingFits.
Fit fit_layout(const std::vector<KnownInput>& inputs);

}  // namespace gavel::spec::inference
