#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/package/load.hpp"
#include "tests/support/folder.hpp"

namespace gavel::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

inline const std::string kCurrent = "problem_format_version: 2025-09\n";
inline const std::string kOneNumberSpec = "vars:\n  n: 1..100\ninput:\n  - n\n";

/// `files`, and a test of each name whose input and answer are both "1".
Files with_tests(Files files, const std::vector<std::string>& names = {"secret/1"});

/// A problem, and the folder that it lives in.
struct Loaded {
  explicit Loaded(const Files& files, const LoadOptions& options = {})
      : folder(files), problem(load_problem(folder.path(), options)) {}

  const Test& test(const std::string& name) const;
  const Group& group(const std::string& name) const;
  const Example& example(const std::string& name) const;

  Folder folder;
  Problem problem;
};

std::vector<std::string> test_names(const Problem& problem);
std::vector<std::string> file_names(const std::vector<NamedBlob>& files);
std::string text_of(const std::vector<Diagnostic>& diagnostics);

/// The UserError that `work` throws, as printed; "no refusal" if it throws none.
std::string refusal_of(const std::function<void()>& work);
std::string load_refusal(const Files& files, const LoadOptions& options = {});

/// A Polygon problem.xml: one second, 256 MiB.
std::string polygon_xml(const std::string& tests, const std::string& rest,
                        const std::string& judging_attributes = "");

}  // namespace gavel::testing
