#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "judge/authoring/harden/solution_set.hpp"

namespace gavel {

/// A program that `RankedTests` runs, and the tests that it has passed so far.
struct TestedProgram {
  const Executable* executable = nullptr;
  /// For a mutant: the accepted solution that it was made from.
  std::optional<std::size_t> original;
  std::vector<bool> passed;  ///< By test.
  /// One of many mutants in one executable, whose key therefore does not identify its results.
  bool combined = false;

  std::size_t passed_count() const;
};

struct Rejection {
  std::size_t test = 0;
  Verdict verdict = Verdict::WA;
};

/// Tests that many programs run in turn, each until it fails one. The tests that have stopped the
/// most programs for the least time go first.
class RankedTests {
 public:
  /// Checks a failure again. Returns the verdict to report, or AC to ignore the failure.
  using Confirm = std::function<Verdict(const Executable&, const Test&)>;

  /// Without `confirm`, a mutant also fails by taking many times as long as its original.
  RankedTests(HardenContext& context, SolutionSet& accepted, Confirm confirm = {})
      : context_(context), accepted_(accepted), confirm_(std::move(confirm)) {}

  struct Entry {
    Test test;  ///< With input and answer.
    Duration usual_time{};
    double promise = 1;  ///< How much likelier than a random input it is to stop a program.
    std::size_t tries = 0;
    std::size_t kills = 0;
  };

  /// Must not be called while programs are running. A test that is there already takes the higher
  /// `promise`.
  void add(const Test& test, Duration usual_time, double promise = 1);
  const std::vector<Entry>& entries() const { return entries_; }

  /// Runs the tests that the program has not passed yet, until it fails one, has passed all, or the
  /// deadline comes. Safe to call from several threads.
  std::optional<Rejection> run(TestedProgram& program, Deadline deadline);
  bool is_through(const TestedProgram& program) const {
    return program.passed_count() == entries_.size();
  }
  /// The verdict of one run, not confirmed. AC also where the test says nothing about the program.
  Verdict verdict_on(const TestedProgram& program, std::size_t test) const;

 private:
  std::vector<std::size_t> order_for(const TestedProgram& program);

  HardenContext& context_;
  SolutionSet& accepted_;
  Confirm confirm_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_identity_;
  std::mutex mutex_;  ///< Guards the counts of the entries.
};

}  // namespace gavel
