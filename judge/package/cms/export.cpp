#include "judge/package/cms/export.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/programs.hpp"
#include "judge/statement/booklet/pdf.hpp"

namespace gavel {
namespace {

/// The graders and their headers, under the names that CMS looks for in sol/.
std::vector<NamedBlob> graders_for_cms(const PackageDraft& draft) {
  const std::string wanted = draft.problem.communication ? "stub" : "grader";
  std::vector<NamedBlob> all;
  bool has_grader = false;
  for (const auto& [language, files] : draft.problem.included_files) {
    for (NamedBlob file : files) {
      const std::string stem = stem_of(file.name);
      // A class of Java cannot be renamed.
      const bool is_grader =
          stem == wanted || ((stem == "grader" || stem == "stub") && language != "java");
      if (is_grader) file.name = wanted + extension_of(file.name);
      if (!is_grader && !file.name.ends_with(".h") && !file.name.ends_with("lib.pas")) {
        draft.refuse("the included file " + file.name,
                     "CMS includes only " + wanted + ".EXT and headers that end in .h.");
      }
      has_grader = has_grader || is_grader;
      all.push_back(std::move(file));
    }
  }
  if (!all.empty() && !has_grader)
    draft.refuse("headers without a grader", "Add " + wanted + ".cpp.");
  return all;
}

/// Writes each test once, and returns the number that each of the problem's tests has got.
std::vector<std::size_t> write_cms_tests(PackageDraft& draft) {
  std::map<std::string, std::size_t> known;
  std::vector<std::size_t> numbers;
  for (const Test& test : draft.problem.tests) {
    const std::string key = last_name(test.name) + test.input->hash() + test.answer->hash();
    const std::size_t number = numbers.emplace_back(known.emplace(key, known.size()).first->second);
    draft.add(fmt::format("input/input{}.txt", number), *test.input);
    draft.add(fmt::format("output/output{}.txt", number), *test.answer);
    if (!test.sample || draft.problem.communication) continue;
    draft.add(fmt::format("att/sample{}.in", number), test.download_input.value_or(*test.input));
    draft.add(fmt::format("att/sample{}.out", number), test.download_answer.value_or(*test.answer));
  }
  return numbers;
}

/// CMS takes either counts of consecutive tests or patterns, for all subtasks alike.
std::string cms_scoring(const PackageDraft& draft, const std::vector<std::size_t>& numbers) {
  const std::size_t count = std::ranges::max(numbers) + 1;
  const std::vector<Subtask> subtasks = subtasks_for_cms(draft);
  std::string counts;
  std::string patterns;
  std::size_t next = 0;
  bool are_consecutive = true;
  for (const Subtask& subtask : subtasks) {
    std::set<std::size_t> own;
    for (const std::size_t test : subtask.tests) own.insert(numbers[test]);
    std::vector<std::string> names;
    for (const std::size_t number : own) {
      are_consecutive = are_consecutive && number == next++;
      names.push_back(fmt::format("{:03}", number));
    }
    counts += fmt::format("  - [{}, {}]\n", subtask.points, own.size());
    patterns += fmt::format("  - [{}, \"({})$\"]\n", subtask.points, joined(names, "|"));
  }
  const std::string start = fmt::format("n_input: {}\nscore_type: ", count);
  const double each = subtasks.at(0).points;
  if (are_consecutive && subtasks.size() == count &&
      std::ranges::count(subtasks, each, &Subtask::points) == std::ssize(subtasks)) {
    return start + fmt::format("Sum\nscore_type_parameters: {:#}\n", each);
  }
  const bool multiplies =
      std::ranges::count(draft.problem.groups, Aggregation::Product, &Group::aggregation) > 0;
  return start + (multiplies ? "GroupMul" : "GroupMin") + "\nscore_type_parameters:\n" +
         (are_consecutive ? counts : patterns);
}

/// Returns the primary language.
std::string write_cms_statements(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  std::set<std::string> languages;
  for (const Document& statement : problem.statements) languages.insert(statement.language);
  std::map<std::string, std::string> stems;
  for (const auto& [stem, code] : statement_languages()) {
    if (languages.size() > 1 && languages.contains(code)) stems[code] = stem;
  }
  if (stems.empty() && !languages.empty()) stems[*languages.begin()] = "statement";
  std::string primary;
  for (const std::string& language : languages) {
    if (!stems.contains(language)) {
      draft.note("the statement in '" + language + "' is left out", "Upload it in CMS's pages.");
    } else if (const auto pdf = statement_pdf(problem, language, draft.notes)) {
      draft.add("statement/" + stems[language] + ".pdf", *pdf);
      if (primary.empty() || language == "en") primary = language;
    }
  }
  if (!primary.empty()) return primary;
  draft.note("the task has no statement as a PDF", "Import it with cmsImportTask --no-statement.");
  return "en";
}

void write_cms_solutions(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  if (problem.reference && problem.reference->files.size() == 1) {
    const NamedBlob& source = problem.reference->files[0];
    draft.add("sol/solution" + extension_of(source.name), source.content);
  }
  for (const Example& example : problem.examples) {
    const Program& program = example.program;
    if (program.files.size() != 1) {
      draft.note(program.name + " has several files, and is left out", "");
    } else if (!problem.reference || program.name != problem.reference->name) {
      draft.add(
          "sol/" + replaced(parent_name(program.name), "/", "_") + "_" + last_name(program.name),
          program.files[0].content);
    }
  }
}

}  // namespace

void fit_to_cms(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const Coursework& coursework = problem.coursework;
  const auto has_extras = [](const Test& test) {
    return !test.args.empty() || !test.files.empty();
  };
  for (const auto& [is_used, what] :
       {std::pair{problem.interactor && !problem.communication, "an interactor"},
        {problem.max_passes > 1, "a multi-pass problem"},
        {std::ranges::any_of(problem.tests, has_extras), "arguments or files for submissions"},
        {coursework.unit_tests || coursework.spacing_credit || coursework.make ||
             coursework.memory_check || coursework.child_processes > 0,
         "unit_tests, spacing, make, memory_check or child_processes"}}) {
    if (is_used) draft.refuse(what, "Keep it as a native folder, or export with --format icpc.");
  }
  if (draft.has_legacy_groups()) make_current_groups(draft);
  subtasks_for_cms(draft);
  graders_for_cms(draft);
  if (cms_check_files(draft).size() > 1) {
    draft.note("CMS needs the program in check/ compiled", "Run make there before importing.");
  }
  if (!problem.scored) {
    draft.note("CMS has only scores, so all tests together are one subtask of 100 points", "");
  }
  if (!coursework.compiler_flags.empty() &&
      coursework.compiler_flags != new_cms_task().coursework.compiler_flags) {
    draft.note("CMS compiles with its own flags", "Verdicts there may differ from Gavel's.");
  }
  if (!problem.languages.empty() && problem.included_files.empty()) {
    draft.note("the format cannot limit the languages of submissions",
               "Limit those of the contest.");
  }
}

void write_cms_files(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  draft.add_all("sol", graders_for_cms(draft));
  write_cms_solutions(draft);
  draft.add_all("check", cms_check_files(draft));
  for (const NamedBlob& file : problem.attachments) {
    // CMS offers the inputs of an output-only task by itself, and reads no subfolder of att/.
    if (problem.output_only && file.name.starts_with("input_")) continue;
    draft.add("att/" + replaced(file.name, "/", "_"), file.content);
  }
  const std::string primary = write_cms_statements(draft);
  std::string settings = fmt::format(
      "name: {}\ntitle: {}\nprimary_language: {}\ntime_limit: {}\nmemory_limit: {}\n"
      "infile: {}\noutfile: {}\npublic_testcases: all\ntoken_mode: disabled\n"
      "score_mode: max_subtask\nscore_precision: 2\n",
      yaml_text(problem.submission_stem.empty() ? portable_name(problem.id)
                                                : problem.submission_stem),
      yaml_text(title_in(problem, primary)), yaml_text(primary),
      to_seconds(problem.limits.time.value()), (problem.limits.memory + kMiB - 1) / kMiB,
      yaml_text(problem.input_file), yaml_text(problem.output_file));
  if (problem.output_only) settings += "output_only: true\n";
  if (const auto& joining = problem.communication) {
    settings += fmt::format("num_processes: {}\nuser_io: {}\n", joining->copies,
                            joining->named_pipes ? "fifo_io" : "std_io");
  }
  draft.add("task.yaml", settings + cms_scoring(draft, write_cms_tests(draft)));
  if (problem.input_spec) draft.add("input.yaml", problem.input_spec_source);
}

}  // namespace gavel
