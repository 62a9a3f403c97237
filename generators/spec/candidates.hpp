#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "generators/spec/plan.hpp"

namespace gavel::spec {

class Outline;

/// The requests that a default plan or a search chooses its inputs from. Some may not have an
/// input, since not all settings suit each other. The spec must outlive it. Safe to share between
/// threads.
class Candidates {
 public:
  /// Throws SpecError for an unknown group.
  explicit Candidates(const Spec& spec, std::string group = {});

  /// The boundary tests, within the limit on rounds that are compared in pairs.
  std::vector<NamedRequest> boundaries() const;
  /// The tests of full size that a setter would write for such an input, the most useful first.
  /// Where the largest input has many megabytes, the later ones are smaller.
  std::vector<NamedRequest> textbook_tests() const;
  /// Tests of full size that between them combine as many pairs of shapes as they can.
  std::vector<NamedRequest> combinations(std::size_t count) const;
  /// A request with random shapes, relations and sizes. `size` is as in `Request`; 0 gives full
  /// size.
  Request varied(std::uint64_t seed, std::int64_t size) const;

  /// Whether the input is a series of independent test cases.
  bool has_cases() const;
  /// The request with one test case, if the input has test cases.
  Request with_one_case(Request request) const;
  /// The request's shapes at full size.
  Request at_full_size(Request request) const;
  /// Roughly how many bytes an input of this size has; 0 means full size.
  std::int64_t bytes_at(std::int64_t size) const;
  /// Says which sizes stay below their bounds because their rounds are compared in pairs.
  std::vector<std::string> capped_sizes() const;

 private:
  std::string group_;
  std::shared_ptr<const Outline> outline_;
};

}  // namespace gavel::spec
