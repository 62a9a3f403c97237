#include "judge/package/hydro/export.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/adapter.hpp"
#include "judge/package/hydro/foreign_jury.hpp"
#include "judge/package/hydro/package.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

constexpr const char* kUseIcpc = "Export with --format icpc.";

void refuse_what_hydro_lacks(const PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const auto has_extras = [](const Test& test) {
    return !test.args.empty() || !test.files.empty();
  };
  const auto is_added_file = [](const auto& entry) {
    return entry.first == "default" && std::ranges::all_of(entry.second, [](const NamedBlob& file) {
             return is_header_name(file.name) && parent_name(file.name).empty();
           });
  };
  for (const auto& [is_used, what] :
       {std::pair{std::ranges::any_of(problem.tests, has_extras), "a test's arguments or files"},
        {problem.max_passes > 1, "this multi-pass problem"},
        {problem.checkers.size() + (problem.interactor ? 1 : 0) > 1, "several jury programs"},
        {!std::ranges::all_of(problem.included_files, is_added_file),
         "included files other than headers for all languages"},
        {problem.coursework.affects_judging(),
         "an exercise's own rules for building or checking"}}) {
    if (is_used) draft.refuse(what, kUseIcpc);
  }
  const std::string stem = stem_of(problem.input_file);
  if (!(problem.input_file + problem.output_file).empty() &&
      (problem.input_file != stem + ".in" || problem.output_file != stem + ".out")) {
    draft.refuse("named files other than NAME.in and NAME.out", "Rename them.");
  }
}

/// Hydro passes a checker no arguments, so they are compiled into Gavel's comparison.
ForeignJury comparison_for_hydro(const std::vector<std::string>& args) {
  std::vector<std::string> literals;
  for (const std::string& arg : args) literals.push_back(yaml_text(arg));
  return {"kattis",
          comparison_program(fmt::format("#define COMPARISON_ARGS {}\n", joined(literals, ", ")))};
}

ForeignJury jury_for_hydro(const PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const JuryProgram* own = problem.interactor         ? &*problem.interactor
                           : problem.checkers.empty() ? nullptr
                                                      : problem.checkers.data();
  if (const auto original = own != nullptr ? original_jury(own->program) : std::nullopt) {
    return *original;
  }
  const std::vector<std::string>& args = require_shared_checker_flags(draft);
  if (own == nullptr) {
    return args == hydro_comparison() ? ForeignJury{"default"} : comparison_for_hydro(args);
  }
  if (!args.empty()) draft.refuse("arguments for a checker", "Put them into its source.");
  if (problem.scored && jury_gives_scores(problem)) {
    draft.refuse("this checker's scores, which Hydro would read differently", kUseIcpc);
  }
  if (own->protocol != Protocol::Icpc && own->protocol != Protocol::Testlib) {
    draft.refuse("this checker's protocol", kUseIcpc);
  }
  const bool is_icpc = own->protocol == Protocol::Icpc;
  ForeignJury jury{problem.interactor ? "interactor"
                   : is_icpc          ? "kattis"
                                      : "testlib",
                   own->program};
  std::vector<NamedBlob>& files = jury.program.files;
  const auto sources = std::ranges::stable_partition(
      files, [](const NamedBlob& file) { return !is_header_name(file.name); });
  const std::string extension = extension_of(files.at(0).name);
  const bool is_cpp = extension == ".cpp" || extension == ".cc";
  if (sources.begin() != files.begin() + 1 ||
      (!is_cpp && extension != ".c" && extension != ".py")) {
    draft.refuse("a checker that is not one source in C, C++ or Python 3", kUseIcpc);
  }
  if (problem.interactor && is_icpc) {
    if (!is_cpp || has_file_named(jury.program, "testlib.h")) {
      draft.refuse("an ICPC interactor other than one in plain C++", kUseIcpc);
    }
    files[0].content = Blob::of_text(hydro_adapter("icpc_interactor.h") + files[0].content.read());
  }
  return jury;
}

std::string write_hydro_jury(PackageDraft& draft, const ForeignJury& jury) {
  const bool is_interactor = jury.protocol == "interactor";
  std::string config = is_interactor ? "type: interactive\n"
                                     : "type: default\nchecker_type: " + jury.protocol + "\n";
  std::vector<std::string> extras;
  for (const NamedBlob& file : jury.program.files) {
    if (!parent_name(file.name).empty()) draft.refuse("a checker with subfolders", kUseIcpc);
    // Hydro supplies its own to the programs that speak testlib's protocol.
    if (file.name == "testlib.h" && (is_interactor || jury.protocol == "testlib")) continue;
    draft.add("testdata/" + file.name, file.content);
    extras.push_back(file.name);
  }
  if (extras.empty()) return config;
  const std::string extension = extension_of(extras[0]);
  config += fmt::format("{}:\n  file: {}\n  lang: {}\n", is_interactor ? "interactor" : "checker",
                        yaml_text(extras[0]),
                        extension == ".py"  ? "py.py3"
                        : extension == ".c" ? "c"
                                            : "cc.cc20o2");
  extras.erase(extras.begin());
  return config + (extras.empty() ? "" : "judge_extra_files: " + yaml_texts(extras) + "\n");
}

std::string submission_settings(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  std::string config;
  if (!problem.input_file.empty()) {
    config += "filename: " + yaml_text(stem_of(problem.input_file)) + "\n";
  }
  std::vector<std::string> names;
  for (const auto& [language, files] : problem.included_files) {
    draft.add_all("testdata", files);
    for (const NamedBlob& file : files) names.push_back(file.name);
  }
  if (!names.empty()) config += "user_extra_files: " + yaml_texts(names) + "\n";
  std::vector<std::string> languages;
  for (const auto& [theirs, ours] : hydro_languages()) {
    if (std::ranges::count(problem.languages, ours) > 0) languages.push_back(theirs);
  }
  return config + (languages.empty() ? "" : "langs: " + yaml_texts(languages) + "\n");
}

/// Hydro submits these after the import, in the language that follows the name's first dot.
void write_accepted_examples(PackageDraft& draft) {
  std::size_t written = 0;
  for (const Example& example : draft.problem.examples) {
    if (!example.accepted || example.program.files.size() != 1) continue;
    const NamedBlob& source = example.program.files[0];
    const std::string stem = replaced(portable_name(stem_of(source.name)), ".", "_");
    const std::string extension = replaced(extension_of(source.name), ".cpp", ".cc");
    const std::size_t before = draft.files.size();
    draft.add("std/" + stem + extension, source.content);
    written += draft.files.size() - before;
  }
  if (written == draft.problem.examples.size()) return;
  draft.note(fmt::format("Hydro keeps only accepted solutions of one file, which leaves out {}",
                         counted(draft.problem.examples.size() - written, "example submission")),
             "");
}

void note_hydros_usual_limits(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const double seconds = to_seconds(*problem.limits.time) * std::ssize(problem.tests);
  if (problem.tests.size() <= 100 && seconds <= 60 && problem.limits.memory <= 512 * kMiB) return;
  draft.note(fmt::format("Hydro by default refuses more than 100 tests, 60 s in all or 512 MiB, "
                         "and this problem has {}, {:g} s and {}",
                         counted(problem.tests.size(), "test"), seconds,
                         format_bytes(problem.limits.memory)),
             "Raise testcases_max, total_time_limit or memoryMax in its judge's settings.");
}

}  // namespace

void fit_to_hydro(PackageDraft& draft) {
  refuse_what_hydro_lacks(draft);
  if (draft.has_legacy_groups()) make_current_groups(draft);
  check_groups_for_hydro(draft);
  jury_for_hydro(draft);
}

void write_hydro_files(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  std::string config = write_hydro_jury(draft, jury_for_hydro(draft));
  config += fmt::format("time: {:.0f}ms\nmemory: {}m\n", to_milliseconds(*problem.limits.time),
                        (problem.limits.memory + kMiB - 1) / kMiB);
  config += submission_settings(draft);
  config += write_hydro_subtasks(draft);
  draft.add("testdata/config.yaml", config);
  draft.add("problem.yaml", fmt::format("title: {}\ntag: {}\n", yaml_text(title_of(problem)),
                                        yaml_texts(problem.provenance.keywords)));
  if (problem.input_spec) draft.add("input.yaml", problem.input_spec_source);
  write_hydro_documents(draft);
  write_accepted_examples(draft);
  note_hydros_usual_limits(draft);
}

}  // namespace gavel
