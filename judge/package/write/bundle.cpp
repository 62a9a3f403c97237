#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/write/draft.hpp"

// Other judges have no include path of ours, so a header's text goes where it is included, and a
// program of one file stays one.

namespace gavel {
namespace {

std::string with_headers_inline(std::string_view source, std::span<const EmbeddedFile> library,
                                std::set<std::string>& done) {
  std::vector<std::string> lines = split(source, '\n');
  for (std::string& line : lines) {
    const auto name = quoted_include(replaced(line, "<", "\""));
    const auto header =
        std::ranges::find(library, name ? replaced(*name, ">", "") : "", &EmbeddedFile::name);
    if (header == library.end()) continue;
    line.clear();
    if (!done.emplace(header->name).second) continue;
    // Two headers of one program may each bring a copy.
    line = fmt::format(
        "#ifndef GAVEL_{0}\n#define GAVEL_{0}\n// {1}\n{2}#endif",
        hash_of(header->name).substr(0, 12), header->name,
        with_headers_inline(replaced(header->content, "#pragma once\n", ""), library, done));
  }
  return joined(lines, "\n");
}

}  // namespace

void bundle_into(std::vector<NamedBlob>& files, std::span<const EmbeddedFile> library) {
  static const std::set<std::string> sources = {".c", ".c++", ".cc", ".cpp", ".cxx"};
  for (NamedBlob& file : files) {
    if (!sources.contains(extension_of(file.name)) && !is_header_name(file.name)) continue;
    std::set<std::string> done;
    std::string text = with_headers_inline(file.content.read(), library, done);
    if (!done.empty()) file.content = Blob::of_text(std::move(text));
  }
}

void bundle_library(Problem& problem, std::span<const EmbeddedFile> library) {
  const auto bundle = [&](Program& program) { bundle_into(program.files, library); };
  for (Example& example : problem.examples) bundle(example.program);
  for (JuryProgram& checker : problem.checkers) bundle(checker.program);
  for (JuryProgram& validator : problem.input_validators) bundle(validator.program);
  for (auto& [name, generator] : problem.generators) bundle(generator);
  if (problem.interactor) bundle(problem.interactor->program);
  if (problem.grader) bundle(*problem.grader);
  if (problem.reference) bundle(*problem.reference);
}

}  // namespace gavel
