#pragma once

#include <string>
#include <vector>

#include "generators/spec/candidates.hpp"
#include "judge/testdata/plan/candidate_pool.hpp"

namespace gavel {

struct NamedCandidate {
  std::string name;
  Candidate* candidate = nullptr;
};

struct NamedInputs {
  std::vector<NamedCandidate> made;  ///< In the order asked for.
  std::vector<std::string> left_out;
  std::string first_refusal;  ///< Of the first that was left out.
};

/// Makes up to `most` of these inputs, the first ones if it can. One that is refused is drawn
/// again, and then with freer values.
NamedInputs add_named_inputs(CandidatePool& pool, const std::vector<spec::NamedRequest>& requests,
                             std::size_t most);

/// Adds large candidates: combinations of shapes, and the shapes of those smaller candidates whose
/// answers are rare or extreme. Returns them.
std::vector<Candidate*> add_large_inputs(CandidatePool& pool, const spec::Candidates& requests,
                                         std::size_t count);

}  // namespace gavel
