#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/test_data.hpp"

namespace gavel {
namespace {

/// The paths in data/.generated, whose lines are "HASH  PATH".
std::set<std::string> generated_files(const PackageFiles& files) {
  std::set<std::string> names;
  if (!files.has_file("data/.generated")) return names;
  for (const std::string& line : split(files.text("data/.generated"), '\n')) {
    const std::size_t gap = line.find("  ");
    if (gap != std::string::npos) names.emplace(trimmed(line.substr(gap)));
  }
  return names;
}

Yaml read_settings(const IcpcPackage& package, const std::string& path) {
  const std::string text = package.with_constants(package.files.text(path, kYamlSizeLimit));
  Yaml settings = parse_yaml(text, package.files.where(path).file, DuplicateKeys::KeepLast);
  package.count_expansion(settings.weight(), settings.location);
  return settings;
}

/// 2025-09 takes a file of another name to be absent. The tools of older packages judge it.
bool is_usable_name(IcpcPackage& package, const std::string& name) {
  if (std::ranges::all_of(split(name, '/'), is_portable_name)) return true;
  if (package.edition != Edition::Current) return true;
  if (name.ends_with(".in")) {
    add_skipped(package.problem, package.files.where("data/" + name),
                "the format does not count a file of such a name as a test",
                "Use only ASCII letters, digits, '_', '.' and '-' in the name.");
  }
  return false;
}

/// An archive that leaves out its largest inputs keeps the links by which other groups share them.
/// Such a test is reported as its original is: as an answer without an input.
bool is_link_to_omitted_input(const PackageFiles& files, const std::string& path) {
  const std::string answer = fs::path(path).replace_extension(".ans");
  if (!path.ends_with(".in") || files.is_inside(path) || !files.is_inside(answer)) return false;
  fs::path original = files.blob(answer).path();
  return !fs::exists(fs::symlink_status(original.replace_extension(".in")));
}

void add_data_file(IcpcPackage& package, TestData& data, const std::string& name) {
  const PackageFiles& files = package.files;
  const std::string path = "data/" + name;
  const std::string base = last_name(name);
  if (const std::size_t end = name.find(".files/"); end != std::string::npos) {
    const std::string inner = name.substr(name.find('/', end) + 1);
    data.cases[name.substr(0, end)].files.push_back(files.named(path, inner));
  } else if (base == "test_group.yaml" || base == "testdata.yaml") {
    if (data.settings.contains(parent_name(name))) {
      add_skipped(package.problem, files.where(path), "this is not read, since test_group.yaml is",
                  "Move its keys there.");
    } else {
      data.settings[parent_name(name)] = read_settings(package, path);
    }
  } else if (name.ends_with(".yaml")) {
    const std::string test = child_name(parent_name(name), stem_of(name));
    if (files.has("data/" + test + ".in")) data.cases[test].settings = read_settings(package, path);
  } else if (!is_link_to_omitted_input(files, path)) {
    for (const std::string& suffix : test_part_suffixes()) {
      if (!name.ends_with(suffix) || !is_usable_name(package, name)) continue;
      DataCase& found = data.cases[name.substr(0, name.size() - suffix.size())];
      found.parts[suffix] = files.blob(path);
      if (suffix == ".in" || found.origin.file.empty()) found.origin = files.where(path);
    }
  }
}

bool is_data_section(const std::string& name) {
  static const std::set<std::string> sections = {
      "sample",          "secret",       "invalid_input", "invalid_inputs",  "invalid_output",
      "invalid_outputs", "valid_output", "valid_outputs", "test_group.yaml", "testdata.yaml"};
  return sections.contains(name);
}

}  // namespace

const Yaml* TestData::inherited(std::string folder, std::string_view key) const {
  for (;; folder = parent_name(folder)) {
    const auto found = settings.find(folder);
    if (const Yaml* value = found == settings.end() ? nullptr : found->second.find(key))
      return value;
    if (folder.empty()) return nullptr;
  }
}

bool TestData::has_secret_input() const {
  return std::ranges::any_of(cases, [](const auto& entry) {
    return is_under(entry.first, "secret") &&
           (entry.second.parts.contains(".in") || entry.second.recipe.index() != 0);
  });
}

const std::vector<std::string>& test_part_suffixes() {
  static const std::vector<std::string> suffixes = {
      ".in",          ".ans",          ".out",           ".hint",        ".desc",
      ".interaction", ".in.statement", ".ans.statement", ".in.download", ".ans.download"};
  return suffixes;
}

bool is_judged(const std::string& name) {
  return name.starts_with("sample/") || name.starts_with("secret/");
}

TestData read_data_folder(IcpcPackage& package) {
  const PackageFiles& files = package.files;
  const std::set<std::string> generated = generated_files(files);
  TestData data;
  for (const std::string& entry : files.entries("data")) {
    if (!is_data_section(last_name(entry))) {
      if (entry.ends_with(".in") || (files.has_folder(entry) && files.is_inside(entry))) {
        add_warning(package.problem, files.where(entry), "nothing here is judged",
                    "Tests belong in data/sample and data/secret.");
      }
      continue;
    }
    for (const std::string& path :
         files.has_folder(entry) ? files.files_below(entry) : std::vector{entry}) {
      const std::string name = path.substr(path.find('/') + 1);
      if (generated.contains(name)) {
        files.mark_as_read(path);
      } else {
        add_data_file(package, data, name);
      }
    }
  }
  for (const Yaml& entry : package.old_grading) {
    Yaml& settings = data.settings[""];
    if (settings.find(entry.key) == nullptr) settings.items.push_back(entry);
    settings.kind = Yaml::Kind::Map;
  }
  return data;
}

}  // namespace gavel
