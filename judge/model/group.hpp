#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gavel {

/// How a group's score follows from those of its tests and subgroups.
enum class Aggregation {
  PassFail,  ///< `max_score` if all are accepted, else 0.
  Sum,
  Min,
  Grader,   ///< As `LegacyGrading` says.
  Product,  ///< `max_score` times the product of the shares that its tests earn.
};

/// The rules of a legacy `testdata.yaml`, with inheritance resolved.
struct LegacyGrading {
  bool break_on_reject = true;
  bool custom = false;  ///< Graded by `Problem::grader`.
  std::vector<std::string> flags;
  double accept_score = 1;
  double reject_score = 0;
  /// Set only on the root group. A submission that is not accepted then scores nothing, whatever
  /// its groups earned.
  bool scores_only_accepted = false;
};

/// A node in the tree of test groups. Its members are the tests and groups that name it, in the
/// order of their first test in `Problem::tests`.
struct Group {
  std::string name;    ///< "secret/small"; empty for the root.
  std::string parent;  ///< Meaningless for the root.
  Aggregation aggregation = Aggregation::PassFail;
  std::optional<double> max_score;  ///< Absent when unbounded.
  /// Earlier groups that must be accepted in full, or else this one is not run and scores 0.
  std::vector<std::string> prerequisites;
  LegacyGrading legacy;
};

}  // namespace gavel
