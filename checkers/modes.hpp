#pragma once

#include "checkers/compare.hpp"
#include "checkers/window.hpp"

namespace gavel::check {

/// `compare`, through windows of the caller's choice.
std::optional<Difference> compare_windows(Window& answer, Window& output, const Options& options);

/// For `Tokens`, `Lines` and `Exact`.
std::optional<Difference> compare_in_order(Window& answer, Window& output, const Options& options);
std::optional<Difference> compare_any_order(Window& answer, Window& output, bool case_sensitive);

}  // namespace gavel::check
