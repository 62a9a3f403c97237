#pragma once

#include <memory>
#include <optional>
#include <string>

#include "judge/model/input_fault.hpp"
#include "judge/model/problem.hpp"
#include "judge/running/problem_type.hpp"

namespace gavel {

/// Makes and validates single tests of one problem, compiling each jury program when it is first
/// needed. It remembers no test. Safe to share between threads. A jury program that fails is a
/// UserError. The problem must outlive it.
class TestMaker {
 public:
  TestMaker(Toolchain& toolchain, const Problem& problem);
  ~TestMaker();

  /// Runs the test's recipe and sets `input`, and `answer` too if the generator wrote one.
  void make_input(Test& test);
  /// Checks `test.input` against input.yaml and then each validator program whose language is
  /// installed. `cpu` replaces the time that the problem allows each of those programs.
  std::optional<InputFault> validate(const Test& test, std::optional<Duration> cpu = {});
  /// The reference's output on `test.input`. Empty for an interactive or multi-pass problem, unless
  /// a checker follows the interactor: then it is what the interactor wrote for it.
  Blob make_answer(const Test& test);
  /// Runs the reference with this limit on CPU time. The problem must have plain outputs.
  ReferenceRun run_reference(const Test& test, Duration cpu);
  /// Where `test.answer` breaks the promise of input.yaml's `answer` section, if it does.
  std::optional<InputFault> check_promise(const Test& test) const;

  /// Cache keys that hold all that each of the three depends on.
  std::string input_key(const Test& test);
  std::string validation_key(const Test& test);
  std::string answer_key(const Test& test);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Spells out all of a recipe; empty for a file. `tests.lock` holds hashes of this text.
std::string recipe_text(const Recipe& recipe);

/// Chooses the tests of each default plan that `Problem::plan_notes` does not list. Then it
/// gives every test its input and answer, from the cache or made in parallel, and validates each
/// input that it made. Writes nothing into the problem's folder.
void make_tests(Toolchain& toolchain, Problem& problem, const Progress& progress = {});

}  // namespace gavel
