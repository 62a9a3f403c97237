#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <map>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/function.hpp"
#include "judge/package/icpc/package.hpp"
#include "judge/package/native/native.hpp"
#include "judge/package/programs.hpp"

// An input and its answer have the same name but for words such as "in" and "output" and for the
// extension: 1.in and 1.out, input1.txt and output1.txt, in/1.txt and out/1.txt, 01 and 01.a.

namespace gavel {
namespace {

enum class Side { Unmarked, Input, Answer };

Side side_of_word(const std::string& word) {
  static const std::set<std::string> inputs = {"in", "inp", "input", "inputs", "stdin"};
  static const std::set<std::string> answers = {"out",    "output",  "outputs",  "ans",
                                                "answer", "answers", "expected", "stdout"};
  if (inputs.contains(word)) return Side::Input;
  return answers.contains(word) ? Side::Answer : Side::Unmarked;
}

bool is_answer_extension(const std::string& extension) {
  static const std::set<std::string> extensions = {".a",   ".ok", ".sol", ".exp",
                                                   ".res", ".ou", ".oup"};
  return extensions.contains(extension);
}

struct PlainName {
  Side side = Side::Unmarked;
  std::string test;  ///< What is left of the path: "big/3" of "big/input3.txt".
};

bool is_ascii_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

/// Removes the words that tell input from answer; the last one counts. So "testInput1" is "test1".
PlainName without_side_words(const std::string& path) {
  PlainName name;
  for (std::size_t start = 0, end = 0; start < path.size(); start = end) {
    const auto continues_word = [&] {
      const bool starts_hump = std::isupper(static_cast<unsigned char>(path[end])) != 0 &&
                               std::islower(static_cast<unsigned char>(path[end - 1])) != 0;
      return is_ascii_letter(path[start]) && is_ascii_letter(path[end]) && !starts_hump;
    };
    for (end = start + 1; end < path.size() && continues_word();) ++end;
    const std::string word = path.substr(start, end - start);
    const Side side = side_of_word(lowercase(word));
    if (side == Side::Unmarked) {
      name.test += word;
    } else {
      name.side = side;
    }
  }
  return name;
}

/// Drops the separators that removing a word left at the ends of a part, or doubled.
std::string tidied_test_name(const std::string& name) {
  constexpr std::string_view kSeparators = "._- ";
  std::vector<std::string> parts;
  for (const std::string& part : split(name, '/')) {
    std::string tidy;
    for (const char letter : part) {
      const bool follows_gap = tidy.empty() || kSeparators.find(tidy.back()) != std::string::npos;
      if (!follows_gap || kSeparators.find(letter) == std::string::npos) tidy += letter;
    }
    tidy.erase(tidy.find_last_not_of(kSeparators) + 1);
    if (!tidy.empty()) parts.push_back(tidy);
  }
  return joined(parts, "/");
}

/// Nothing for a file that is no test data, such as a source or a PDF.
std::optional<PlainName> read_plain_name(const std::string& path) {
  const std::string extension = extension_of(path);
  const bool is_bare = extension == ".txt" || extension == ".dat" || is_answer_extension(extension);
  const std::string rest = without_side_words(extension).test;
  if ((!is_bare && std::ranges::any_of(rest, is_ascii_letter)) ||
      lowercase(stem_of(path)) == "readme") {
    return std::nullopt;
  }
  PlainName name =
      without_side_words(path.substr(0, path.size() - (is_bare ? extension.size() : 0)));
  if (is_answer_extension(extension)) name.side = Side::Answer;
  name.test = tidied_test_name(name.test);
  return name;
}

/// The files that would make one test.
struct PlainCase {
  std::string name;
  std::map<Side, std::vector<std::string>> files;
};

std::map<std::string, PlainCase> match_plain_files(const std::vector<std::string>& paths) {
  std::map<std::string, PlainCase> cases;
  for (const std::string& path : paths) {
    const auto name = read_plain_name(path);
    if (!name) continue;
    PlainCase& found = cases[lowercase(name->test)];
    if (found.name.empty() || name->side == Side::Input) found.name = name->test;
    found.files[name->side].push_back(path);
  }
  for (auto& [key, found] : cases) {
    // 01 is an input because 01.a exists.
    if (found.files.contains(Side::Answer) && !found.files.contains(Side::Input) &&
        found.files.contains(Side::Unmarked)) {
      found.files[Side::Input] = found.files[Side::Unmarked];
    }
  }
  return cases;
}

bool has_test_pair(const std::vector<std::string>& paths) {
  return std::ranges::any_of(match_plain_files(paths), [](const auto& entry) {
    return entry.second.files.contains(Side::Input) && entry.second.files.contains(Side::Answer);
  });
}

Blob only_candidate(const PackageFiles& files, const std::vector<std::string>& paths,
                    const char* role) {
  const Blob file = files.blob(paths[0]);
  const Blob content = with_unix_lines(file);
  for (const std::string& other : paths) {
    if (other != paths[0] && with_unix_lines(files.blob(other)).hash() != content.hash()) {
      throw UserError(
          files.where(paths[0]),
          fmt::format("both this and {} could be the {} of one test, and they differ", other, role),
          "Remove or rename one of them.");
    }
  }
  const std::string mark = file.read(2);
  if (mark == "\xFF\xFE" || mark == "\xFE\xFF") {
    throw UserError(files.where(paths[0]), "this file is in UTF-16", "Save it as UTF-8.");
  }
  return content;
}

/// At the start of a word only: a counterexample is a secret.
bool looks_like_sample(const std::string& name) {
  std::string words = " " + lowercase(name);
  std::ranges::replace_if(words, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  words = replaced(words, "counter example", "");
  return words.find(" sample") != std::string::npos || words.find(" example") != std::string::npos;
}

/// Folders such as tests/ that hold every test say nothing about one.
void drop_common_folders(std::vector<Test>& tests) {
  while (tests[0].name.find('/') != std::string::npos) {
    const std::string folder = tests[0].name.substr(0, tests[0].name.find('/') + 1);
    if (!std::ranges::all_of(tests,
                             [&](const Test& test) { return test.name.starts_with(folder); }))
      return;
    for (Test& test : tests) test.name.erase(0, folder.size());
  }
}

/// Samples first, and then as people count: 2 before 10.
void name_and_order(std::vector<Test>& tests) {
  drop_common_folders(tests);
  for (Test& test : tests) {
    test.sample = looks_like_sample(test.name);
    const std::string section = test.sample ? "sample/" : "secret/";
    if (test.name.empty()) test.name = "test";
    if (!test.name.starts_with(section)) test.name = section + test.name;
  }
  std::ranges::sort(tests, [](const Test& left, const Test& right) {
    return ::strverscmp(left.name.c_str(), right.name.c_str()) < 0;
  });
  const auto twin = std::ranges::adjacent_find(tests, {}, &Test::name);
  if (twin != tests.end()) {
    throw UserError(twin->origin, fmt::format("two tests would be named '{}'", twin->name),
                    "Rename one.");
  }
}

void note_unused_checker(const PackageFiles& files, const std::vector<std::string>& paths,
                         Problem& problem) {
  static const std::set<std::string> names = {"check", "checker", "chk", "spj"};
  for (const std::string& path : paths) {
    if (!names.contains(lowercase(stem_of(path))) || !is_program_entry(files, path)) continue;
    add_skipped(problem, files.where(path), "this looks like a checker, and is not used",
                kNameTheChecker);
  }
}

/// The folders of an ICPC package that hold programs. They mean the same beside plain tests.
bool is_in_program_folder(const std::string& path) {
  return std::ranges::any_of(std::array{"submissions", "input_validators", "output_validator",
                                        "output_validators", "include", "testlib"},
                             [&](const char* folder) { return is_under(path, folder); });
}

void read_package_parts(IcpcPackage& package) {
  package.edition = Edition::Current;
  read_domjudge_settings(package);
  read_gavel_yaml(package);
  read_jury_programs(package);
  read_documents(package);
  read_input_yaml(package.files, package.problem);
  // Without an accepted one, submissions/ is likelier to hold a class's work than examples.
  if (package.files.has_folder("submissions/accepted")) read_examples(package);
  read_expectations(package);
  read_coursework(package);
  read_function(package.files, package.problem);
}

/// The folder "1.files" holds the files that a submission finds on the test "1.in".
std::string folder_of_files(const std::string& input) {
  return child_name(parent_name(input), stem_of(input) + ".files");
}

std::vector<std::string> paths_of_test_data(const PackageFiles& files) {
  const std::vector<std::string> data_files = data_file_paths(files);
  std::vector<std::string> paths = files.files_below("");
  std::erase_if(paths, [&](const std::string& path) {
    return is_in_program_folder(path) || path.find(".files/") != std::string::npos ||
           std::ranges::any_of(data_files, [&](const auto& data) { return is_under(path, data); });
  });
  return paths;
}

}  // namespace

Problem read_plain_tests(const PackageFiles& files) {
  IcpcPackage package(files);
  Problem& problem = package.problem;
  const std::vector<std::string> paths = paths_of_test_data(files);
  if (sets_unit_tests(files)) {
    if (has_test_pair(paths)) {
      throw UserError(files.where("gavel.yaml"), "there are both unit tests and tests with inputs",
                      "Make them two problems, or list those files under data_files.");
    }
    read_package_parts(package);
    return std::move(problem);
  }
  Bytes largest_answer = 0;
  problem.tests.reserve(paths.size() / 2);
  for (const auto& [key, found] : match_plain_files(paths)) {
    const auto inputs = found.files.find(Side::Input);
    const auto answers = found.files.find(Side::Answer);
    if (inputs != found.files.end() && answers != found.files.end()) {
      problem.tests.push_back({.name = found.name,
                               .origin = files.where(inputs->second[0]),
                               .input = only_candidate(files, inputs->second, "input"),
                               .answer = only_candidate(files, answers->second, "answer"),
                               .files = files.contents(folder_of_files(inputs->second[0]))});
      largest_answer = std::max(largest_answer, files.blob(answers->second[0]).size());
    } else if (inputs != found.files.end()) {
      throw UserError(files.where(inputs->second[0]), "this input has no answer",
                      "Add one of a matching name, as 1.out is for 1.in, or remove the input.");
    } else if (answers != found.files.end() && last_name(answers->second[0]) != "a.out") {
      add_skipped(problem, files.where(answers->second[0]), "this answer has no input",
                  "Add one of a matching name, as 1.in is for 1.out, or remove the answer.");
    }
  }
  if (problem.tests.empty()) {
    throw UserError(files.where(""),
                    "there is no problem here: no problem.yaml, no problem.xml and no tests",
                    "Name tests in pairs, such as 1.in and 1.out, or start with `gavel new`.");
  }
  name_and_order(problem.tests);
  fit_output_limit(problem, largest_answer);
  read_package_parts(package);
  if (problem.checkers.empty()) note_unused_checker(files, paths, problem);
  if (!problem.limits.time) problem.limits.time = kDefaultTimeLimit;
  return std::move(problem);
}

bool holds_plain_tests(const PackageFiles& files) {
  static const std::set<std::string> test_folders = {"data", "test", "tests", "testdata",
                                                     "testcases"};
  std::vector<std::string> paths;
  for (const std::string& name : files.entries("")) {
    if (!files.has_folder(name)) {
      paths.push_back(name);
    } else if (side_of_word(lowercase(name)) != Side::Unmarked ||
               test_folders.contains(lowercase(name))) {
      std::ranges::move(files.files_below(name), std::back_inserter(paths));
    }
  }
  return has_test_pair(paths);
}

}  // namespace gavel
