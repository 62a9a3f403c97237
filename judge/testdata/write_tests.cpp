#include "judge/testdata/write_tests.hpp"

#include <map>
#include <set>

#include "judge/base/text.hpp"
#include "judge/package/function/function.hpp"

namespace gavel {
namespace {

/// Paths below the folder, each with a hash that it was written with.
using GeneratedList = std::set<std::pair<std::string, std::string>>;

constexpr std::string_view kListHeading = "# Gavel's list of the files that it wrote, version 1\n";

GeneratedList read_generated_list(const fs::path& path) {
  GeneratedList list;
  if (!fs::exists(path)) return list;
  for (const std::string& line : split(read_file(path), '\n')) {
    const std::size_t gap = line.find("  ");
    if (gap != std::string::npos) list.emplace(trimmed(line.substr(gap)), line.substr(0, gap));
  }
  return list;
}

void write_generated_list(const fs::path& path, const GeneratedList& list) {
  std::string text(kListHeading);
  for (const auto& [name, hash] : list) text += hash + "  " + name + '\n';
  write_file(path, text);
}

/// Empty if nothing is there. A link or a folder matches no content.
std::string hash_on_disk(const fs::path& path) {
  const fs::file_status status = fs::symlink_status(path);
  if (!fs::exists(status)) return "";
  return fs::is_regular_file(path) ? Blob::of_file(path).hash() : "not a file";
}

/// The list is a file of the package, which must not steer a removal to elsewhere.
bool stays_inside(const fs::path& folder, const std::string& name) {
  return is_within(fs::weakly_canonical(folder / name), fs::weakly_canonical(folder));
}

WrittenTests write_own_files(const std::map<std::string, Blob>& wanted, const fs::path& folder) {
  const fs::path list_path = folder / ".generated";
  const GeneratedList before = read_generated_list(list_path);

  WrittenTests counts;
  GeneratedList after;
  std::vector<std::string> to_write;
  for (const auto& [name, content] : wanted) {
    const std::string found = hash_on_disk(folder / name);
    const bool ours = found.empty() || before.contains({name, found});
    if (found == content.hash()) {
      ++counts.unchanged;
    } else if (ours && stays_inside(folder, name)) {
      to_write.push_back(name);
    } else {
      throw UserError({folder / name}, "this file is in the way, and Gavel did not write it",
                      "Move or delete it, or choose another folder with --out.");
    }
    if (ours) after.emplace(name, content.hash());
  }
  if (to_write.empty() && after == before) return counts;

  // Listed first, so that after a kill every file that was written is still known as ours.
  GeneratedList both = before;
  both.insert(after.begin(), after.end());
  write_generated_list(list_path, both);
  for (const std::string& name : to_write) wanted.at(name).save(folder / name);
  counts.written = to_write.size();
  for (const auto& [name, hash] : before) {
    if (wanted.contains(name) || !stays_inside(folder, name)) continue;
    if (hash_on_disk(folder / name) == hash && fs::remove(folder / name)) ++counts.removed;
  }
  write_generated_list(list_path, after);
  return counts;
}

}  // namespace

WrittenTests write_tests(const Problem& problem, const fs::path& folder) {
  const bool has_function = !starter_files(problem).empty();
  std::map<std::string, Blob> wanted;
  for (const Test& test : problem.tests) {
    const std::string input = test.name + ".in";
    const std::string answer = test.name + ".ans";
    wanted[input] = test.input.value();
    wanted[answer] = test.answer.value();
    // Loading mends the white space of a function's tests. The teacher's files stay as they are.
    std::error_code error;
    if (!has_function || !fs::equivalent(test.origin.file, folder / input, error)) continue;
    wanted[input] = Blob::of_file(folder / input);
    if (!test.answer_was_made && fs::exists(folder / answer)) {
      wanted[answer] = Blob::of_file(folder / answer);
    }
  }
  return write_own_files(wanted, folder);
}

std::size_t write_starter_files(const Problem& problem, const fs::path& folder) {
  std::map<std::string, Blob> wanted;
  for (const NamedBlob& file : starter_files(problem)) wanted[file.name] = file.content;
  if (!wanted.empty()) write_own_files(wanted, folder);
  return wanted.size();
}

}  // namespace gavel
