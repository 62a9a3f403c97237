#pragma once

#include <mutex>

#include "checkers/compare.hpp"
#include "judge/base/hash.hpp"
#include "judge/running/jury.hpp"

namespace gavel {

/// The built-in comparison as one problem has set it. Safe to share between threads. The problem
/// must outlive it.
class Comparison {
 public:
  /// Throws UserError if a test's arguments are unusable.
  explicit Comparison(const Problem& problem);

  /// Adds what the decisions depend on besides a test's own data and arguments.
  void add_to(Hash& hash) const;

  /// AC or WA. Throws UserError if the answer is not in UTF-8.
  Decision decide(const Test& test, const Blob& output) const;

  /// For `TestResult::accepted_by`. Absent for a long output, or if the lines may be in any order.
  std::optional<std::vector<std::string>> others_that_accept(const Test& test,
                                                             const Blob& output) const;

 private:
  check::Options options_for(const Test& test) const;
  std::optional<check::Difference> compare(const Test& test, const Blob& output,
                                           check::Options options) const;
  bool is_right_apart_from_spacing(const Test& test, const Blob& output,
                                   const check::Options& options) const;
  const check::AnswerWords& answer_words() const;

  const Problem& problem_;
  bool ignores_prompts_ = false;
  mutable std::once_flag words_are_read_;
  mutable check::AnswerWords answer_words_;
};

}  // namespace gavel
