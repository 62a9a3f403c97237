#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generators/spec/request.hpp"

// The ways in which the inputs of an input.yaml can be made larger or harder.
namespace gavel {

using InputSettings = decltype(spec::Request::settings);

/// Variables that grow together, in proportion to their largest values.
struct GrowthAxis {
  struct Member {
    int variable = -1;
    std::int64_t largest = 0;
  };

  std::vector<Member> members;  ///< The largest first. Its value is the axis's size.
  bool is_size = true;          ///< False for a number that does not make the input longer.

  std::int64_t largest() const { return members.front().largest; }
};

struct InputShape {
  InputSettings settings;
  std::string name;  ///< "sorted input".
};

/// Settings for the input that is likely to take longest: every size at its largest.
InputSettings largest_sizes(const spec::Spec& spec);

/// The axes of a spec, given an input that was made with `largest_sizes`. The sizes come first.
std::vector<GrowthAxis> growth_axes(const spec::Spec& spec, const std::string& group,
                                    std::string_view largest_input);

/// Random values, and then the shapes that commonly make a solution slow.
std::vector<InputShape> common_shapes();
/// The common shapes, and then those of this spec's strings, trees, graphs and grids.
std::vector<InputShape> input_shapes(const spec::Spec& spec);

/// `largest_sizes`, but in this shape and with the axis at `size`.
InputSettings settings_at(const spec::Spec& spec, const GrowthAxis& axis, const InputShape& shape,
                          std::int64_t size);

/// "n", or "len(s)" for a string.
std::string name_of(const spec::Spec& spec, const GrowthAxis::Member& member);

}  // namespace gavel
