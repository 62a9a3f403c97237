#include "judge/base/yaml.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/emitter.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

std::string subject_of(const Yaml& value) {
  return value.key.empty() ? "this value" : "'" + value.key + "'";
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t substituted = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({substituted, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

bool is_spelt_alike(std::string_view typed, std::string_view key) {
  const auto plain = [](unsigned char c) { return c == '-' || c == ' ' ? '_' : std::tolower(c); };
  return std::ranges::equal(typed, key, {}, plain, plain);
}

/// Empty if none is near.
std::string_view key_meant_by(const std::string& key, Yaml::Keys known) {
  constexpr std::size_t kTellingStart = 4;
  const std::string typed = lowercase(key.substr(0, 100));
  const auto distance = [&](std::string_view name) { return edit_distance(typed, name); };
  const auto* nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= std::max<std::size_t>(1, typed.size() / 3)) {
    return *nearest;
  }
  const auto* longer = std::ranges::find_if(known, [&](std::string_view name) {
    return typed.size() >= kTellingStart && name.starts_with(typed);
  });
  return longer == known.end() ? "" : *longer;
}

Diagnostic unknown_key(const Yaml& entry, Yaml::Keys known) {
  const std::string_view meant = key_meant_by(entry.key, known);
  return {entry.key_location, "unknown key '" + shortened(entry.key, 60) + "'",
          meant.empty()
              ? fmt::format("The keys here are: {}.", fmt::join(known.begin(), known.end(), ", "))
              : fmt::format("Did you mean '{}'?", meant)};
}

}  // namespace

const Yaml* Yaml::find(std::string_view name) const {
  auto found = std::ranges::find(entries(), name, &Yaml::key);
  if (found == items.end()) {
    found = std::ranges::find_if(
        items, [&](const Yaml& entry) { return is_spelt_alike(entry.key, name); });
  }
  return found == items.end() || found->is_null() ? nullptr : &*found;
}

const Yaml& Yaml::at(std::string_view name) const {
  const Yaml* value = find(name);
  if (value == nullptr) {
    fail(fmt::format("'{}' is missing", name), fmt::format("Add '{}:' with a value.", name));
  }
  return *value;
}

const std::vector<Yaml>& Yaml::entries() const {
  if (!is_map() && !is_null()) {
    fail(subject_of(*this) + " must be a map",
         "Write 'key: value' on each line, with a space after the colon.");
  }
  return items;
}

const std::vector<Yaml>& Yaml::list() const {
  if (!is_list() && !is_null()) {
    fail(subject_of(*this) + " must be a list", "Write [a, b], or '- item' on each line.");
  }
  return items;
}

const std::string& Yaml::text() const {
  if (!is_scalar()) {
    fail(subject_of(*this) + " must be a single value",
         "Write one word or number, or put the text in quotes.");
  }
  return scalar;
}

std::vector<std::string> Yaml::texts() const {
  if (is_scalar()) return {scalar};
  std::vector<std::string> all;
  for (const Yaml& item : list()) all.push_back(item.text());
  return all;
}

std::int64_t Yaml::integer(std::int64_t least, std::int64_t most) const {
  const auto value = parse_integer(text());
  if (!value || *value < least || *value > most) {
    fail(fmt::format("{} cannot be {}", subject_of(*this), shortened(scalar, 40)),
         fmt::format("Give a whole number from {} to {}, with no unit.", least, most));
  }
  return *value;
}

double Yaml::real(double least, double most) const {
  const auto value = parse_real(text());
  if (!value || *value < least || *value > most) {
    fail(fmt::format("{} cannot be {}", subject_of(*this), shortened(scalar, 40)),
         fmt::format("Give a number from {:g} to {:g}, with a point for decimals and no unit.",
                     least, most));
  }
  return *value;
}

bool Yaml::boolean() const {
  const std::string word = lowercase(text());
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  fail(fmt::format("{} cannot be {}", subject_of(*this), shortened(scalar, 40)),
       "Write true or false.");
}

std::vector<Diagnostic> Yaml::unknown_keys(Keys known) const {
  std::vector<Diagnostic> unknown;
  for (const Yaml& entry : entries()) {
    if (std::ranges::count(known, entry.key) == 0) unknown.push_back(unknown_key(entry, known));
  }
  return unknown;
}

std::vector<Diagnostic> Yaml::misspelt_keys(Keys known) const {
  std::vector<Diagnostic> misspelt;
  for (const Yaml& entry : entries()) {
    const bool is_read = std::ranges::any_of(known, std::bind_front(is_spelt_alike, entry.key));
    if (is_read || key_meant_by(entry.key, known).empty()) continue;
    misspelt.push_back(unknown_key(entry, known));
    misspelt.back().severity = Severity::Warning;
  }
  return misspelt;
}

Bytes Yaml::weight() const {
  constexpr Bytes kOfAValue = 32;
  Bytes total = kOfAValue + key.size() + scalar.size();
  for (const Yaml& item : items) total += item.weight();
  return total;
}

void Yaml::allow_keys(Keys known) const {
  const std::vector<Diagnostic> unknown = unknown_keys(known);
  if (!unknown.empty()) throw UserError(unknown.front());
}

void Yaml::fail(std::string message, std::string remedy) const {
  throw UserError(location, std::move(message), std::move(remedy));
}

std::string yaml_text(std::string_view text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << valid_utf8(text);
  return emitter.c_str();
}

int format_version(const Yaml& root, int newest) {
  const Yaml* stated = root.find("version");
  if (stated == nullptr) return 1;
  const auto version = static_cast<int>(stated->integer(1, 1'000'000));
  if (version > newest) {
    stated->fail(fmt::format("this file is of version {}, and this Gavel reads up to version {}",
                             version, newest),
                 "Use a later release of Gavel.");
  }
  return version;
}

}  // namespace gavel
