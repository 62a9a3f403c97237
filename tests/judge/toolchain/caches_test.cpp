// What makes compilers and runtimes faster, and must change nothing else.

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "judge/toolchain/compiler.hpp"
#include "judge/toolchain/precompiled_headers.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kWholeLibrary = "bits/stdc++.h";

HeaderSet leading(std::string_view text) { return leading_standard_headers(text, kWholeLibrary); }

TEST(LeadingHeaders, AreFoundHoweverTheyAreTyped) {
  EXPECT_THAT(
      leading("\xef\xbb\xbf/* Ada\r\n */\r\n#include<vector>\r\n\t# include <stdio.h> // io\r"
              "#include <cmath> /* sqrt */\n\n#include <map>"),
      ElementsAre("map", "vector"));
  EXPECT_THAT(leading("#include <iostream>\n#include <bits/stdc++.h>\n#include <map>\n"),
              ElementsAre(kWholeLibrary));
}

TEST(LeadingHeaders, EndAtAnythingThatCouldHideOrChangeTheNext) {
  for (const char* between :
       {"\n#define _GLIBCXX_DEBUG\n", "\n#pragma GCC optimize(3)\n", "\n#if 0\n", "\nint x;\n",
        "\n#include \"mine.h\"\n", "\n#include <unistd.h>\n", "\n// continued \\\n",
        "\n// continued \\ \r\n", "\n// continued ?\?/\n", "\n// old Mac\r#define map\n",
        "\n/* *\\\n/ int x; /* */\n", "\n/* never closed\n", " ", " /* one\nline */ ", "\n// ",
        "\n#include <set string>\n", "\n#include_next <set>\n"}) {
    EXPECT_THAT(leading(std::string("#include <vector>") + between + "#include <map>\n"),
                ElementsAre("vector"))
        << between;
  }
}

/// Chooses among headers that are "precompiled" to their own text.
class HeaderChoice : public ::testing::Test {
 protected:
  /// The text of the header that is chosen for a program of these files; empty for none.
  std::string chosen_for(const std::vector<NamedBlob>& files) {
    const auto header =
        headers_.choose(installed_, {.files = files, .units = {files[0].name}}, [&](auto& text) {
          ++built_;
          return std::optional(Blob::of_text(text));
        });
    return header ? read_file(header->flags.at(1) + ".gch") : "";
  }

  std::string chosen_for_headers(const std::string& names) {
    return chosen_for({{"a.cpp", Blob::of_text(including(names))}});
  }

  static std::string including(const std::string& names) {
    std::string text;
    for (const std::string& name : split_words(names)) text += "#include <" + name + ">\n";
    return text;
  }

  Folder folder_;
  Cache cache_{folder_.path()};
  PrecompiledHeaders headers_{cache_};
  InstalledLanguage installed_{.language = {.precompile = kWholeLibrary}};
  int built_ = 0;
};

TEST_F(HeaderChoice, WaitsForARepeatedSetAndThenServesItsSupersets) {
  for (int i = 0; i < 3; ++i) EXPECT_EQ(chosen_for_headers("map iostream"), "");
  EXPECT_EQ(chosen_for_headers("iostream cstdio map"), including("iostream map"));
  EXPECT_EQ(chosen_for_headers("set map iostream"), including("iostream map"));
  EXPECT_EQ(chosen_for_headers("map"), "");
  EXPECT_EQ(built_, 1);
}

TEST_F(HeaderChoice, StartsWithWhatAClassHasInCommon) {
  headers_.expect_many();
  EXPECT_EQ(chosen_for_headers("vector map iostream"), including("iostream vector"));
  EXPECT_EQ(chosen_for_headers("iostream set vector"), including("iostream vector"));
  EXPECT_EQ(built_, 1);
}

TEST_F(HeaderChoice, ForcesNothingOnAProgramOfSeveralFiles) {
  headers_.expect_many();
  const NamedBlob main{"a.cpp", Blob::of_text(including("iostream"))};
  ASSERT_NE(chosen_for({main}), "");
  EXPECT_EQ(chosen_for({main, {"b.cpp", Blob()}}), "");
  EXPECT_EQ(chosen_for({main, {"wchar.h", Blob()}}), "");
}

TEST_F(HeaderChoice, BuildsOnlySoManySets) {
  for (const char* first : {"any", "array", "bitset", "deque", "list"}) {
    for (const char* second : {" map", " queue", " set", " stack"}) {
      for (int i = 0; i < 4; ++i) chosen_for_headers(std::string(first) + second);
    }
  }
  EXPECT_EQ(built_, 16);
}

TEST(PrecompiledHeader, OfOrdinaryHeadersShowsNoNameThatWasNotIncluded) {
  const Folder cache;
  Engine engine(SandboxOptions::from_environment(), cache.path());
  engine.toolchain.expect_many_compilations();
  auto compile = [&](const std::string& text) {
    // With -H, GCC marks a precompiled header that it uses with "!".
    return engine.toolchain.compile(source("a.cpp", text), Role::Contestant, {}, {.flags = {"-H"}});
  };
  const Compilation with =
      compile("#include <cstdio>\n#include <vector>\nint main() { std::vector<int> none; }\n");
  EXPECT_TRUE(with.executable);
  EXPECT_THAT(with.log, HasSubstr("! "));
  EXPECT_FALSE(compile("#include <cstdio>\nint main() { std::vector<int> none; }\n").executable);
  EXPECT_TRUE(compile("#include <utility>\nusing namespace std;\nint vector;\n"
                      "int main() { return vector; }\n")
                  .executable);
}

TEST(PrecompiledHeader, AppliesOnlyWhereItChangesNothing) {
  const std::string header = "bits/stdc++.h";
  EXPECT_TRUE(begins_by_including("// mine\n/* x */ #include<bits/stdc++.h>\n", header));
  EXPECT_FALSE(begins_by_including("#define NDEBUG\n#include <bits/stdc++.h>\n", header));
  EXPECT_FALSE(begins_by_including("#pragma GCC optimize(3)\n#include <bits/stdc++.h>\n", header));
  EXPECT_FALSE(begins_by_including("#include <cstdio>\n", header));
}

TEST(PrecompiledHeader, GivesTheSameProgramAndIsForcedOnNobody) {
  const Folder cache;
  Engine engine(SandboxOptions::from_environment(), cache.path());
  auto key_of = [&](const std::string& text) {
    return engine.toolchain.compile(source("a.cpp", text), Role::Contestant).executable.value().key;
  };
  const std::string text = "#include <bits/stdc++.h>\nint main() { std::cout << 7; }\n";
  const std::string plain = key_of(text);
  engine.toolchain.expect_many_compilations();
  EXPECT_EQ(key_of(text + "// Another source of the same program.\n"), plain);
  EXPECT_FALSE(fs::is_empty(fs::directory_iterator(cache / "v1/folders")->path()));

  EXPECT_NO_THROW(
      key_of("#include <cstdio>\nusing namespace std;\nint visit;\n"
             "int main() { return visit; }\n"));
}

TEST(PrecompiledHeader, ThatIsDamagedFailsNobody) {
  const Folder cache;
  Engine engine(SandboxOptions::from_environment(), cache.path());
  engine.toolchain.expect_many_compilations();
  const auto compiles = [&](const std::string& value) {
    const std::string text =
        "#include <bits/stdc++.h>\nint main() { std::cout << " + value + "; }\n";
    return engine.toolchain.compile(source("a.cpp", text), Role::Contestant).executable.has_value();
  };
  ASSERT_TRUE(compiles("1"));
  int damaged = 0;
  for (const fs::path& entry : fs::recursive_directory_iterator(cache.path())) {
    if (entry.extension() != ".gch") continue;
    fs::resize_file(entry, fs::file_size(entry) / 100);
    ++damaged;
  }
  ASSERT_EQ(damaged, 1);
  EXPECT_TRUE(compiles("2"));
}

/// A language with a shell script for a compiler.
InstalledLanguage compiled_by_script(const std::string& script) {
  return {.language = {.id = "cached",
                       .extensions = {".txt"},
                       .compile = {"/bin/sh", "-ec", script, "{main}", "{out}"},
                       .warm_up = "trusted\n",
                       .build_cache = "kept"},
          .identity = script};
}

TEST(BuildCache, HoldsTheWarmUpAndNothingOfAnyProgram) {
  const Folder folder;
  const InstalledLanguage installed =
      compiled_by_script(R"(mkdir -p kept; cat "$0" >>kept/seen; cp kept/seen "$1/seen")");
  auto seen_by = [&](const std::string& text) {
    Cache cache(folder.path());
    const Sources sources{
        .files = {{"a.txt", Blob::of_text(text)}}, .units = {"a.txt"}, .main = "a.txt"};
    const Build build =
        Compiler(shared_engine().sandbox, cache).build(installed, sources, false, {});
    return build.files.at(0).content.read();
  };
  EXPECT_EQ(seen_by("first\n"), "trusted\nfirst\n");
  EXPECT_EQ(seen_by("second\n"), "trusted\nsecond\n");

  const fs::path stored = folder / "v1/blobs" / hash_of("trusted\n");
  ASSERT_TRUE(fs::exists(stored));
  write_file(stored, "damaged\n");
  EXPECT_EQ(seen_by("third\n"), "trusted\nthird\n");
}

TEST(BuildCache, SparesGoItsStandardLibrary) {
  Toolchain& toolchain = shared_engine().toolchain;
  const auto go = toolchain.installed(*toolchain.language_of_file("a.go"));
  if (!go) GTEST_SKIP() << "Go is not installed.";
  InstalledLanguage listing = *go;
  // With -v, Go names each package that it compiles.
  listing.language.compile.insert(listing.language.compile.begin() + 2, "-v");
  const Program program =
      source("a.go", "package main\nimport (\"bufio\"; \"fmt\"; \"os\")\n// " + random_hex(8) +
                         "\nfunc main() { fmt.Fprint(bufio.NewWriter(os.Stdout)) }\n");
  const Build build = Compiler(shared_engine().sandbox, shared_engine().cache)
                          .build(listing, arrange_sources(program, go->language), false, {});
  EXPECT_TRUE(build.succeeded);
  EXPECT_EQ(build.log, "command-line-arguments\n");
}

TEST(RunCache, GivesJavaItsCommonClassesReadyMade) {
  Toolchain& toolchain = shared_engine().toolchain;
  if (!toolchain.installed(*toolchain.language_of_file("a.java"))) {
    GTEST_SKIP() << "Java is not installed.";
  }
  const Program program = source("a.java",
                                 "class Sum { public static void main(String[] a) {"
                                 " new java.util.Scanner(System.in); } }");
  const Executable executable = toolchain.compile(program, Role::Contestant).executable.value();
  RunRequest request =
      toolchain.request(executable, {.cpu = from_seconds(10), .wall = from_seconds(60)});
  EXPECT_THAT(toolchain.run(executable, request).output.read(), IsEmpty());
  request.argv.insert(request.argv.end() - 1, "-Xlog:class+load");
  EXPECT_THAT(toolchain.run(executable, request).output.read(),
              HasSubstr("java.util.Scanner source: shared objects file"));
}

}  // namespace
}  // namespace gavel::testing
