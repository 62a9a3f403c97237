#include "judge/package/hydro/foreign_jury.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/embedded.hpp"
#include "judge/base/text.hpp"
#include "judge/package/adapter.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/reading.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {

std::span<const EmbeddedFile> hydro_adapters();

namespace {

/// In a wrapped program: the protocol, and then the names of the original files, one on a line.
constexpr const char* kOriginalList = "foreign-jury";

void refuse_what_needs_hydro(const Program& program, const Location& where) {
  for (const char* sign : {"HYDRO_", "\"user_code\"", "\"code\"", "'code'"}) {
    if (!mentions(program, sign)) continue;
    throw UnsupportedProblem(
        where,
        fmt::format("{} asks for the submission's source or its usage ({})", program.name, sign),
        "Gavel gives a checker only the input, the answer and the output.");
  }
}

}  // namespace

std::string hydro_adapter(std::string_view name) {
  return std::string(std::ranges::find(hydro_adapters(), name, &EmbeddedFile::name)->content);
}

std::vector<std::string> hydro_comparison() { return {"trim_lines"}; }

bool may_give_part(const ForeignJury& jury) {
  if (jury.protocol == "lemon" || jury.protocol == "syzoj") return true;
  if (jury.protocol == "kattis") return mentions(jury.program, "score.txt");
  if (jury.protocol != "testlib" && jury.protocol != "interactor") return false;
  return mentions(jury.program, "\"score(") ||
         jury_gives_scores({.checkers = {{jury.program, Protocol::Testlib}}});
}

JuryProgram adapted_jury(ForeignJury jury, const Location& where) {
  Program& program = jury.program;
  refuse_what_needs_hydro(program, where);
  const bool includes_testlib =
      mentions(program, "\"testlib.h\"") || mentions(program, "<testlib.h>");
  if (includes_testlib && !has_file_named(program, "testlib.h")) {
    program.files.push_back({"testlib.h", Blob::of_text(hydro_adapter("testlib.h"))});
  }
  const bool gives_part = may_give_part(jury);
  if (!gives_part && jury.protocol == "kattis") return {program, Protocol::Icpc};
  // A program that merely prints testlib's words need not exit with its codes.
  const bool uses_testlib = includes_testlib || mentions(program, "_TESTLIB_H_");
  if (!gives_part && uses_testlib &&
      (jury.protocol == "testlib" || jury.protocol == "interactor")) {
    return {program, Protocol::Testlib};
  }

  Adapter adapter([&](const std::string& what, const std::string& remedy) {
    throw UnsupportedProblem(where, "Gavel cannot run " + what, remedy);
  });
  std::string list = jury.protocol + "\n";
  for (const NamedBlob& file : program.files) list += file.name + "\n";
  program.language = extension_of(program.name) == ".c" ? "c17" : "cpp17";
  if (!program.files.empty()) adapter.add_program(program, "jury");
  adapter.add_program(
      {.files = {{"foreign_jury.cpp", Blob::of_text(hydro_adapter("foreign_jury.cpp"))}}},
      "wrapper");
  adapter.add_file(kOriginalList, list);
  return std::move(adapter).finish(
      portable_name(program.files.empty() ? jury.protocol : stem_of(program.name)),
      fmt::format("#!/bin/sh\nhere=$(dirname \"$0\")\n"
                  "exec \"$here/wrapper.bin\" {} {} \"$here\" \"$@\"\n",
                  jury.protocol, gives_part ? "score.txt" : "-"));
}

std::optional<ForeignJury> original_jury(const Program& program) {
  const auto list = std::ranges::find(program.files, kOriginalList, &NamedBlob::name);
  if (list == program.files.end()) return std::nullopt;
  const std::vector<std::string> lines = split(list->content.read(), '\n');
  ForeignJury jury{lines[0]};
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto file = std::ranges::find(program.files, lines[i], &NamedBlob::name);
    if (file != program.files.end()) jury.program.files.push_back(*file);
  }
  if (!jury.program.files.empty()) jury.program.name = jury.program.files[0].name;
  return jury;
}

}  // namespace gavel
