#include "judge/package/write.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

void refuse_what_legacy_lacks(const PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const std::string remedy = "Export with --format icpc.";
  for (const Test& test : problem.tests) {
    if (!test.args.empty()) draft.refuse("command-line arguments for submissions", remedy);
    if (!test.files.empty()) draft.refuse("files in a submission's working folder", remedy);
  }
  if (draft.format == PackageFormat::Legacy) {
    if (problem.max_passes > 1)
      draft.refuse("a multi-pass problem", "Export with --format icpc or domjudge.");
    if (problem.included_files.contains("default")) draft.refuse("include/default", remedy);
    return;
  }
  if (!problem.included_files.empty()) draft.refuse("files included with submissions", remedy);
  if (problem.interactor && problem.max_passes > 1) {
    draft.refuse("a problem that is both interactive and multi-pass", remedy);
  }
}

PackageDraft start_draft(const Problem& problem, PackageFormat format) {
  PackageDraft draft{.problem = problem, .format = format};
  if (format != PackageFormat::Native && !(problem.input_file + problem.output_file).empty()) {
    draft.refuse("submissions that read or write named files",
                 "Keep it as a native folder, which `gavel import` writes.");
  }
  if (problem.checkers.size() > 1 && format != PackageFormat::Native &&
      format != PackageFormat::Legacy) {
    draft.refuse("several output validators", "Export with --format legacy.");
  }
  if (draft.is_legacy()) refuse_what_legacy_lacks(draft);
  convert_groups(draft);
  if (format != PackageFormat::Native) adapt_jury_programs(draft);
  return draft;
}

void finish_draft(PackageDraft& draft) {
  lay_out_tests(draft.problem);
  write_tests(draft);
  write_documents(draft);
  write_programs(draft);
  write_examples(draft);
  write_settings(draft);
  for (const Diagnostic& skipped : draft.problem.skipped) {
    draft.notes.push_back(skipped);
    draft.notes.back().message += "; it is left out";
  }
}

/// The format allows lower-case letters and digits.
std::string short_name(const std::string& id) {
  std::string name = lowercase(id);
  std::erase_if(name, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; });
  return name.empty() ? "problem" : name;
}

}  // namespace

PackageFormat parse_export_format(const std::string& name) {
  if (lowercase(name) == "icpc") return PackageFormat::Icpc;
  if (lowercase(name) == "legacy") return PackageFormat::Legacy;
  if (lowercase(name) == "domjudge") return PackageFormat::Domjudge;
  throw UserError({"--format"}, fmt::format("unknown format '{}'", name),
                  "Write icpc, legacy or domjudge.");
}

void check_writable(const Problem& problem, PackageFormat format) { start_draft(problem, format); }

bool has_unmade_tests(const Problem& problem) {
  return std::ranges::any_of(problem.tests,
                             [](const Test& test) { return !test.input || !test.answer; });
}

fs::path choose_destination(const Problem& problem, PackageFormat format, const fs::path& wanted) {
  const bool is_folder = format == PackageFormat::Native;
  fs::path path = wanted;
  std::error_code error;
  const bool is_named = !path.empty() && (is_folder || !fs::is_directory(path, error));
  if (!is_named) path /= is_folder ? problem.id : short_name(problem.id) + ".zip";
  if (!fs::exists(fs::symlink_status(path, error))) return path;

  const bool may_replace = is_folder
                               ? fs::is_directory(fs::symlink_status(path)) && fs::is_empty(path)
                               : is_named && has_archive_extension(path.string()) &&
                                     !fs::equivalent(path, problem.root, error);
  if (!may_replace)
    throw UserError({path.string()}, "this exists already", "Name another place with --out.");
  return path;
}

std::vector<Diagnostic> import_problem(const Problem& problem, const fs::path& folder) {
  PackageDraft draft = start_draft(problem, PackageFormat::Native);
  finish_draft(draft);

  fs::path target = fs::weakly_canonical(fs::absolute(folder));
  if (!target.has_filename()) target = target.parent_path();
  // An empty folder is filled and not replaced, since it may be the user's working folder.
  const bool is_there = fs::exists(target);
  fs::create_directories(target.parent_path());
  const TempFolder staging(is_there ? target : target.parent_path());
  const fs::path made = staging.path() / "problem";
  for (const auto& [name, file] : draft.files) {
    file.content.save(made / name);
    if (file.executable) fs::permissions(made / name, fs::perms(0111), fs::perm_options::add);
  }
  if (is_there) {
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(made), {}))
      fs::rename(entry, target / entry.filename());
  } else {
    fs::rename(made, target);
  }
  return std::move(draft.notes);
}

std::vector<Diagnostic> export_problem(const Problem& problem, PackageFormat format,
                                       std::span<const EmbeddedFile> library, const fs::path& zip) {
  Problem bundled = problem;
  bundle_library(bundled, library);
  PackageDraft draft = start_draft(bundled, format);
  finish_draft(draft);

  const std::string top = format == PackageFormat::Domjudge
                              ? ""
                              : portable_name(without_archive_extension(zip.filename().string()));
  std::vector<NamedBlob> files;
  for (const auto& [name, file] : draft.files) {
    files.push_back({child_name(top, name), file.content, file.executable});
  }
  write_zip(zip, files);
  return std::move(draft.notes);
}

}  // namespace gavel
