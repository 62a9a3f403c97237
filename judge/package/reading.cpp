#include "judge/package/reading.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"

namespace gavel {

void read_input_yaml(const PackageFiles& files, Problem& problem) {
  if (!files.has("input.yaml")) return;
  problem.input_spec = read_input_spec(files.yaml("input.yaml", DuplicateKeys::Refuse));
  problem.input_spec_source = files.blob("input.yaml");
}

Duration read_time_limit(const std::string& text, Duration unit, const std::string& what,
                         const Location& location) {
  const double seconds = parse_real(trimmed(text)).value_or(0) * to_seconds(unit);
  if (seconds < 0.001 || seconds > 3600) {
    throw UserError(location, fmt::format("{} cannot be '{}'", what, shortened(trimmed(text), 40)),
                    unit == std::chrono::seconds(1)
                        ? "Write a number of seconds from 0.001 to 3600, such as 1.5."
                        : "Write a number of milliseconds from 1 to 3600000, such as 1500.");
  }
  return from_seconds(seconds);
}

Bytes read_size_limit(const std::string& text, Bytes unit, const std::string& what,
                      const Location& location) {
  constexpr Bytes kLargest = 1024 * kGiB;
  const Bytes smallest = unit == 1 ? kMiB : unit;
  const double bytes = parse_real(trimmed(text)).value_or(0) * static_cast<double>(unit);
  if (bytes < static_cast<double>(smallest) || bytes > static_cast<double>(kLargest)) {
    const char* name = unit == 1 ? "bytes" : unit == kKiB ? "KiB" : "MiB";
    throw UserError(location, fmt::format("{} cannot be '{}'", what, shortened(trimmed(text), 40)),
                    fmt::format("Write a plain number of {} from {} to {}.", name, smallest / unit,
                                kLargest / unit));
  }
  return static_cast<Bytes>(bytes);
}

std::string read_stream_name(const std::string& text, const Location& location) {
  if (text.empty() || text == "stdin" || text == "stdout") return {};
  if (text.find_first_of(std::string_view("/\0", 2)) != std::string::npos || text == "." ||
      text == ".." || text.size() > 255) {
    throw UserError(location, fmt::format("'{}' is not the name of a file", shortened(text, 60)),
                    "Write a name without a folder, such as input.txt.");
  }
  return text;
}

void fit_output_limit(Problem& problem, Bytes largest_answer) {
  problem.limits.output = std::max(64 * kMiB, (2 * largest_answer / kMiB + 1) * kMiB);
}

void add_accepted_example(Problem& problem, Program program) {
  program.name = "accepted/" + program.name;
  if (!problem.reference) problem.reference = program;
  const Expectation rule{
      .source = "the package", .permitted = {Verdict::AC}, .time_bound = TimeBound::Lower};
  problem.examples.push_back({std::move(program), true, {rule}});
}

void add_statement_samples(Problem& problem, const std::vector<SampleText>& samples) {
  const auto holds = [](const std::optional<Blob>& file, const std::string& text) {
    return file->size() <= 2 * text.size() + 16 &&
           trimmed(plain_text(file->read())) == trimmed(text);
  };
  const auto as_lines = [](const std::string& text) {
    return Blob::of_text(text.empty() || text.ends_with('\n') ? text : text + "\n");
  };
  // Judged samples are shown first and in the tests' order, which must not change the statement's.
  auto next = problem.interactor ? problem.tests.end() : problem.tests.begin();
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::string name = fmt::format("sample/{}", i + 1);
    next = std::find_if(next, problem.tests.end(), [&](const Test& test) {
      return holds(test.input, samples[i].input) && holds(test.answer, samples[i].answer);
    });
    // Without groups a sample leaves the secret tests, of which one must stay.
    if (problem.groups.empty() && problem.tests.size() == i + 1) next = problem.tests.end();
    if (next == problem.tests.end()) {
      problem.shown_samples.push_back({.name = name,
                                       .sample = true,
                                       .shown_input = as_lines(samples[i].input),
                                       .shown_answer = as_lines(samples[i].answer)});
      continue;
    }
    next->sample = true;
    if (problem.groups.empty()) next->name = name;
    ++next;
  }
  std::ranges::stable_partition(problem.tests,
                                [](const Test& test) { return is_under(test.name, "sample"); });
}

std::string language_of_text(std::string_view text) {
  // In UTF-8, these bytes start the characters from U+4000 to U+9FFF.
  const bool is_chinese = text.find_first_of("\xe4\xe5\xe6\xe7\xe8\xe9") != std::string::npos;
  return is_chinese ? "zh" : "en";
}

void add_warning(Problem& problem, Location location, std::string message, std::string remedy) {
  problem.findings.push_back(
      {std::move(location), std::move(message), std::move(remedy), Severity::Warning});
}

void add_skipped(Problem& problem, Location location, std::string message, std::string remedy) {
  problem.skipped.push_back(
      {std::move(location), std::move(message), std::move(remedy), Severity::Warning});
}

void add_unused(Problem& problem, Location location, const std::string& what,
                const std::string& why) {
  problem.unused.push_back(
      {std::move(location), fmt::format("{} has no effect: {}", what, why), "", Severity::Warning});
}

void add_unused_keys(Problem& problem, const Yaml& map, Yaml::Keys keys, const std::string& why) {
  for (const std::string_view key : keys) {
    const Yaml* value = map.is_map() ? map.find(key) : nullptr;
    if (value) add_unused(problem, value->key_location, fmt::format("'{}'", value->key), why);
  }
}

void add_unused_files(const PackageFiles& files, Problem& problem) {
  static const std::set<std::string> notes = {"readme", "license", "licence", "copying",
                                              "makefile"};
  std::set<std::string> reported;
  for (const auto* diagnostics : {&problem.findings, &problem.skipped, &problem.unused}) {
    for (const Diagnostic& diagnostic : *diagnostics) reported.insert(diagnostic.location.file);
  }
  // A finding at data/ or at data/secret/ is about the tests, and not about each file there.
  for (const char* folder : {"data", "data/secret"}) reported.erase(files.where(folder).file);
  const auto is_reported = [&](std::string name) {
    while (!name.empty() && !reported.contains(files.where(name).file)) name = parent_name(name);
    return !name.empty();
  };
  std::map<std::string, std::vector<std::string>> by_folder;
  for (const std::string& name : files.unread_files()) {
    if (name == "tests.lock" || notes.contains(lowercase(stem_of(name))) || is_reported(name)) {
      continue;
    }
    by_folder[parent_name(name).empty() ? "" : name.substr(0, name.find('/'))].push_back(name);
  }
  for (const auto& [folder, names] : by_folder) {
    problem.unused.push_back(
        {files.where(folder),
         fmt::format("Gavel does not use {}: {}", counted(names.size(), "file"),
                     shortened(joined(names, ", "), 400)),
         "", Severity::Warning});
  }
}

}  // namespace gavel
