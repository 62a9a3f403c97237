#include "judge/package/load.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <unistd.h>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/cms/task.hpp"
#include "judge/package/fps/fps_file.hpp"
#include "judge/package/library_checker/library_checker.hpp"
#include "judge/package/native/native.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/reading.hpp"

namespace gavel {
namespace {

bool has_any(const PackageFiles& files, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) { return files.has(name); });
}

bool is_icpc_package(const PackageFiles& files) {
  if (has_any(files, {"problem.yaml", "domjudge-problem.ini", "tests.yaml"})) return true;
  return !files.has("problem.xml") && files.has("data/secret") &&
         has_any(files, {"input.yaml", ".timelimit", "submissions", "problem_statement",
                         "output_validator", "output_validators"});
}

bool is_fps_entry(const PackageFiles& files, const std::string& name) {
  return extension_of(name) == ".xml" && files.has_file(name) && files.is_inside(name) &&
         is_fps_file(files.blob(name));
}

bool is_fps_path(const fs::path& path) {
  return ::access(path.c_str(), R_OK) == 0 && fs::is_regular_file(path) &&
         is_fps_file(Blob::of_file(path));
}

bool is_polygon_package(const PackageFiles& files) {
  return files.has("problem.xml") && !is_fps_entry(files, "problem.xml");
}

struct PackageReader {
  bool (*recognises)(const PackageFiles&);
  Problem (*read)(const PackageFiles&);
};

/// The first that recognises a folder reads it.
constexpr PackageReader kPackageReaders[] = {
    {is_native_task, read_native_task},
    {is_hydro_package, read_hydro_package},
    {is_icpc_package, read_icpc_package},
    {is_polygon_package, read_polygon_package},
    {is_italian_task, read_italian_task},
    {is_tps_task, read_tps_task},
    {is_library_checker_problem, read_library_checker_problem},
};

const PackageReader* reader_for(const PackageFiles& files) {
  for (const PackageReader& reader : kPackageReaders) {
    if (reader.recognises(files)) return &reader;
  }
  return nullptr;
}

bool is_package(const PackageFiles& files) {
  return reader_for(files) != nullptr || files.has("input.yaml");
}

void find_packages(const PackageFiles& files, const std::string& folder, int depth,
                   std::vector<std::string>& found) {
  if (is_package(files.below(folder))) {
    found.push_back(folder);
  } else if (depth > 0) {
    for (const std::string& name : files.entries(folder)) {
      if (files.has_folder(name) && files.is_inside(name))
        find_packages(files, name, depth - 1, found);
    }
  }
}

/// Without its settings, a problem would be judged under other limits.
void refuse_misnamed_settings(const PackageFiles& files) {
  for (const std::string& name : files.entries("")) {
    const std::string meant = replaced(lowercase(name), ".yml", ".yaml");
    const bool holds_settings = meant == "problem.yaml" || meant == "input.yaml" ||
                                meant == "tests.yaml" || meant == "gavel.yaml";
    if (holds_settings && !files.has(meant)) {
      throw UserError(files.where(name), "a file of this name is not read",
                      "Rename it to " + meant + ".");
    }
  }
}

/// `spec_alone` says that the user named input.yaml, and not the tests that may lie beside it.
Problem read_any_format(const PackageFiles& files, bool spec_alone) {
  refuse_misnamed_settings(files);
  if (const PackageReader* reader = reader_for(files)) return reader->read(files);
  if (!files.has("input.yaml")) return read_plain_tests(files);
  const bool is_plain =
      !spec_alone && !has_any(files, {"data/sample", "hardened"}) && holds_plain_tests(files);
  return is_plain ? read_plain_tests(files) : read_icpc_package(files);
}

/// `[icpc:|testlib:]PATH`, unless it is arguments for the built-in comparison.
std::optional<JuryProgram> read_checker_option(const std::string& option) {
  std::optional<Protocol> protocol;
  if (option.starts_with("icpc:")) protocol = Protocol::Icpc;
  if (option.starts_with("testlib:")) protocol = Protocol::Testlib;
  const fs::path path = protocol ? option.substr(option.find(':') + 1) : option;

  if (std::error_code error; !fs::exists(path, error)) {
    const bool is_one_word = split_words(option).size() == 1;
    if (!protocol && (!is_one_word || option.find_first_of("./") == std::string::npos)) return {};
    throw UserError({path.string()}, "there is no such checker", "Check the path after --checker.");
  }
  const fs::path real = fs::canonical(path);
  Program program =
      read_jury_program(PackageFiles::open(real.parent_path()), real.filename().string());
  if (!protocol) protocol = guess_protocol(program);
  return JuryProgram{std::move(program), *protocol};
}

void replace_checker(Problem& problem, const std::string& option) {
  if (!has_plain_outputs(problem)) {
    throw UserError({problem.root.string()},
                    problem.coursework.unit_tests
                        ? "a problem with unit tests takes no checker"
                        : "an interactive or multi-pass problem cannot take another checker",
                    "Leave out --checker.");
  }
  problem.checkers.clear();
  problem.checker_gives_scores = false;
  std::vector<std::string> args;
  if (auto checker = read_checker_option(option)) {
    problem.checkers.push_back(std::move(*checker));
  } else {
    args = split_words(option);
  }
  for (Test& test : problem.tests) test.checker_args = args;
  for (SelfTest& self_test : problem.self_tests) self_test.test.checker_args = args;
  std::erase_if(problem.skipped,
                [](const Diagnostic& note) { return note.remedy == kNameTheChecker; });
}

void apply_options(Problem& problem, const LoadOptions& options) {
  if (options.time_limit) problem.limits.time = options.time_limit;
  if (options.memory_limit) problem.limits.memory = *options.memory_limit;
  if (!options.checker.empty()) replace_checker(problem, options.checker);
  if (!options.input_file.empty()) {
    problem.input_file = read_stream_name(options.input_file, {"--input-file"});
  }
  if (!options.output_file.empty()) {
    problem.output_file = read_stream_name(options.output_file, {"--output-file"});
  }
}

/// input.yaml and problem.yaml stand for their folder.
fs::path problem_root(const fs::path& path) {
  const fs::path name = path.filename();
  const bool is_marker = name == "input.yaml" || name == "problem.yaml" || name == "problem.xml";
  if (std::error_code error; !fs::is_regular_file(path, error) || is_fps_path(path)) return path;
  if (!is_marker && (extension_of(name) == ".yaml" || extension_of(name) == ".yml")) {
    throw UserError({path.string()}, "this YAML file is not one that stands for a problem",
                    "Name the problem's folder. A description of the input must be called "
                    "input.yaml, in lower case.");
  }
  if (!is_marker) return path;
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// A problem that has been found, and is still to be read.
struct Member {
  std::string name;  ///< Its place in the file or folder that holds it; empty if it is all of that.
  std::function<Problem()> read;
};

/// The problems of an FPS file are named by their places, from 1.
void add_fps_members(const FpsFile& file, const std::string& prefix, std::vector<Member>& members) {
  for (std::size_t i = 0; i < file.size(); ++i) {
    members.push_back({child_name(prefix, std::to_string(i + 1)), [=] { return file.read(i); }});
  }
}

/// Those of the FPS files that lie in a folder or an archive, beside no plain tests.
std::vector<Member> fps_members_in(const PackageFiles& top, bool is_archive) {
  std::vector<std::string> names;
  for (const std::string& name : top.entries("")) {
    const bool is_folder = top.has_folder(name) && top.is_inside(name);
    std::ranges::copy_if(is_folder ? top.entries(name) : std::vector{name},
                         std::back_inserter(names),
                         [&](const std::string& each) { return is_fps_entry(top, each); });
  }
  std::vector<Member> members;
  if (names.empty() || holds_plain_tests(top)) return members;
  for (const std::string& name : names) {
    const FpsFile file(top.blob(name), top.where(name));
    if (file.size() == 1) {
      members.push_back({name, [=] { return file.read(0); }});
    } else {
      add_fps_members(file, is_archive && names.size() == 1 ? "" : name, members);
    }
  }
  return members;
}

std::vector<Member> members_of(const fs::path& root, bool spec_alone, const LoadOptions& options) {
  std::vector<Member> members;
  if (is_fps_path(root)) {
    add_fps_members(FpsFile(Blob::of_file(root), {root.string()}), "", members);
    return members;
  }
  if (std::error_code error; extension_of(root) == ".xml" && fs::is_regular_file(root, error)) {
    throw UserError({root.string()}, "this is not FPS XML, or it cannot be read",
                    "Give a file whose root is <fps>, or the folder of a Polygon package.");
  }
  const PackageFiles top = PackageFiles::open(root, PackageFiles::Links::WithinCheckout);
  std::vector<std::string> folders;
  find_packages(top, "", 3, folders);
  if (folders.empty()) members = fps_members_in(top, !fs::is_directory(root));
  if (folders.empty() && members.empty()) folders.emplace_back();
  for (const std::string& folder : folders) {
    members.push_back({folder, [files = top.below(folder), spec_alone, &options] {
                         Problem problem = read_any_format(files, spec_alone);
                         if (options.list_unused_files) add_unused_files(files, problem);
                         return problem;
                       }});
  }
  return members;
}

/// The problems at a path. Their names are relative to `root`.
struct Listing {
  fs::path root;
  std::vector<Member> members;
};

/// "set.zip/1001" names a problem inside a file.
Listing list_members(const fs::path& path, const LoadOptions& options) {
  std::error_code error;
  fs::path file = path;
  while (file.has_relative_path() && !fs::exists(file, error)) file = file.parent_path();
  if (file == path || !fs::is_regular_file(file, error)) {
    const fs::path root = problem_root(path);
    return {root, members_of(root, root != path, options)};
  }
  std::vector<Member> members = members_of(file, false, options);
  std::erase_if(members, [&](const Member& each) { return !is_within(file / each.name, path); });
  if (members.empty()) {
    throw UserError({path.string()}, file.filename().string() + " holds no problem of this name",
                    "Name the file alone to see what it holds.");
  }
  return {file, std::move(members)};
}

/// A problem is named after its folder, or after the archive if the user named only that.
Problem load_member(const Member& member, const fs::path& root, const LoadOptions& options) {
  Problem problem = member.read();
  problem.root = root;
  problem.id = base_name_of(root);
  if (extension_of(problem.id) == ".xml") problem.id = stem_of(problem.id);
  if (fs::is_regular_file(root)) {
    problem.id = without_archive_extension(problem.id);
    // Polygon names its downloads NAME-REVISION$linux.zip.
    problem.id = problem.id.substr(0, problem.id.find('$', 1));
  }
  if (problem.titles.empty()) problem.titles["en"] = problem.id;
  apply_options(problem, options);
  return problem;
}

Diagnostic skip_notice(const fs::path& path, const UnsupportedProblem& error) {
  const Diagnostic& cause = error.diagnostic();
  return {{path.string()}, "skipped: " + cause.message, cause.remedy, Severity::Warning};
}

Problem load_only_member(const Listing& listing, const fs::path& path, const LoadOptions& options) {
  const Member& member = listing.members[0];
  const bool is_inside_file = !fs::exists(path);
  return load_member(member, is_inside_file ? listing.root / member.name : listing.root, options);
}

}  // namespace

Problem load_problem(const fs::path& path, const LoadOptions& options) {
  const Listing listing = list_members(path, options);
  if (listing.members.size() == 1) return load_only_member(listing, path, options);
  std::vector<std::string> names;
  for (const Member& member : listing.members) names.push_back(member.name);
  throw UserError(
      {path.string()},
      fmt::format("this holds {} problems: {}", names.size(), shortened(joined(names, ", "), 200)),
      fmt::format("Name one of them, as in {}.", (listing.root / names[0]).string()));
}

std::size_t count_problems(const fs::path& path) { return list_members(path, {}).members.size(); }

std::vector<FoundProblem> load_problems(const fs::path& path, const LoadOptions& options) {
  const Listing listing = list_members(path, options);
  if (listing.members.size() == 1) return {{path, load_only_member(listing, path, options)}};
  std::vector<FoundProblem> all;
  for (const Member& member : listing.members) {
    FoundProblem& found = all.emplace_back();
    found.path = listing.root / member.name;
    try {
      found.problem = load_member(member, found.path, options);
    } catch (const UnsupportedProblem& error) {
      found.fault = skip_notice(found.path, error);
      found.skipped = true;
    } catch (const UserError& error) {
      found.fault = error.diagnostic();
    }
  }
  if (std::ranges::all_of(all, &FoundProblem::skipped)) {
    throw UnsupportedProblem({path.string()},
                             fmt::format("none of its {} problems can be judged; the first is {}",
                                         all.size(), all[0].fault.message),
                             all[0].fault.remedy);
  }
  return all;
}

std::vector<Problem> load_supported_problems(const std::vector<fs::path>& paths,
                                             const LoadOptions& options,
                                             std::vector<Diagnostic>& warnings) {
  std::vector<Problem> problems;
  for (const fs::path& path : paths) {
    try {
      for (FoundProblem& found : load_problems(path, options)) {
        if (found.problem) {
          problems.push_back(std::move(*found.problem));
        } else if (found.skipped) {
          warnings.push_back(found.fault);
        } else {
          throw UserError(found.fault);
        }
      }
    } catch (const UnsupportedProblem& error) {
      if (problems.empty() && &path == &paths.back()) throw;
      warnings.push_back(skip_notice(path, error));
    }
  }
  return problems;
}

bool looks_like_problem(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    return fs::is_regular_file(path, error) &&
           (has_archive_extension(path.filename().string()) || is_fps_path(path));
  }
  try {
    const PackageFiles files = PackageFiles::open(path);
    return is_package(files) || holds_plain_tests(files) || sets_unit_tests(files);
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace gavel
