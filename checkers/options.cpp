#include <charconv>
#include <cmath>

#include "checkers/compare.hpp"

namespace gavel::check {
namespace {

double parse_tolerance(const std::string& name, const std::string& text) {
  const char* begin = text.data() + (text.starts_with('+') ? 1 : 0);
  const char* end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value) || value < 0) {
    throw std::invalid_argument(name + " must be followed by a number that is not negative, such " +
                                "as 1e-6" + (text.empty() ? "" : ", not " + text));
  }
  return value;
}

void set_tolerance(std::optional<double>& tolerance, double value) {
  if (tolerance) {
    throw std::invalid_argument(
        "a tolerance is given twice: give float_tolerance once, or else float_absolute_tolerance "
        "and float_relative_tolerance at most once each");
  }
  tolerance = value;
}

void set_mode(Options& options, Mode mode) {
  if (options.mode != Mode::Tokens && options.mode != mode) {
    throw std::invalid_argument("give only one of lines, exact, any_order and prompts");
  }
  options.mode = mode;
}

void refuse_contradictions(const Options& options) {
  const bool tolerant = options.absolute_tolerance || options.relative_tolerance;
  if (options.mode == Mode::Exact && tolerant) {
    throw std::invalid_argument(
        "exact allows no tolerance: write case_sensitive space_change_sensitive instead");
  }
  if (options.mode == Mode::Prompts && options.space_change_sensitive) {
    throw std::invalid_argument("prompts cannot be combined with a check of the spacing");
  }
  if (options.mode == Mode::AnyOrder && (tolerant || options.space_change_sensitive)) {
    throw std::invalid_argument(
        "any_order can be combined only with case_sensitive: write a custom checker instead");
  }
}

}  // namespace

Options parse_options(const std::vector<std::string>& args) {
  Options options;
  for (std::size_t index = 0; index < args.size(); ++index) {
    const std::string& name = args[index];
    const auto take_tolerance = [&] {
      return parse_tolerance(name, ++index < args.size() ? args[index] : std::string());
    };
    if (name == "case_sensitive") {
      options.case_sensitive = true;
    } else if (name == "space_change_sensitive") {
      options.space_change_sensitive = true;
    } else if (name == "float_absolute_tolerance") {
      set_tolerance(options.absolute_tolerance, take_tolerance());
    } else if (name == "float_relative_tolerance") {
      set_tolerance(options.relative_tolerance, take_tolerance());
    } else if (name == "float_tolerance") {
      const double tolerance = take_tolerance();
      set_tolerance(options.absolute_tolerance, tolerance);
      set_tolerance(options.relative_tolerance, tolerance);
    } else if (name == "lines") {
      set_mode(options, Mode::Lines);
    } else if (name == "exact") {
      set_mode(options, Mode::Exact);
    } else if (name == "trim_lines") {
      set_mode(options, Mode::Exact);
      options.trims_lines = true;
    } else if (name == "any_order") {
      set_mode(options, Mode::AnyOrder);
    } else if (name == "prompts") {
      set_mode(options, Mode::Prompts);
    } else {
      throw std::invalid_argument(
          "unknown comparison argument \"" + name +
          "\": the known ones are case_sensitive, space_change_sensitive, float_tolerance E, "
          "float_absolute_tolerance E, float_relative_tolerance E, lines, exact, trim_lines, "
          "any_order and prompts");
    }
  }
  refuse_contradictions(options);
  return options;
}

}  // namespace gavel::check
