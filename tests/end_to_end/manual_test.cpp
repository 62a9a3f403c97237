#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

TEST(Manual, ThePageInDocsIsCurrent) {
  EXPECT_EQ(read_file(source_path("docs/commands.md")), run_gavel({"manual", "--markdown"}).out)
      << "Renew it with: gavel manual --markdown > docs/commands.md";
}

TEST(Manual, TheManPageIsTypesetWithoutAWarning) {
  const Finished page = run_process({"groff", "-man", "-Tascii", "-P-cbou", "-ww"},
                                    {.input = run_gavel({"manual"}).out});
  EXPECT_EQ(page.err, "");
  EXPECT_THAT(page.out, ::testing::HasSubstr("gavel batch PROBLEM FOLDER_OR_ZIP --out DIR"));
}

/// Runs `commands` in the shell, in a folder where the file `_gavel` holds its completion script.
std::string with_completion(const std::string& shell, const std::string& commands) {
  const Folder folder(Files{{"_gavel", run_gavel({"completion", shell}).out}});
  const Finished run =
      run_process({shell, "-c", commands},
                  {.environment = {"HOME=" + folder.path().string()}, .folder = folder.path()});
  EXPECT_EQ(run.err, "");
  return run.out;
}

TEST(Completion, InBash) {
  EXPECT_EQ(with_completion("bash", R"(source ./_gavel
    offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _gavel; echo "${COMPREPLY[*]}"; }
    offer gavel ba; offer gavel batch --ro; offer gavel batch cla)"),
            "batch\n--roster\n\n");
}

TEST(Completion, InZsh) {
  // zsh completes only at a terminal.
  EXPECT_THAT(with_completion("zsh", R"(zmodload zsh/zpty; zpty shell zsh -f
    zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; gavel() { echo "<$*>" }'
    zpty -w shell $'gavel ba\t--ro\t_g\t'
    zpty -w shell exit
    zpty -r shell)"),
              ::testing::HasSubstr("<batch --roster _gavel>"));
}

TEST(Completion, InFish) {
  EXPECT_THAT(with_completion("fish",
                              "function gavel; end; source ./_gavel; "
                              "complete -C 'gavel ba'; complete -C 'gavel batch --ro'"),
              ::testing::MatchesRegex("batch\t.*\n--roster\t.*"));
}

TEST(Completion, AnotherShellIsBadUsage) {
  EXPECT_EQ(run_gavel({"completion", "csh"}).exit_code, 2);
}

}  // namespace
}  // namespace gavel::testing
