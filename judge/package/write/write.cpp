#include "judge/package/write.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/cms/export.hpp"
#include "judge/package/hydro/export.hpp"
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

/// DOMjudge 8.3 and 9.0 read no testdata.yaml: all tests get the arguments in problem.yaml.
void fit_to_released_domjudge(PackageDraft& draft) {
  Problem& problem = draft.problem;
  const std::vector<std::string> args = problem.tests.back().checker_args;
  bool samples_differ = false;
  for (Test& test : problem.tests) {
    if (std::exchange(test.checker_args, args) == args) continue;
    samples_differ = true;
    if (!is_under(test.name, "sample")) {
      draft.refuse("checker arguments that differ between secret tests",
                   "Give all tests the same, or export with --format icpc.");
    }
  }
  if (samples_differ) {
    draft.note(fmt::format("DOMjudge has one set of checker arguments, so the samples are checked "
                           "as the secret tests are: '{}'",
                           joined(args, " ")),
               "Give the samples the same arguments.");
  }
  if (!problem.groups.empty()) {
    draft.note(
        "DOMjudge 8.3 and 9.0 ignore groups and their scores: a submission is correct there "
        "only if it passes every test",
        "The groups are written for later versions, which read testdata.yaml.");
  }
  if (problem.max_passes > 1) {
    draft.note("DOMjudge 8.3 would judge this multi-pass problem without its validator",
               "Use DOMjudge 9.0 or later.");
  }
}

/// What no verdict depends on is left out with a note.
void note_what_legacy_lacks(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const auto shows_other_data = [](const Test& test) {
    return test.sample &&
           (test.shown_input || test.shown_answer || test.download_input || test.download_answer);
  };
  for (const auto& [is_used, what] :
       {std::pair{!problem.languages.empty(), "limit the languages of submissions"},
        {std::ranges::any_of(problem.tests, shows_other_data),
         "show or offer other files than a sample's input and answer"},
        {std::ranges::any_of(problem.tests, &Test::full_feedback), "give full feedback on a test"},
        {!problem.self_tests.empty(), "hold tests of the validators"},
        {!problem.provenance.embargo_until.empty(), "state an embargo"}}) {
    if (is_used)
      draft.note(fmt::format("the format cannot {}", what), "Export with --format icpc.");
  }
}

/// problemtools applies the memory limit to the address space, of which Node and Go reserve far
/// more than they use. How much more depends on their versions.
void note_examples_that_may_not_start(PackageDraft& draft) {
  constexpr Bytes kEnoughAddressSpace = 2048 * kMiB;
  const Bytes limit = draft.problem.limits.memory;
  if (limit >= kEnoughAddressSpace) return;
  const auto is_node_or_go = [](const NamedBlob& file) {
    static const std::set<std::string> extensions = {".js", ".mjs", ".cjs", ".go"};
    return extensions.contains(extension_of(file.name));
  };
  std::vector<std::string> names;
  for (const Example& example : draft.problem.examples) {
    const Program& program = example.program;
    if (std::ranges::any_of(program.files, is_node_or_go)) names.push_back(program.name);
  }
  if (names.empty()) return;
  draft.note(fmt::format("problemtools limits the address space to {}, in which Node and Go may "
                         "not start: {}",
                         format_bytes(limit), joined(names, ", ")),
             fmt::format("Export with --memory-limit {}.", kEnoughAddressSpace / kMiB));
}

void fit_to_icpc_family(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const PackageFormat format = draft.format;
  if (format != PackageFormat::Native && !(problem.input_file + problem.output_file).empty()) {
    draft.refuse("submissions that read or write named files",
                 "Keep it as a native folder, which `gavel import` writes.");
  }
  if (problem.checkers.size() > 1 && format != PackageFormat::Native &&
      format != PackageFormat::Legacy) {
    draft.refuse("several output validators", "Export with --format legacy.");
  }
  if (draft.is_legacy()) {
    refuse_what_legacy_lacks(draft);
    note_what_legacy_lacks(draft);
  }
  convert_groups(draft);
  if (format == PackageFormat::Domjudge) fit_to_released_domjudge(draft);
  if (format != PackageFormat::Native) adapt_jury_programs(draft);
}

void write_icpc_family(PackageDraft& draft) {
  lay_out_tests(draft.problem);
  write_tests(draft);
  write_documents(draft);
  write_programs(draft);
  write_examples(draft);
  write_settings(draft);
  if (draft.format == PackageFormat::Legacy) note_examples_that_may_not_start(draft);
}

struct PackageWriter {
  PackageFormat format;
  const char* option;  ///< After --format; null if `export` does not write it.
  const char* title;
  bool has_top_folder;
  /// Changes the problem into what the format can express, or refuses it. Tests may be unmade.
  void (*fit)(PackageDraft&) = fit_to_icpc_family;
  void (*write)(PackageDraft&) = write_icpc_family;
};

constexpr PackageWriter kPackageWriters[] = {
    {PackageFormat::Native, nullptr, "the 2025-09 format", true},
    {PackageFormat::Icpc, "icpc", "the 2025-09 format", true},
    {PackageFormat::Legacy, "legacy", "the legacy format", true},
    {PackageFormat::Domjudge, "domjudge", "DOMjudge's format", false},
    {PackageFormat::Hydro, "hydro", "Hydro's format", true, fit_to_hydro, write_hydro_files},
    {PackageFormat::Cms, "cms", "CMS's format", true, fit_to_cms, write_cms_files},
};

const PackageWriter& writer_of(PackageFormat format) {
  return *std::ranges::find(kPackageWriters, format, &PackageWriter::format);
}

PackageDraft start_draft(const Problem& problem, PackageFormat format) {
  PackageDraft draft{.problem = problem, .format = format};
  fit_olympiad_parts(draft);
  writer_of(format).fit(draft);
  return draft;
}

void finish_draft(PackageDraft& draft) {
  writer_of(draft.format).write(draft);
  write_olympiad_settings(draft);
  for (const auto* parts : {&draft.problem.skipped, &draft.problem.unused}) {
    for (const Diagnostic& part : *parts) {
      draft.notes.push_back(part);
      draft.notes.back().message += "; it is left out";
    }
  }
  if (draft.format != PackageFormat::Native && !draft.program_languages.empty()) {
    draft.note(fmt::format("the format cannot state the standard of C or C++ of {}",
                           counted(draft.program_languages.size(), "program")),
               "The other judge compiles with its own standard.");
  }
}

/// The format allows lower-case letters and digits.
std::string short_name(const std::string& id) {
  std::string name = lowercase(id);
  std::erase_if(name, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; });
  return name.empty() ? "problem" : name;
}

}  // namespace

void PackageDraft::refuse(const std::string& what, std::string remedy) const {
  throw UserError({problem.root.string()},
                  fmt::format("{} cannot express {}", writer_of(format).title, what),
                  std::move(remedy));
}

std::string export_format_names() {
  std::vector<std::string> names;
  for (const PackageWriter& writer : kPackageWriters) {
    if (writer.option != nullptr) names.emplace_back(writer.option);
  }
  return joined({names.begin(), names.end() - 1}, ", ") + " or " + names.back();
}

PackageFormat parse_export_format(const std::string& name) {
  for (const PackageWriter& writer : kPackageWriters) {
    if (writer.option != nullptr && lowercase(name) == writer.option) return writer.format;
  }
  throw UserError({"--format"}, fmt::format("unknown format '{}'", name),
                  fmt::format("Write {}.", export_format_names()));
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

  const std::string top = !writer_of(format).has_top_folder
                              ? ""
                              : portable_name(without_archive_extension(zip.filename().string()));
  std::vector<NamedBlob> files;
  std::set<std::string> folders;
  for (const auto& [name, file] : draft.files) {
    // DOMjudge finds a submission of several files by its folder's own entry.
    const std::string path = child_name(top, name);
    for (std::size_t end = 0; (end = path.find('/', end + 1)) != std::string::npos;) {
      if (folders.insert(path.substr(0, end)).second) files.push_back({path.substr(0, end + 1)});
    }
    files.push_back({path, file.content, file.executable});
  }
  write_zip(zip, files);
  return std::move(draft.notes);
}

}  // namespace gavel
