#include "judge/search/hardened.hpp"

#include <algorithm>
#include <cctype>

#include "judge/base/hash.hpp"

namespace gavel {
namespace {

/// The package format takes a file with any other character in its name for absent.
std::string test_name_from(std::string label) {
  std::ranges::replace_if(label, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return label.empty() ? "input" : label.substr(0, 60);
}

}  // namespace

void require_problem_folder(const Problem& problem) {
  if (fs::is_directory(problem.root)) return;
  throw UserError({problem.root.string()}, "tests can be added only to a problem's folder",
                  "name the folder; `gavel import` makes one from an archive");
}

fs::path save_hardened(const Problem& problem, const HardenedTest& test) {
  require_problem_folder(problem);
  fs::path folder = problem.root / "hardened";
  constexpr std::string_view kSecret = "secret/";
  if (problem.scored && test.group.starts_with(kSecret))
    folder /= test.group.substr(kSecret.size());

  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, no_folder)) {
    if (entry.path().extension() == ".in" && entry.is_regular_file() &&
        entry.file_size() == test.input.size() && read_file(entry.path()) == test.input) {
      return entry.path();
    }
  }
  const std::string name = test_name_from(test.label) + "-" + hash_of(test.input).substr(0, 8);
  if (test.answer) write_file(folder / (name + ".ans"), *test.answer);
  write_file(folder / (name + ".in"), test.input);
  return folder / (name + ".in");
}

}  // namespace gavel
