#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/coverage/behaviour.hpp"
#include "judge/search/deadline.hpp"

namespace gavel {

/// An input of up to this size is small: it costs next to nothing to keep, to edit and to judge.
inline constexpr Bytes kSmallInputBytes = 16 * kKiB;

/// One input, with what the traced programs did on it.
struct Observation {
  Test test;  ///< Its answer is the first program's output. No validator need have seen it.
  SizeClass size = SizeClass::Tiny;
  Duration cpu{};  ///< The first program's, with tracing.
  std::string answer_kind;
  Behaviour behaviour;
  /// The first program that failed or gave another answer. There is no behaviour then.
  std::optional<std::size_t> failed_program;
  /// An input of many cases counts as large, however short: the search packs small ones itself.
  bool has_many_cases = false;

  bool is_small() const { return !has_many_cases && test.input->size() <= kSmallInputBytes; }
};

using ObservationPtr = std::shared_ptr<const Observation>;

/// Runs traced programs on inputs. Safe to share between threads.
class Observer {
 public:
  /// The first program gives the answers, and it alone runs on large inputs. The grader and the
  /// programs must outlive the observer.
  Observer(const Grader& grader, std::vector<const TracedProgram*> programs, Duration cpu_limit,
           std::size_t values_at_full_size);

  /// Leaves out the inputs that there is no time for, and those whose answer breaks the promise of
  /// input.yaml. Many inputs at once are cheaper, since the sandbox keeps one program loaded.
  std::vector<ObservationPtr> observe(const std::vector<Test>& tests, Deadline deadline) const;

 private:
  ObservationPtr describe(Test test, const std::vector<Trace>& traces) const;
  bool agrees(const Test& answered, const Trace& trace) const;
  AnswerTraits traits_of(const Test& answered) const;

  const Grader& grader_;
  std::vector<const TracedProgram*> programs_;
  Duration cpu_limit_;
  std::size_t values_at_full_size_;
  std::string reference_source_;  ///< In lower case.
};

}  // namespace gavel
