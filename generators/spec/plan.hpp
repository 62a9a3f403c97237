#pragma once

#include <string>
#include <vector>

#include "generators/spec/request.hpp"
#include "generators/spec/spec.hpp"

namespace gavel::spec {

struct NamedRequest {
  std::string name;  ///< Unique in its list, and fit for a file name: "max-W", "small-3".
  Request request;   ///< Its seed comes from its name alone.
};

/// Tests that touch the bounds: the smallest input, the largest, and each variable at each end.
std::vector<NamedRequest> boundary_tests(const Spec& spec, const std::string& group = {});

/// The default plan as far as the spec alone decides it, roughly from small to large: the boundary
/// tests, random ones of rising size, and every basic shape at full size. A `tests.lock` of version
/// 1 holds these tests, so they never change. candidates.hpp has what today's plans choose from.
std::vector<NamedRequest> default_plan(const Spec& spec, const std::string& group = {});

/// A key of `Request::settings`, with values that are worth trying.
struct Knob {
  std::string name;
  std::vector<std::string> choices;
};

/// What a search over requests can vary.
std::vector<Knob> knobs(const Spec& spec);

}  // namespace gavel::spec
