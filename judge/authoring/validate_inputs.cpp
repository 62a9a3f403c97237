#include "judge/authoring/validate_inputs.hpp"

#include <algorithm>

#include "generators/spec/spec.hpp"

namespace gavel {
namespace {

Blob open_input(const std::string& path) {
  if (path == "-") return Blob::of_text(read_file("/dev/stdin"));
  std::error_code missing;
  // A pipe can be read only once, and every validator needs all of it.
  return fs::is_regular_file(path, missing) ? Blob::of_file(path) : Blob::of_text(read_file(path));
}

Test test_of_group(const Problem& problem, const std::string& group) {
  for (const Test& test : problem.tests) {
    if (test.spec_group == group || test.name.starts_with(group + "/") ||
        test.name.starts_with("secret/" + group + "/")) {
      return test;
    }
  }
  if (problem.input_spec && std::ranges::count(spec::group_names(*problem.input_spec), group) > 0) {
    return {.spec_group = group};
  }
  throw UserError({problem.root.string()}, "the problem has no group " + group,
                  "name a group of input.yaml or a folder of tests, or leave out --group");
}

Test test_for_file(const Problem& problem, const std::string& path) {
  for (const Test& test : problem.tests) {
    std::error_code missing;
    if (test.input && fs::equivalent(test.input->path(), path, missing)) return test;
  }
  // The last group has the widest bounds, and validators may need its arguments.
  if (problem.tests.empty()) return {};
  return {.validator_args = problem.tests.back().validator_args};
}

}  // namespace

std::vector<std::optional<InputFault>> validate_inputs(Toolchain& toolchain, const Problem& problem,
                                                       const std::vector<std::string>& paths,
                                                       const std::string& group) {
  if (!problem.input_spec && problem.input_validators.empty()) {
    throw UserError({problem.root.string()}, "the problem does not say what a valid input is",
                    "describe its input in input.yaml, as docs/input-yaml.md shows");
  }
  TestMaker maker(toolchain, problem);
  std::vector<std::optional<InputFault>> faults(paths.size());
  parallel_for(paths.size(), toolchain.sandbox().jobs(), [&](std::size_t index) {
    Test test =
        group.empty() ? test_for_file(problem, paths[index]) : test_of_group(problem, group);
    test.name = paths[index];
    test.input = open_input(paths[index]);
    faults[index] = maker.validate(test);
  });
  return faults;
}

}  // namespace gavel
