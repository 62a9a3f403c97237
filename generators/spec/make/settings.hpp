#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"
#include "generators/spec/request.hpp"

namespace gavel::spec {

enum class Aim { Free, Min, Max };

/// What a request says about one variable, grid, graph or count of cells.
struct Setting {
  Aim aim = Aim::Free;
  std::optional<Range> range;
  std::string shape;

  /// Whether it says anything about the value, or a text's length.
  bool steers() const { return aim != Aim::Free || range; }
  /// The part of `allowed` that the range leaves.
  Interval narrow(const Interval& allowed, const Values& values, int decimals = 0) const {
    return range ? allowed.within(range->interval(values, decimals)) : allowed;
  }
};

/// A request, checked against its spec.
struct Settings {
  int group = kNoGroup;
  std::vector<Setting> variables;
  /// By the name of a grid or a graph, or by the symbols of a count of cells.
  std::map<std::string, Setting> others;
  Setting all_sizes;
  Setting all_values;

  const Setting& of(const std::string& name) const;
};

/// Throws SpecError.
Settings read_settings(const Spec& spec, const Request& request);

/// A name that settings may use.
struct Subject {
  std::string name;
  std::vector<std::string> shapes;
  bool has_range = true;  ///< It takes min, max or a range.
  int variable = -1;
  /// How many of `shapes` are basic ones. The others aim at particular mistakes, and give way to a
  /// variable of the same name.
  std::size_t basic_shapes = SIZE_MAX;
};

std::vector<Subject> subjects_of(const Spec& spec);

/// Roughly how many values and cells the items come to, when each size that the settings leave
/// free is as near to `cap` as it may be. Leaves the values that it assumed in `values`.
Int weigh(const Spec& spec, const Settings& settings, const std::vector<Item>& items, Int cap,
          Values& values);

}  // namespace gavel::spec
