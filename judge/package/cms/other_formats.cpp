// Writes an olympiad task in a format that is not CMS's.

#include <algorithm>

#include <fmt/format.h>

#include "judge/package/adapter.hpp"
#include "judge/package/cms/export.hpp"

namespace gavel {
namespace {

/// Called with INPUT ANSWER FEEDBACK_FOLDER/. A pass-fail problem takes no part of a score.
constexpr const char* kCmsCheckerAsIcpc = R"sh(#!/bin/sh
cat > "$3/contestant-output"
said=$(sh "$(dirname "$0")/run-checker" "$1" "$2" "$3/contestant-output" 2> "$3/judgemessage.txt")
status=$?
rm -f "$3/contestant-output"
[ "$status" -eq 0 ] || exit 1
share=$(printf '%s\n' "$said" | head -n 1 | tr -d ' \t\r')
printf '%s\n' "$share" | grep -q -E '^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$' || exit 1
printf '%s\n' "$share" | grep -q -E '^[^-eE]*[1-9]' || exit 43
printf '%s\n' "$share" | grep -q -E '^1(\.0*)?$' || echo "$share" > "$3/score_multiplier.txt"
exit 42
)sh";

constexpr const char* kNativeManager = "cms/manager";
constexpr const char* kNativeChecker = "cms/checker";

void move_into_folder(PackageDraft& draft, const std::string& folder, const Program& program) {
  draft.add_all(folder, program.files);
  if (!program.language.empty()) draft.program_languages[folder] = program.language;
}

bool has_written(const PackageDraft& draft, const std::string& folder) {
  return std::ranges::any_of(draft.files, [&](auto& file) { return is_under(file.first, folder); });
}

}  // namespace

void fit_olympiad_parts(PackageDraft& draft) {
  if (draft.format == PackageFormat::Cms) return;
  Problem& problem = draft.problem;
  const bool is_native = draft.format == PackageFormat::Native;
  const char* remedy = "Export with --format cms.";
  if (std::ranges::count(problem.groups, Aggregation::Product, &Group::aggregation) > 0) {
    draft.refuse("a product of the tests' scores", remedy);
  }
  if (problem.output_only && !is_native) draft.refuse("an output-only task", remedy);
  if (problem.communication) {
    if (!is_native) draft.refuse("a communication task", remedy);
    move_into_folder(draft, kNativeManager, problem.interactor.value().program);
    problem.interactor.reset();
  }
  if (problem.checkers.empty() || problem.checkers[0].protocol != Protocol::Cms) return;
  const Program checker = problem.checkers[0].program;
  problem.checkers.clear();
  if (is_native) return move_into_folder(draft, kNativeChecker, checker);
  Adapter adapter(
      [&](const std::string& what, const std::string& how) { draft.refuse(what, how); });
  adapter.add_program(checker, "checker");
  problem.checkers = {std::move(adapter).finish("checker", kCmsCheckerAsIcpc)};
}

void write_olympiad_settings(PackageDraft& draft) {
  if (draft.format != PackageFormat::Native) return;
  const Problem& problem = draft.problem;
  std::string text;
  if (has_written(draft, kNativeChecker)) text += fmt::format("  checker: {}\n", kNativeChecker);
  if (!problem.submission_stem.empty()) {
    text += "  task_name: " + yaml_text(problem.submission_stem) + "\n";
  }
  if (!text.empty()) text = "cms:\n" + text;
  if (problem.output_only) text += "output_only: true\n";
  if (const auto& joining = problem.communication) {
    text += fmt::format("communication:\n  manager: {}\n  copies: {}\n  named_pipes: {}\n",
                        kNativeManager, joining->copies, joining->named_pipes);
  }
  if (text.empty()) return;
  draft.add("gavel.yaml", "version: 1\n");
  Blob& settings = draft.files.at("gavel.yaml").content;
  settings = Blob::of_text(settings.read() + text);
}

}  // namespace gavel
