#pragma once

#include <functional>
#include <map>

#include "judge/running/jury.hpp"

namespace gavel {

/// A verdict with its score: of a test, a group or a submission.
struct Mark {
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::string fault;          ///< Why it is JE.
  double spacing_credit = 0;  ///< Of a test, as in `TestResult`.
};

/// The rules that turn tests' results into a submission's. It runs nothing itself.
class Scoring {
 public:
  explicit Scoring(const Problem& problem);

  /// Sets a test's score from the checker's award, or makes it JE if that award is impossible.
  void score_test(const Test& test, const Award& award, TestResult& result) const;

  struct Sources {
    /// The result of a test by its index. Asked in rising order, and only for tests that matter.
    std::function<const TestResult&(std::size_t)> test;
    /// The problem's own grader.
    std::function<Mark(const Group&, const std::vector<Mark>&)> custom_grader;
  };
  /// Sets the verdict, the score, the groups and, for JE, the message.
  void evaluate(const Sources& sources, Result& result) const;

 private:
  struct Member {
    bool is_group;
    std::size_t index;
  };
  struct Node {
    const Group& group;
    std::vector<Member> members;
    std::size_t own_tests = 0;
  };
  class Evaluation;

  /// Absent if unbounded.
  static std::optional<double> worth_of(const Test& test, const Node& node);

  const Problem& problem_;
  std::vector<Node> nodes_;  ///< As `Problem::groups`.
  std::map<std::string, std::size_t> node_by_name_;
};

/// The default grader of the legacy format. Flags that it does not know are ignored.
Mark default_grade(const std::vector<std::string>& flags, const std::vector<Mark>& members);

}  // namespace gavel
