#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/library_checker/library_checker.hpp"
#include "judge/package/library_checker/toml.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// Each dot of a key nests a table. toml++ recurses through those, and sets no limit of its own.
constexpr int kMostTomlDots = 5000;

/// The repository's common/, which holds testlib.h and random.h.
std::optional<PackageFiles> find_common_headers(const PackageFiles& files) {
  for (const char* folder : {"common", "../common", "../../common"}) {
    if (files.has_folder(folder) && files.is_inside(folder)) return files.below(folder);
  }
  // A repository that was downloaded as a zip has no .git to show where it begins.
  const fs::path top = fs::path(files.where("").file) / "../..";
  std::error_code error;
  if (!fs::exists(top / "generate.py", error) || !fs::is_directory(top / "common", error))
    return {};
  return PackageFiles::open(top / "common");
}

class InfoTomlReader {
 public:
  explicit InfoTomlReader(const PackageFiles& files) : files_(files) {
    const std::string text = plain_text(files.text("info.toml", kMiB));
    if (std::ranges::count(text, '.') > kMostTomlDots) {
      throw UserError(files.where("info.toml"),
                      fmt::format("this file has more than {} dots", kMostTomlDots),
                      "Nest its keys less deeply.");
    }
    try {
      info_ = toml::parse(text);
    } catch (const toml::parse_error& error) {
      throw UserError(place_of(error.source()), std::string(error.description()),
                      "Write valid TOML.");
    }
  }

  Problem read() {
    if (const auto title = info_["title"].value<std::string>()) problem_.titles["en"] = *title;
    problem_.limits = {
        .time = read_time_limit(fmt::format("{}", info_["timelimit"].value_or(0.0)),
                                std::chrono::seconds(1), "timelimit", files_.where("info.toml")),
        .memory = 1024 * kMiB,
        .output = 256 * kMiB,
        .code = kMiB};
    problem_.time_rules.strict_margins = false;
    problem_.provenance.source = "Library Checker";
    read_parameters();
    problem_.checkers.push_back(
        {program(info_["checker"].value_or("checker.cpp")), Protocol::Testlib});
    problem_.input_validators.push_back(
        {program(info_["verifier"].value_or("verifier.cpp")), Protocol::Testlib});
    for (const toml::table* entry : tables("tests")) read_tests(*entry);
    std::ranges::stable_partition(problem_.tests, &Test::sample);
    if (problem_.tests.empty()) {
      throw UnsupportedProblem(files_.where("info.toml"), "this problem has no tests",
                               "List some.");
    }
    read_solution("correct.cpp", {});
    problem_.reference = problem_.examples[0].program;
    for (const toml::table* entry : tables("solutions")) {
      if (name_in(*entry) != "correct.cpp") read_solution(name_in(*entry), *entry);
    }
    std::ranges::stable_partition(problem_.examples, &Example::accepted);
    read_statements();
    read_input_yaml(files_, problem_);
    return std::move(problem_);
  }

 private:
  Location place_of(const toml::source_region& region) const {
    return {files_.where("info.toml").file, static_cast<int>(region.begin.line)};
  }

  std::vector<const toml::table*> tables(const char* key) const {
    std::vector<const toml::table*> found;
    const toml::array* list = info_[key].as_array();
    if (list == nullptr) return found;
    for (const toml::node& entry : *list) {
      if (entry.is_table()) found.push_back(entry.as_table());
    }
    return found;
  }

  std::string name_in(const toml::table& entry) const {
    const std::string name = entry["name"].value_or("");
    if (!name.empty() && name.find('/') == std::string::npos) return name;
    throw UserError(place_of(entry.source()), "this entry needs the name of a file",
                    "Write name = \"random.cpp\".");
  }

  void read_parameters() {
    std::string header;
    if (const toml::table* all = info_["params"].as_table()) {
      for (const auto& [key, node] : *all) {
        std::string& value = parameters_[std::string(key.str())];
        if (node.is_integer()) {
          value = std::to_string(node.as_integer()->get());
          header += fmt::format("#define {} (long long){}\n", key.str(), value);
        } else if (node.is_floating_point()) {
          value = fmt::format("{}", node.as_floating_point()->get());
          if (value.find_first_of(".e") == std::string::npos) value += ".0";
          header += fmt::format("#define {} {}\n", key.str(), value);
        } else if (node.is_string()) {
          value = node.as_string()->get();
          header += fmt::format("#define {} \"{}\"\n", key.str(), value);
        } else {
          throw UserError(place_of(node.source()), "a parameter cannot be of this type",
                          "Write a number or a text.");
        }
      }
    }
    params_h_ = Blob::of_text(header);
  }

  /// What `#include "wanted"` means in the file `from`. A header of common/ goes to the program's
  /// top, where the compiler looks, unless the problem has a file of that name there.
  std::optional<NamedBlob> header_for(const std::string& from, const std::string& wanted) const {
    const std::string beside = (fs::path(parent_name(from)) / wanted).lexically_normal();
    if (beside == "params.h") return NamedBlob{beside, params_h_};
    if (beside.starts_with("..") || beside.starts_with('/')) return std::nullopt;
    if (files_.has_file(beside)) return files_.named(beside, beside);
    if (common_ && last_name(wanted) == wanted && common_->has_file(wanted)) {
      return common_->named(wanted, files_.has(wanted) ? beside : wanted);
    }
    if (wanted == "testlib.h" || wanted == "random.h") {
      throw UserError(files_.where(from), "this needs common/" + wanted + " of the repository",
                      "Leave the problem in the repository, or copy common/ into its folder.");
    }
    return std::nullopt;
  }

  void add_source(Program& program, const NamedBlob& file) const {
    if (std::ranges::count(program.files, file.name, &NamedBlob::name) > 0) return;
    program.files.push_back(file);
    for (const std::string& line : split(file.content.read(), '\n')) {
      const std::optional<std::string> wanted = quoted_include(line);
      const auto header = wanted ? header_for(file.name, *wanted) : std::nullopt;
      if (header) add_source(program, *header);
    }
  }

  /// The source with all that it includes, under their paths in the problem.
  Program program(const std::string& name) const {
    Program made{.name = last_name(name), .language = name.ends_with(".cpp") ? "cpp17" : ""};
    add_source(made, files_.named(name, name));
    if (made.files.size() == 1) made.files[0].name = made.name;
    return made;
  }

  void read_tests(const toml::table& entry) {
    const std::string name = name_in(entry);
    const std::string stem = stem_of(name);
    const std::int64_t count = entry["number"].value_or(std::int64_t{-1});
    if (count < 0 || count > 10'000 - std::ssize(problem_.tests) || !stems_.insert(stem).second) {
      throw UserError(place_of(entry.source()), "these tests cannot be made",
                      "List each name once, with a `number`. There may be 10000 tests in all.");
    }
    const bool is_stored = name.ends_with(".in");
    if (!is_stored) problem_.generators[stem] = program("gen/" + name);
    for (std::int64_t i = 0; i < count; ++i) {
      const std::string own = fmt::format("{}_{:02}", stem, i);
      Test& test = problem_.tests.emplace_back(
          Test{.sample = stem == "example", .origin = place_of(entry.source())});
      test.name = (test.sample ? "sample/" : "secret/") + own;
      if (is_stored) {
        test.input = with_unix_lines(files_.blob("gen/" + own + ".in"));
      } else {
        test.recipe = GeneratorCall{stem, {std::to_string(i)}};
      }
    }
  }

  void read_solution(const std::string& name, const toml::table& entry) {
    using enum Verdict;
    Expectation rule{.source = "info.toml", .permitted = {AC}};
    const std::string expected = entry["expect"].value_or("");
    for (const auto& [word, verdict] : {std::pair{"WA", WA}, {"TLE", TLE}, {"RE", RTE}}) {
      if (expected == word) rule.required = {verdict};
      if (expected == word || entry["allow_" + lowercase(word)].value_or(false)) {
        rule.permitted.push_back(verdict);
      }
    }
    Example example{program("sol/" + name), rule.permitted.size() == 1};
    if (example.accepted) rule.time_bound = TimeBound::Lower;
    if (entry["function"].value_or(false)) {
      add_source(example.program, files_.named("grader/grader.cpp", "grader/grader.cpp"));
      // The solution has grader/ on its include path.
      if (mentions(program("sol/" + name), "\"solve.hpp\"")) {
        add_source(example.program, files_.named("grader/solve.hpp", "solve.hpp"));
      }
    }
    example.program.name = (example.accepted ? "accepted/" : "other/") + name;
    example.expectations = {rule};
    problem_.examples.push_back(std::move(example));
  }

  void read_statements() {
    if (!files_.has_file("task.md")) return;
    const std::string source = files_.text("task.md", kMiB);
    for (const std::string language : {"en", "ja"}) {
      if (language == "ja" && source.find("@{lang.ja}") == std::string::npos) continue;
      problem_.statements.push_back(
          {language, DocumentFormat::Markdown,
           Blob::of_text(library_checker_statement(source, language, parameters_))});
    }
  }

  const PackageFiles& files_;
  const std::optional<PackageFiles> common_ = find_common_headers(files_);
  toml::table info_;
  std::map<std::string, std::string> parameters_;
  Blob params_h_;
  std::set<std::string> stems_;
  Problem problem_;
};

}  // namespace

bool is_library_checker_problem(const PackageFiles& files) {
  return files.has_file("info.toml") && (files.has_folder("gen") || files.has_folder("sol"));
}

Problem read_library_checker_problem(const PackageFiles& files) {
  return InfoTomlReader(files).read();
}

}  // namespace gavel
