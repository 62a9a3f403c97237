#pragma once

#include <string>

#include "generators/spec/request.hpp"
#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// Raise this whenever a change makes some spec and request give other bytes, or a plan give other
/// requests.
inline constexpr int kGeneratorRevision = 1;

/// The fault of a request whose input would pass the limit on size.
class TooLarge : public SpecError {
  using SpecError::SpecError;
};

/// Makes an input that is valid for the spec and the request's group. Throws SpecError if the
/// request is faulty or a condition cannot be met; the error names the condition. The input may
/// exceed `Request::size` where the spec's lower bounds and conditions need that.
std::string generate(const Spec& spec, const Request& request);

/// Like `generate`, and with the same bytes, but it soon gives up on a request that is hard to
/// meet. It is for callers that have many other requests to try.
std::string generate_briefly(const Spec& spec, const Request& request);

/// Throws SpecError if the request names an unknown group, variable or shape, or values that the
/// spec rules out. Generates nothing.
void check_request(const Spec& spec, const Request& request);

}  // namespace gavel::spec
