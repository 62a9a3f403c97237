#pragma once

#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "judge/package/load.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/gavel_in.hpp"

// The problem in these tests, in every format and type: read a number and print twice that.
namespace gavel::testing {

using ::testing::HasSubstr;

/// A solution in C that runs `twist` between reading `n` and printing twice `n`.
std::string doubler(const std::string& twist = "");

/// `files`, and a test of each name whose input is that number.
Files with_numbers(Files files, const std::map<std::string, int>& inputs);
/// `files`, and those of `more` whose names are still free.
Files merged(Files files, const Files& more);

/// By the example's file name: "WA", or with a score "WA 30".
using Outcomes = std::map<std::string, std::string>;

/// Judges the problem's own examples. One that breaks its rules fails the test.
Outcomes judge_examples(const fs::path& path, const LoadOptions& options = {});

/// What a format does in place of keeping the outcomes: refuses with these words, or gives these.
struct Departures {
  std::map<std::string, std::string> refusals;
  std::map<std::string, Outcomes> outcomes;
};

/// Expects the outcomes of the package itself, of its import, of each export, and of each export's
/// import.
void expect_round_trips(const Files& files, const Outcomes& outcomes,
                        const Departures& departures = {});

}  // namespace gavel::testing
