#pragma once

#include <string>
#include <utility>

#include "judge/base/blob_io.hpp"
#include "judge/grading/engine.hpp"
#include "judge/model/problem.hpp"

namespace gavel {

/// A problem that is ready to judge: each test has its input and answer, and the time limit is
/// fixed. Only `prepare_problem` and `load_manifest` make one.
class PreparedProblem {
 public:
  const Problem& problem() const { return problem_; }
  Duration time_limit() const { return *problem_.limits.time; }

  /// Sets the solution that answers new inputs. The tests keep their answers.
  void set_reference(Program reference) { problem_.reference = std::move(reference); }

 private:
  /// Throws HostError if the time limit, an input or an answer is missing.
  explicit PreparedProblem(Problem problem);

  friend PreparedProblem prepare_problem(Engine& engine, Problem problem, const Progress& progress);
  friend PreparedProblem load_manifest(const std::string& version, const BlobSource& fetch);

  Problem problem_;
};

/// Makes the problem's missing tests, and infers its time limit from the examples if it states
/// none. Throws UserError if the package is unusable.
[[nodiscard]] PreparedProblem prepare_problem(Engine& engine, Problem problem,
                                              const Progress& progress = {});

}  // namespace gavel
