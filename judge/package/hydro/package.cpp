#include "judge/package/hydro/package.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/hydro/foreign_jury.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// Whether a line of the file starts with one of the keys. Faulty YAML is reported later.
bool has_top_key(const PackageFiles& files, const std::string& name,
                 std::initializer_list<const char*> keys) {
  if (!files.has_file(name) || !files.is_inside(name)) return false;
  const std::string text = "\n" + plain_text(files.blob(name).read(kMiB));
  return std::ranges::any_of(keys, [&](const char* key) {
    return text.find(fmt::format("\n{}:", key)) != std::string::npos;
  });
}

std::string text_or(const Yaml& map, std::string_view key, const std::string& otherwise) {
  return map.find(key) != nullptr ? map.at(key).text() : otherwise;
}

void refuse_unsupported_kinds(const HydroPackage& package) {
  static const std::map<std::string, std::string> kinds = {
      {"objective", "a quiz"},
      {"remote_judge", "judged on another site"},
      {"submit_answer", "an output-only task in Hydro's form"},
      {"communication", "a communication task in Hydro's form"}};
  const Yaml& config = package.config;
  const std::string type = text_or(config, "type", "default");
  if (kinds.contains(type)) {
    throw UnsupportedProblem(config.at("type").location, "this problem is " + kinds.at(type), "");
  }
  if (type != "default" && type != "interactive") {
    config.at("type").fail(fmt::format("there is no type '{}'", type),
                           "Write default or interactive.");
  }
  if (const Yaml* passes = config.find("multi_pass"); passes && passes->integer(0, 1000) > 1) {
    throw UnsupportedProblem(passes->location, "this is a multi-pass task in Hydro's form", "");
  }
  if (config.is_null() && package.data.contains("config.ini")) {
    throw UnsupportedProblem(package.files.where(package.data.at("config.ini")),
                             "the tests are listed in Vijos's config.ini",
                             "List them in config.yaml.");
  }
}

/// The built-in comparison that does what one of testlib's own checkers does.
std::vector<std::string> stock_checker_args(const Yaml& name) {
  static const std::map<std::string, std::string> stock = {
      {"acmp", "float_absolute_tolerance 1.5e-6"},
      {"dcmp", "float_tolerance 1e-6"},
      {"hcmp", "case_sensitive"},
      {"icmp", "case_sensitive"},
      {"lcmp", "case_sensitive lines"},
      {"ncmp", "case_sensitive"},
      {"nyesno", ""},
      {"rcmp", "float_absolute_tolerance 1.5e-6"},
      {"rcmp4", "float_tolerance 1e-4"},
      {"rcmp6", "float_tolerance 1e-6"},
      {"rcmp9", "float_tolerance 1e-9"},
      {"rncmp", "float_absolute_tolerance 1.5e-5"},
      {"wcmp", "case_sensitive"},
      {"yesno", ""}};
  if (stock.contains(name.text())) return split_words(stock.at(name.text()));
  throw UnsupportedProblem(name.location,
                           fmt::format("Gavel lacks testlib's checker '{}'", name.text()),
                           "Put its source into the test data, and name that file.");
}

/// `checker: a.cc` and `checker: {file: a.cc, lang: cc}` both name a file.
const Yaml& file_name_in(const Yaml& entry) { return entry.is_map() ? entry.at("file") : entry; }

JuryProgram read_hydro_jury(HydroPackage& package, const std::string& protocol, const Yaml& name) {
  ForeignJury jury{protocol, read_jury_program(package.files, package.data_path(name))};
  if (const Yaml* extras = package.config.find("judge_extra_files")) {
    for (const Yaml& extra : extras->list()) {
      const std::string& path = package.data_path(extra);
      // Hydro compiles only the one source, where Gavel would compile all.
      const bool is_source = extension_of(path) == extension_of(jury.program.name);
      if (is_source || std::ranges::count(jury.program.files, last_name(path), &NamedBlob::name)) {
        continue;
      }
      jury.program.files.push_back(package.files.named(path, last_name(path)));
    }
  }
  package.checker_gives_parts = may_give_part(jury);
  return adapted_jury(std::move(jury), name.location);
}

/// Returns the arguments for the built-in comparison.
std::vector<std::string> read_hydro_checker(HydroPackage& package) {
  static const std::set<std::string> protocols = {"hustoj", "kattis", "lemon",
                                                  "qduoj",  "syzoj",  "testlib"};
  const Yaml& config = package.config;
  Problem& problem = package.problem;
  if (text_or(config, "type", "") == "interactive") {
    problem.interactor =
        read_hydro_jury(package, "interactor", file_name_in(config.at("interactor")));
    return {};
  }
  const std::string type = text_or(config, "checker_type", "default");
  if (type == "default" || type == "strict") {
    if (const Yaml* checker = config.find("checker")) {
      add_skipped(problem, checker->location, "the checker is not run, as checker_type is " + type,
                  "Set checker_type to its protocol, such as testlib.");
    }
    if (type == "default") return hydro_comparison();
    problem.checkers.push_back(adapted_jury({type}, config.location));
    return {};
  }
  if (!protocols.contains(type)) {
    config.at("checker_type")
        .fail(fmt::format("there is no checker_type '{}'", type),
              "Write default, strict, testlib, hustoj, qduoj, lemon, syzoj or kattis.");
  }
  const Yaml& name = file_name_in(config.at("checker"));
  if (type == "testlib" && name.text().find('.') == std::string::npos) {
    return stock_checker_args(name);
  }
  problem.checkers.push_back(read_hydro_jury(package, type, name));
  return {};
}

/// Hydro puts these beside the submission, and compiles and starts only the submission.
void read_user_extra_files(HydroPackage& package) {
  static const std::set<std::string> sources = {".c",  ".cc", ".cpp", ".cs",  ".go",
                                                ".kt", ".rs", ".sh",  ".java"};
  const Yaml* extras = package.config.find("user_extra_files");
  if (extras == nullptr) return;
  for (const Yaml& extra : extras->list()) {
    const std::string& path = package.data_path(extra);
    if (sources.contains(extension_of(path))) {
      throw UnsupportedProblem(
          extra.location,
          fmt::format("submissions are built with {}, by Hydro's own rules", last_name(path)),
          "Gavel adds only headers, modules and data to a Hydro submission.");
    }
    package.problem.included_files["default"].push_back(package.files.named(path, last_name(path)));
  }
}

void read_hydro_languages(HydroPackage& package) {
  const Yaml* allowed = package.config.find("langs");
  if (allowed == nullptr || allowed->texts().empty()) return;
  for (const auto& [theirs, ours] : hydro_languages()) {
    const auto is_this = [&, &id = theirs](const std::string& name) {
      return split(name, '.')[0] == id && name != "py.py2";
    };
    if (std::ranges::any_of(allowed->texts(), is_this)) package.problem.languages.push_back(ours);
  }
  if (!package.problem.languages.empty()) return;
  throw UnsupportedProblem(allowed->location, "Gavel has none of the languages that it allows", "");
}

void report_other_settings(HydroPackage& package) {
  const Yaml& config = package.config;
  Problem& problem = package.problem;
  for (const char* key : {"time_limit_rate", "memory_limit_rate"}) {
    const Yaml* rates = config.find(key);
    if (rates == nullptr || rates->items.empty()) continue;
    add_skipped(problem, rates->key_location,
                fmt::format("'{}' is not applied: all languages have the same limits", key),
                "Raise them with --time-limit or --memory-limit.");
  }
  add_unused_keys(problem, config, {"validator"}, "Hydro runs it only on hacks");
  add_unused_keys(problem, config, {"detail"}, "what contestants see is the site's choice");
  problem.misspelt_keys =
      config.misspelt_keys({"type", "time", "memory", "filename", "checker", "checker_type",
                            "interactor", "subtasks", "cases", "langs", "score", "subType"});
  std::ranges::copy(problem.misspelt_keys, std::back_inserter(problem.findings));
}

}  // namespace

const std::vector<std::pair<std::string, std::string>>& hydro_languages() {
  static const std::vector<std::pair<std::string, std::string>> languages = {
      {"c", "c"},        {"cc", "cpp"},        {"cs", "csharp"}, {"go", "go"},
      {"java", "java"},  {"js", "javascript"}, {"kt", "kotlin"}, {"pas", "pascal"},
      {"py", "python3"}, {"rs", "rust"}};
  return languages;
}

const std::string& HydroPackage::data_path(const Yaml& name) const {
  const auto found = data.find(last_name(name.text()));
  if (found != data.end()) return found->second;
  name.fail(fmt::format("there is no '{}' in the test data", name.text()),
            "Add the file, or mend the name. Letter case counts.");
}

bool is_hydro_package(const PackageFiles& files) {
  if (files.has("data") || files.has("tests.yaml")) return false;
  if (files.has("problem.yaml")) {
    return (files.has_folder("testdata") && !has_top_key(files, "problem.yaml", {"limits"})) ||
           has_top_key(files, "problem.yaml", {"pid", "owner"});
  }
  const auto is_config = [&](const char* name) {
    return has_top_key(files, name, {"subtasks", "cases", "checker_type", "time", "memory"});
  };
  return is_config("testdata/config.yaml") || is_config("config.yaml");
}

Problem read_hydro_package(const PackageFiles& files) {
  HydroPackage package{files, files.has("testdata") || files.has("problem.yaml") ? "testdata" : ""};
  Problem& problem = package.problem;
  if (files.has_folder(package.data_folder)) {
    for (const std::string& path : files.files_below(package.data_folder)) {
      const auto [entry, is_new] = package.data.emplace(last_name(path), path);
      if (is_new) continue;
      throw UserError(files.where(path), "the test data also has " + entry->second,
                      "Hydro keeps no subfolders, so give each file a name of its own.");
    }
  }
  for (const char* name : {"config.yml", "config.yaml"}) {
    if (package.data.contains(name)) package.config = files.yaml(package.data.at(name));
  }
  refuse_unsupported_kinds(package);
  const std::vector<std::string> comparison = read_hydro_checker(package);
  read_hydro_tests(package);
  for (Test& test : problem.tests) {
    if (!comparison.empty()) test.checker_args = comparison;
  }
  if (!problem.checkers.empty()) problem.limits.validation_output += problem.limits.output;
  if (const Yaml* name = package.config.find("filename"); name && !name->text().empty()) {
    problem.input_file = read_stream_name(name->text() + ".in", name->location);
    problem.output_file = name->text() + ".out";
  }
  read_user_extra_files(package);
  read_hydro_languages(package);
  report_other_settings(package);
  for (const std::string& name : files.entries("std")) {
    if (is_program_entry(files, name)) add_accepted_example(problem, read_program(files, name));
  }
  read_hydro_documents(package, files.has("problem.yaml") ? files.yaml("problem.yaml") : Yaml());
  read_input_yaml(files, problem);
  return std::move(problem);
}

}  // namespace gavel
