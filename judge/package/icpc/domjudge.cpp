#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"

namespace gavel {
namespace {

std::string without_quotes(std::string_view text) {
  text = trimmed(text);
  if (text.size() >= 2 && (text[0] == '"' || text[0] == '\'')) {
    return std::string(text.substr(1, text.find(text[0], 1) - 1));
  }
  return std::string(trimmed(text.substr(0, text.find(';'))));
}

/// The first limit that is stated counts.
void take_time_limit(Problem& problem, const std::string& text, const std::string& what,
                     const Location& location) {
  std::optional<Duration>& limit = problem.limits.time;
  if (!limit) {
    limit = read_time_limit(text, std::chrono::seconds(1), what, location);
  } else if (const auto seconds = parse_real(trimmed(text));
             !seconds || std::abs(*seconds - to_seconds(*limit)) > 1e-6) {
    add_warning(problem, location,
                "this time limit is not used: another file states " + format_duration(*limit),
                "Remove one of them.");
  }
}

void read_ini_entry(IcpcPackage& package, const std::string& key, const std::string& value,
                    const Location& location) {
  Problem& problem = package.problem;
  if (value.empty() || key.starts_with(';') || key.starts_with('#')) return;
  if (key != "name" && key != "timelimit" && key != "special_compare" && key != "special_run") {
    add_unused(problem, location, fmt::format("'{}'", key), "it is a setting of a DOMjudge server");
  }
  if (key == "name" && problem.titles.empty()) problem.titles["en"] = value;
  if (key == "timelimit") take_time_limit(problem, value, key, location);
  const bool has_own =
      package.files.has("output_validators") || package.files.has("output_validator");
  if ((key == "special_compare" || key == "special_run") && !has_own) {
    throw UserError(location,
                    fmt::format("{} names '{}', a program kept on a DOMjudge server", key, value),
                    "Put its source into output_validator/, or remove this line.");
  }
  if (key == "special_compare" || key == "special_run") package.custom_validation = true;
}

/// The rest of each line that holds the tag, in lower case.
std::vector<std::string> tag_values(const Program& submission, std::string_view tag) {
  std::vector<std::string> values;
  for (const NamedBlob& file : submission.files) {
    const std::string text = lowercase(file.content.read(kMiB));
    for (std::size_t at = 0; (at = text.find(tag, at)) != std::string::npos;) {
      at += tag.size();
      const std::string rest = text.substr(at, text.find_first_of("\r\n", at) - at);
      values.emplace_back(trimmed(replaced(rest, "*/", "")));
    }
  }
  return values;
}

/// Empty unless every name is a verdict.
std::vector<Verdict> tagged_verdicts(const std::string& value) {
  static const std::map<std::string, Verdict> names = {
      {"correct", Verdict::AC},       {"accepted", Verdict::AC},
      {"wrong_answer", Verdict::WA},  {"no_output", Verdict::WA},
      {"timelimit", Verdict::TLE},    {"time_limit_exceeded", Verdict::TLE},
      {"run_error", Verdict::RTE},    {"run_time_error", Verdict::RTE},
      {"output_limit", Verdict::OLE}, {"compiler_error", Verdict::CE}};
  std::vector<Verdict> verdicts;
  for (const std::string& word : split(replaced(value, "-", "_"), ',')) {
    const auto found = names.find(std::string(trimmed(word)));
    if (found == names.end()) return {};
    verdicts.push_back(found->second);
  }
  return verdicts;
}

}  // namespace

void read_domjudge_settings(IcpcPackage& package) {
  const PackageFiles& files = package.files;
  std::optional<Duration>& limit = package.problem.limits.time;
  const std::string ini = "domjudge-problem.ini";
  if (files.has_file(ini)) {
    Location location = files.where(ini);
    for (const std::string& line : split(plain_text(files.text(ini, kMiB)), '\n')) {
      ++location.line;
      const std::size_t equals = line.find('=');
      if (equals == std::string::npos) continue;
      read_ini_entry(package, lowercase(trimmed(line.substr(0, equals))),
                     without_quotes(line.substr(equals + 1)), location);
    }
  }
  if (files.has_file(".timelimit")) {
    take_time_limit(package.problem, plain_text(files.text(".timelimit", kKiB)), "the time limit",
                    {files.where(".timelimit").file, 1});
  }
  if (!limit && files.has_file(ini)) limit = std::chrono::seconds(10);
}

Expectation tagged_expectation(const Program& submission) {
  Expectation rule{.source = "the @EXPECTED tag in its source"};
  for (const char* tag : {"@expected_results@:", "@expected_score@:"}) {
    for (const std::string& value : tag_values(submission, tag)) {
      if (const auto score = parse_real(value)) rule.score = {*score, *score};
      std::ranges::copy(tagged_verdicts(value), std::back_inserter(rule.overall));
    }
  }
  return rule;
}

}  // namespace gavel
