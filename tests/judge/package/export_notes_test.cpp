#include "judge/package/write.hpp"
#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

std::string notes_on_export(PackageFormat format, Bytes memory, Files examples) {
  examples["problem.yaml"] = kCurrent + "name: One\nlimits: {time_limit: 1}\n";
  Loaded loaded(with_tests(examples));
  loaded.problem.limits.memory = memory;
  return text_of(export_problem(loaded.problem, format, {}, loaded.folder / "one.zip"));
}

TEST(ExportNotes, NameTheExamplesThatMayNotStartUnderProblemtools) {
  const Files examples = {{"submissions/accepted/a.c", "int main() {}\n"},
                          {"submissions/accepted/b.js", "console.log(1)\n"},
                          {"submissions/wrong_answer/c/main.go", "package main\n"}};
  EXPECT_THAT(notes_on_export(PackageFormat::Legacy, 256 * kMiB, examples),
              AllOf(HasSubstr("address space to 256 MiB, in which Node and Go may not start: "
                              "accepted/b.js, wrong_answer/c\n"),
                    HasSubstr("--memory-limit 2048")));

  const auto is_silent = Not(HasSubstr("address space"));
  EXPECT_THAT(notes_on_export(PackageFormat::Legacy, 2048 * kMiB, examples), is_silent);
  EXPECT_THAT(notes_on_export(PackageFormat::Domjudge, 256 * kMiB, examples), is_silent);
  EXPECT_THAT(notes_on_export(PackageFormat::Legacy, 256 * kMiB, {*examples.begin()}), is_silent);
}

}  // namespace
}  // namespace gavel::testing
