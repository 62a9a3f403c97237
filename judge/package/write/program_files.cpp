#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

/// A jury's program has nowhere to state its entry point, so a Python one takes the format's.
Program with_default_entry(Program program) {
  const auto entry = std::ranges::find(program.files, program.entry_point, &NamedBlob::name);
  if (program.files.size() > 1 && entry != program.files.end() && entry->name.ends_with(".py")) {
    entry->name = "__main__.py";
    program.files.push_back({"__init__.py", Blob()});
  }
  return program;
}

void note_language(PackageDraft& draft, const std::string& path, const Program& program) {
  if (!program.language.empty()) draft.program_languages[path] = program.language;
}

void write_jury_program(PackageDraft& draft, const std::string& folder, const Program& program) {
  draft.add_program(folder, written_name(program), with_default_entry(program));
  note_language(draft, child_name(folder, written_name(program)), program);
}

void write_output_validator(PackageDraft& draft, const JuryProgram& jury, const char* role) {
  std::string folder = "output_validator";
  if (jury.protocol == Protocol::Testlib) {
    folder = child_name("testlib", role);
  } else if (draft.is_legacy() || draft.problem.checkers.size() > 1) {
    folder = "output_validators/" + portable_name(stem_of(jury.program.name));
  }
  draft.add_all(folder, with_default_entry(jury.program).files);
  note_language(draft, folder, jury.program);
}

/// The legacy graders of an export accept a submission that earns anything, and the legacy format
/// keeps such a submission in a folder of its own.
void move_partial_examples(Problem& problem) {
  static const std::set<std::string> rejected = {"wrong_answer", "time_limit_exceeded",
                                                 "run_time_error"};
  const auto says_partial = [](const Expectation& rule) {
    return rule.partial_score || (rule.score && rule.score->first > 0);
  };
  for (Example& example : problem.examples) {
    const std::string folder = parent_name(example.program.name);
    if (!rejected.contains(folder) || std::ranges::none_of(example.expectations, says_partial)) {
      continue;
    }
    std::string name = "partially_accepted/" + last_name(example.program.name);
    const auto is_taken = [&](const Example& other) { return other.program.name == name; };
    if (std::ranges::any_of(problem.examples, is_taken)) {
      name = "partially_accepted/" + folder + "-" + stem_of(name);
    }
    example.program.name = name;
  }
}

/// DOMjudge's file of entry points.
void write_submissions_json(PackageDraft& draft) {
  std::vector<std::string> entries;
  for (const Example& example : draft.problem.examples) {
    const Program& program = example.program;
    if (program.entry_point.empty()) continue;
    entries.push_back(fmt::format(
        R"(  {}: {{"entry_point": {}}})",
        yaml_text("submissions/" + program.name + (program.files.size() > 1 ? "/" : "")),
        yaml_text(program.entry_point)));
  }
  if (!entries.empty()) draft.add("submissions.json", "{\n" + joined(entries, ",\n") + "\n}\n");
}

std::string yaml_verdicts(const std::vector<Verdict>& verdicts) {
  std::vector<std::string> codes;
  for (const Verdict verdict : verdicts) codes.emplace_back(code_of(verdict));
  return "[" + (codes.empty() ? "AC, WA, TLE, RTE" : joined(codes, ", ")) + "]";
}

/// The keys of submissions.yaml for what the file can say of a rule. The rest comes from folders'
/// names and from tags in sources, which the submission takes along.
std::vector<std::string> rule_keys(const Expectation& rule) {
  std::vector<std::string> keys;
  if (!rule.permitted.empty() || !rule.required.empty() || rule.time_bound != TimeBound::None) {
    keys = {"permitted: " + yaml_verdicts(rule.permitted),
            "required: " + yaml_verdicts(rule.required),
            fmt::format("use_for_time_limit: {}", rule.time_bound == TimeBound::None    ? "false"
                                                  : rule.time_bound == TimeBound::Lower ? "lower"
                                                                                        : "upper")};
  }
  if (rule.score)
    keys.push_back(fmt::format("score: [{}, {}]", rule.score->first, rule.score->second));
  if (!rule.message.empty()) keys.push_back("message: " + yaml_text(rule.message));
  return keys;
}

/// Builds submissions.yaml.
class ExpectationWriter {
 public:
  explicit ExpectationWriter(const PackageDraft& draft) : draft_(draft) {}

  void add(const Example& example, const std::string& name) {
    const Program& program = example.program;
    std::vector<std::string> own;
    if (!program.language.empty() && standard_year(program.language).empty()) {
      own.push_back("language: " + yaml_text(program.language));
    }
    if (!program.entry_point.empty())
      own.push_back("entrypoint: " + yaml_text(program.entry_point));
    const auto& reference = draft_.problem.reference;
    if (reference && reference->name == program.name && !draft_.is_legacy()) {
      own.emplace_back("model_solution: true");
    }
    add_entry(name, own);
    for (std::size_t i = 0; i < example.expectations.size(); ++i) {
      add_rule(example.expectations[i], name, i == 0);
    }
  }

  const std::string& text() const { return text_; }

 private:
  /// A rule is an entry, and keys must differ, so a name that is taken is wrapped in braces.
  void add_entry(std::string name, const std::vector<std::string>& keys) {
    if (keys.empty()) return;
    while (!names_.insert(name).second) name = "{" + name + "}";
    text_ += fmt::format("{}:\n  {}\n", yaml_text(name), joined(keys, "\n  "));
  }

  /// One key for all the names, since a verdict that is required of them is required of only one.
  std::string glob_of(const std::vector<std::string>& names) const {
    if (names.size() == 1) return names[0];
    for (std::string folder = parent_name(names[0]); !folder.empty();
         folder = parent_name(folder)) {
      std::vector<std::string> members;
      for (const Test& test : draft_.problem.tests) {
        if (is_under(test.name, folder)) members.push_back(test.name);
      }
      if (members == names) return folder;
    }
    return "{" + joined(names, ",") + "}";
  }

  void add_rule(const Expectation& rule, const std::string& name, bool is_first) {
    const std::vector<std::string> keys = rule_keys(rule);
    if (keys.empty() || rule.source.find('@') != std::string::npos) return;
    std::vector<std::string> parts;
    for (const auto* names : {&rule.tests, &rule.groups}) {
      if (names->empty()) continue;
      parts.push_back(fmt::format("{}: {{{}}}", yaml_text(glob_of(*names)), joined(keys, ", ")));
    }
    if (!parts.empty()) return add_entry(name, parts);

    // The first rule of a submission in a known folder is that folder's, and the same for all in
    // it.
    const std::string folder = parent_name(name);
    const auto usual = folder_expectation(
        folder, draft_.is_legacy() ? Edition::Legacy : Edition::Current, draft_.problem.scored);
    if (!usual || !is_first) return add_entry(name, keys);
    if (!draft_.is_legacy() && keys != rule_keys(*usual) && !names_.contains(folder))
      add_entry(folder, keys);
  }

  const PackageDraft& draft_;
  std::set<std::string> names_;
  std::string text_;
};

}  // namespace

std::string written_name(const Program& program) {
  std::string name = last_name(program.name);
  if (program.files.size() == 1 && program.files[0].name == name) return name;
  return std::ranges::count(program.files, name, &NamedBlob::name) > 0 ? stem_of(name) : name;
}

void write_programs(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  for (const JuryProgram& checker : problem.checkers)
    write_output_validator(draft, checker, "checker");
  if (problem.interactor) write_output_validator(draft, *problem.interactor, "interactor");
  for (const JuryProgram& validator : problem.input_validators) {
    const bool is_testlib = validator.protocol == Protocol::Testlib;
    write_jury_program(draft, is_testlib ? "testlib/validators" : "input_validators",
                       validator.program);
  }
  if (problem.grader) write_jury_program(draft, "graders", *problem.grader);
  for (const auto& [name, generator] : problem.generators) {
    draft.add_program("generators", written_name(generator), generator);
  }
  for (const auto& [language, files] : problem.included_files)
    draft.add_all("include/" + language, files);
}

void write_examples(PackageDraft& draft) {
  Problem& problem = draft.problem;
  const auto is_reference = [&](const Example& example) {
    return example.program.name == problem.reference->name;
  };
  if (problem.reference && std::ranges::none_of(problem.examples, is_reference)) {
    problem.reference->name = "accepted/" + written_name(*problem.reference);
    problem.examples.push_back({.program = *problem.reference, .accepted = true});
  }
  if (draft.format == PackageFormat::Legacy && draft.first_failure_decides) {
    move_partial_examples(problem);
  }
  if (draft.format == PackageFormat::Domjudge) write_submissions_json(draft);
  ExpectationWriter expectations(draft);
  for (const Example& example : problem.examples) {
    const std::string& name = example.program.name;
    draft.add_program("submissions/" + parent_name(name), last_name(name), example.program);
    if (!standard_year(example.program.language).empty()) {
      note_language(draft, "submissions/" + name, example.program);
    }
    expectations.add(example, name);
  }
  if (!expectations.text().empty()) draft.add("submissions/submissions.yaml", expectations.text());
}

}  // namespace gavel
