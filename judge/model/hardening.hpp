#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/result.hpp"

namespace gavel {

/// A program that ought to fail some test: a mutant, a wrong example or somebody's submission.
struct Suspect {
  enum class Kind { Mutant, Accepted, Wrong, Submission };
  enum class Fate {
    Killed,        ///< One of the problem's tests rejects it.
    Strengthened,  ///< Only a newly found input does: a hole in the tests.
    Survived,      ///< Nothing found rejects it.
  };

  Kind kind = Kind::Mutant;
  std::string program;  ///< For a mutant, the solution that it was made from.
  /// A mutant's one-line diff.
  std::size_t line = 0;
  std::string before;
  std::string after;
  bool must_fail = false;  ///< An example whose folder or rules say that it does not pass.

  Fate fate = Fate::Survived;
  std::string killer;            ///< The test, or the `NewTest`, that rejects it.
  std::size_t inputs_tried = 0;  ///< New inputs that it passed.
  std::optional<Counterexample> proof;
};

/// The input found on which one solution takes the most time or memory, compared with the most that
/// it takes on the problem's tests.
struct WorstCase {
  enum class Finding {
    None,
    LightTests,  ///< This input costs far more than any test does.
    NearLimit,   ///< An accepted solution comes near the limit, or passes it.
    UnderLimit,  ///< A solution that should be too slow stays under the limit even here.
  };

  std::string program;
  bool of_memory = false;
  Verdict verdict = Verdict::AC;
  Duration time{};
  Bytes memory = 0;
  Duration time_on_tests{};
  Bytes memory_on_tests = 0;
  std::string origin;  ///< How the input was made: "all_sizes: max, maze: open, 2 edits".
  Finding finding = Finding::None;
};

/// What a sanitizer found in an accepted solution.
struct UndefinedBehaviour {
  std::string program;
  std::string test;   ///< A test of the problem, or a `NewTest`.
  std::string cause;  ///< "main.cpp:12: index 5 of a vector of size 5".
};

/// An input that the problem's tests lack.
struct NewTest {
  /// From the least to the most important.
  enum class Reason {
    Variety,     ///< The solutions run through it in a new way.
    Heavier,     ///< Some loop runs more often, some value is larger or the stack is deeper.
    Comparison,  ///< A comparison comes out in a way that it does on no test.
    Code,        ///< It runs code that no test runs.
    Answer,      ///< No test of about its size has that kind of answer.
    WorstCase,   ///< It takes a solution far more time or memory than any test.
    Hole,        ///< It rejects a program that passes every test.
  };

  std::string name;
  std::string group;
  Blob input;
  Reason reason = Reason::Hole;
  fs::path file;  ///< Once it has been written.
};

/// What `gavel harden` found.
struct Hardening {
  std::string problem;
  std::uint64_t seed = 0;
  Duration elapsed{};
  Duration time_limit{};
  Bytes memory_limit = 0;

  std::vector<std::string> tests;  ///< The names of the problem's own tests.
  std::size_t inputs_searched = 0;
  /// The solutions that guided the search by coverage, and on how many of those inputs they ran.
  std::vector<std::string> traced;
  std::size_t inputs_traced = 0;
  std::size_t large_inputs_traced = 0;

  std::vector<Suspect> suspects;
  std::vector<std::string> undecided;  ///< Examples that must fail, and that there was no time for.
  /// Mutants that are not among `suspects`.
  std::size_t not_compiling = 0;
  std::size_t same_code = 0;
  std::size_t not_tried = 0;  ///< For lack of time.

  std::vector<WorstCase> worst_cases;
  std::vector<UndefinedBehaviour> undefined_behaviour;
  std::vector<NewTest> new_tests;
  std::vector<std::string> notes;

  /// How many suspects a test or a new test was the first to reject.
  std::size_t kills_of(const std::string& test) const {
    return std::ranges::count(suspects, test, &Suspect::killer);
  }

  std::size_t mutants(Suspect::Fate fate) const {
    std::size_t count = 0;
    for (const Suspect& suspect : suspects) {
      count += suspect.kind == Suspect::Kind::Mutant && suspect.fate == fate ? 1 : 0;
    }
    return count;
  }
};

}  // namespace gavel
