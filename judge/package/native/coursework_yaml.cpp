// The keys of gavel.yaml with which a teacher sets an exercise. docs/exercises.md explains them.

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/native/native.hpp"

namespace gavel {
namespace {

constexpr int kMostChildProcesses = 64;
constexpr std::int64_t kMinutesInYear = 365 * 24 * 60;
/// A framework takes up to a second to start, and that is part of each test's time.
constexpr Duration kUnitTestTimeLimit = std::chrono::seconds(5);

Yaml settings_of(const PackageFiles& files) {
  return files.has("gavel.yaml") ? files.yaml("gavel.yaml", DuplicateKeys::Refuse) : Yaml();
}

/// "50%" is 0.5. A bare 1 might mean all or a hundredth, so only 0 may lack the sign.
double read_share(const Yaml& value) {
  const std::string text = replaced(replaced(value.text(), ",", "."), "％", "%");
  const bool has_sign = text.ends_with('%');
  const auto percent = parse_real(trimmed(text.substr(0, text.size() - (has_sign ? 1 : 0))));
  if (!percent || *percent < 0 || *percent > 100 || (!has_sign && *percent != 0)) {
    value.fail(fmt::format("{} cannot be '{}'", value.key, value.text()),
               "Write a percentage from 0% to 100%, such as 50%.");
  }
  return *percent / 100;
}

LatePenalty read_late_penalty(const Yaml& section) {
  if (!section.is_map()) {
    section.fail("late must say whether the penalty is taken once or for each day",
                 "Write `late: {once: 20%}` or `late: {per_day: 10%}`.");
  }
  allow_typed_keys(section, {"once", "per_day", "at_most", "grace_minutes"});
  LatePenalty late;
  if (const Yaml* share = section.find("once")) late.once = read_share(*share);
  if (const Yaml* share = section.find("per_day")) late.per_day = read_share(*share);
  if (const Yaml* share = section.find("at_most")) late.at_most = read_share(*share);
  if (const Yaml* minutes = section.find("grace_minutes")) {
    late.grace = std::chrono::minutes(minutes->integer(0, kMinutesInYear));
  }
  return late;
}

/// No tool takes such a name for an option, a setting or a path outside the folder.
std::string read_make_name(const Yaml& value) {
  std::string name = value.text().substr(value.text().starts_with("./") ? 2 : 0);
  if (!std::ranges::all_of(split(name, '/'), is_portable_name)) {
    value.fail(fmt::format("'{}' cannot be the name of a program or a target", value.text()),
               "Use letters, digits, '_', '.' and '-', and start with a letter.");
  }
  return name;
}

MakeRule read_make_rule(const Yaml& value) {
  if (value.is_map()) {
    allow_typed_keys(value, {"program", "target"});
    const Yaml* target = value.find("target");
    return {read_make_name(value.at("program")), target ? read_make_name(*target) : ""};
  }
  for (const char* truth : {"true", "yes", "on", "false", "no", "off"}) {
    if (lowercase(value.text()) != truth) continue;
    value.fail("make needs the name of the program that the Makefile builds",
               "Write it as in `make: shell`, or remove the line.");
  }
  return {read_make_name(value)};
}

std::string tidy_path(const std::string& typed) {
  std::string path = fs::path(replaced(typed, "\\", "/")).lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return path;
}

/// The named files, and all those in the named folders, with their paths from the problem's folder.
std::vector<NamedBlob> read_named_files(const PackageFiles& files, const Yaml& paths) {
  std::map<std::string, Blob> found;
  for (const std::string& typed : paths.texts()) {
    const std::string path = tidy_path(typed);
    if (path.empty() || path == "." || path.starts_with("..") || path.starts_with('/') ||
        !files.has(path)) {
      paths.fail(fmt::format("there is no '{}' in the problem's folder", typed),
                 "Name a file or a folder by its path from there. Write several as [one, two].");
    }
    for (const std::string& name :
         files.has_folder(path) ? files.files_below(path) : std::vector{path}) {
      if (name.find("__pycache__/") == std::string::npos) found.emplace(name, files.blob(name));
    }
  }
  std::vector<NamedBlob> named;
  for (const auto& [name, content] : found) named.push_back({name, content});
  return named;
}

UnitFramework framework_of(const std::vector<NamedBlob>& files, const Yaml& where) {
  static const std::map<std::string, UnitFramework> by_extension = {
      {".py", UnitFramework::Pytest},
      {".java", UnitFramework::Junit},
      {".cpp", UnitFramework::GoogleTest},
      {".cc", UnitFramework::GoogleTest},
      {".cxx", UnitFramework::GoogleTest}};
  std::optional<UnitFramework> framework;
  for (const NamedBlob& file : files) {
    const auto found = by_extension.find(extension_of(file.name));
    if (found == by_extension.end()) continue;
    if (framework.value_or(found->second) != found->second) {
      where.fail("the unit tests are in several languages", "Make a problem for each language.");
    }
    framework = found->second;
  }
  if (!framework) {
    where.fail("no file here is in Python, Java or C++",
               "Name the files of tests for pytest, JUnit 5 or GoogleTest.");
  }
  return *framework;
}

std::vector<std::pair<std::string, double>> read_points(const Yaml& map) {
  std::vector<std::pair<std::string, double>> points;
  for (const Yaml& entry : map.entries()) points.emplace_back(entry.key, entry.real(0, 1e6));
  return points;
}

void read_unit_tests(IcpcPackage& package, const Yaml& root, const Yaml& paths) {
  Problem& problem = package.problem;
  for (const char* key : {"checker", "spacing", "make", "function", "input_file", "output_file"}) {
    if (const Yaml* other = root.find(key)) {
      other->fail(fmt::format("{} cannot be combined with unit_tests", key), "Remove one of them.");
    }
  }
  if (!problem.reference) {
    paths.fail("unit tests need a correct solution, which tells a fault in them from a student's",
               "Put yours into submissions/accepted/.");
  }
  UnitTests tests{.files = read_named_files(package.files, paths)};
  tests.framework = framework_of(tests.files, paths);
  strip_common_folder(tests.files);
  if (const Yaml* points = root.find("points")) tests.points = read_points(*points);
  problem.languages = {tests.framework == UnitFramework::Pytest  ? "python3"
                       : tests.framework == UnitFramework::Junit ? "java"
                                                                 : "cpp"};
  std::ranges::copy(tests.files, std::back_inserter(problem.included_files[problem.languages[0]]));
  problem.coursework.unit_tests = std::move(tests);
  // This test has no input, so `make_tests` puts the listed ones in its place.
  problem.tests = {{.name = "secret/unit-tests", .origin = paths.location}};
  set_scored_groups(problem, {{.name = "secret", .aggregation = Aggregation::Sum}});
  if (!problem.limits.time) problem.limits.time = kUnitTestTimeLimit;
}

void read_comparison(Problem& problem, const Yaml& root) {
  const Yaml* checker = root.find("checker");
  const Yaml* spacing = root.find("spacing");
  const Yaml* either = checker ? checker : spacing;
  if (either && (problem.interactor || !problem.checkers.empty())) {
    either->fail(either->key + " is for the built-in comparison, and this problem has a checker",
                 "Remove one of them.");
  }
  if (spacing) problem.coursework.spacing_credit = read_share(*spacing);
  if (!checker) return;
  for (Test& test : problem.tests) test.checker_args = split_words(joined(checker->texts(), " "));
}

std::vector<std::string> read_shown_tests(const Yaml& value) {
  if (value.is_scalar() && lowercase(value.text()) == "all") return {"*"};
  if (value.is_scalar() && lowercase(value.text()) == "none") return {};
  return value.texts();
}

}  // namespace

bool sets_unit_tests(const PackageFiles& files) {
  return settings_of(files).find("unit_tests") != nullptr;
}

std::vector<std::string> data_file_paths(const PackageFiles& files) {
  const Yaml root = settings_of(files);
  const Yaml* named = root.find("data_files");
  std::vector<std::string> paths = named ? named->texts() : std::vector<std::string>();
  std::ranges::transform(paths, paths.begin(), tidy_path);
  return paths;
}

void read_coursework(IcpcPackage& package) {
  const Yaml root = settings_of(package.files);
  Problem& problem = package.problem;
  Coursework& coursework = problem.coursework;
  if (const Yaml* paths = root.find("unit_tests")) {
    read_unit_tests(package, root, *paths);
  } else if (const Yaml* points = root.find("points")) {
    points->fail("points are for unit tests", "To score other tests, group them in tests.yaml.");
  }
  read_comparison(problem, root);
  if (const Yaml* flags = root.find("compiler_flags")) {
    coursework.compiler_flags = read_compiler_flags(*flags);
  }
  if (const Yaml* rule = root.find("make")) {
    coursework.make = read_make_rule(*rule);
    if (problem.languages.empty()) problem.languages = {"c", "cpp"};
  }
  if (const Yaml* check = root.find("memory_check")) {
    coursework.memory_check = check->boolean();
    if (coursework.memory_check && (problem.interactor || problem.max_passes > 1)) {
      check->fail("an interactive or multi-pass problem can have no memory check", "Remove it.");
    }
  }
  if (const Yaml* count = root.find("child_processes")) {
    coursework.child_processes = static_cast<int>(count->integer(0, kMostChildProcesses));
  }
  if (const Yaml* paths = root.find("data_files")) {
    const std::vector<NamedBlob> data = read_named_files(package.files, *paths);
    // A test's own file of the same name is put in later, and so replaces the shared one.
    for (Test& test : problem.tests)
      test.files.insert(test.files.begin(), data.begin(), data.end());
  }
  if (const Yaml* shown = root.find("shown_tests"))
    coursework.shown_tests = read_shown_tests(*shown);
  if (const Yaml* late = root.find("late")) coursework.late = read_late_penalty(*late);
}

}  // namespace gavel
