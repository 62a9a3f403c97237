// CMS runs a checker or a manager that is one ready executable. An export holds its sources and a
// Makefile.

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/cms/export.hpp"
#include "judge/package/programs.hpp"

namespace gavel {

std::span<const EmbeddedFile> cms_adapters();

namespace {

constexpr const char* kChooseIcpc = "Export with --format icpc.";

/// CMS would take a task without the executable for one without a checker, and judge it wrongly.
constexpr const char* kUnbuiltProgram =
    "#!/bin/sh\necho 'Run make in check/, and import the task again.' >&2\nexit 1\n";

NamedBlob adapter_for(Protocol protocol, const std::vector<std::string>& args) {
  std::string literals;
  for (const std::string& arg : args) literals += "R\"gavel(" + arg + ")gavel\", ";
  return {kCmsAdapterName,
          Blob::of_text(fmt::format("#define SPEAKS_ICPC {:d}\n#define ARGUMENTS {}\n{}",
                                    protocol == Protocol::Icpc, literals,
                                    cms_adapters().front().content))};
}

std::vector<NamedBlob> with_makefile(const PackageDraft& draft, Program program,
                                     const std::string& role) {
  std::vector<NamedBlob>& files = program.files;
  const auto is_source = [](const NamedBlob& file) {
    return !is_header_name(file.name) && file.name != kCmsAdapterName;
  };
  if (files.size() == 1 &&
      (files[0].content.read(2) == "#!" || is_machine_code(files[0].content))) {
    return {{role, files[0].content, true}};
  }
  const auto source = std::ranges::find_if(files, is_source);
  const std::string extension = source == files.end() ? "" : extension_of(source->name);
  if (std::ranges::count_if(files, is_source) != 1 || !parent_name(source->name).empty() ||
      (extension != ".cpp" && extension != ".cc")) {
    draft.refuse("a " + role + " that is not one source in C++", kChooseIcpc);
  }
  source->name = role + ".cpp";
  const bool is_adapted = std::ranges::count(files, kCmsAdapterName, &NamedBlob::name) > 0;
  const std::string year = standard_year(program.language);
  files.push_back(
      {"Makefile",
       Blob::of_text(fmt::format(
           ".PHONY: {0}\n{0}:\n\t$(CXX) -std=gnu++{1} -O2 -static -I. -o {0} {0}.cpp {2}\n", role,
           year.empty() ? "20" : year, is_adapted ? kCmsAdapterName : ""))});
  files.push_back({role, Blob::of_text(kUnbuiltProgram), true});
  return std::move(files);
}

}  // namespace

std::vector<NamedBlob> cms_check_files(const PackageDraft& draft) {
  const Problem& problem = draft.problem;
  if (problem.communication) {
    if (!problem.checkers.empty()) draft.refuse("a checker after the manager", "Join the two.");
    return with_makefile(draft, problem.interactor.value().program, "manager");
  }
  if (problem.checkers.size() > 1) draft.refuse("several checkers", "Export with --format legacy.");
  const JuryProgram* own = problem.checkers.empty() ? nullptr : problem.checkers.data();
  if (own && own->protocol == Protocol::Cms) return with_makefile(draft, own->program, "checker");

  const std::vector<std::string>& args = require_shared_checker_flags(draft);
  if (!own && std::ranges::is_permutation(args, kCmsComparison)) return {};
  JuryProgram checker = own != nullptr ? *own : JuryProgram{comparison_program()};
  const bool is_icpc = checker.protocol == Protocol::Icpc;
  if (problem.scored && jury_gives_scores(problem) &&
      (!is_icpc || mentions(checker.program, "score.txt"))) {
    draft.refuse("a checker that gives points, and not a share", "Write score_multiplier.txt.");
  }
  if (!is_icpc && !args.empty()) draft.refuse("arguments for a testlib checker", kChooseIcpc);
  checker.program.files.push_back(adapter_for(checker.protocol, args));
  return with_makefile(draft, std::move(checker.program), "checker");
}

}  // namespace gavel
