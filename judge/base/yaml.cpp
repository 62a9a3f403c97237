#include "judge/base/yaml.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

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

std::string remedy_for_key(const std::string& key, std::initializer_list<std::string_view> known) {
  const std::string typed = lowercase(key.substr(0, 100));
  const auto distance = [&](std::string_view name) { return edit_distance(typed, name); };
  const auto* nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= std::max<std::size_t>(1, typed.size() / 3)) {
    return fmt::format("Did you mean '{}'?", *nearest);
  }
  return "The keys here are: " + joined({known.begin(), known.end()}, ", ") + ".";
}

}  // namespace

const Yaml* Yaml::find(std::string_view name) const {
  const auto found = std::ranges::find(entries(), name, &Yaml::key);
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

std::vector<Diagnostic> Yaml::unknown_keys(std::initializer_list<std::string_view> known) const {
  std::vector<Diagnostic> unknown;
  for (const Yaml& entry : entries()) {
    if (std::ranges::find(known, entry.key) != known.end()) continue;
    unknown.push_back({entry.key_location, "unknown key '" + shortened(entry.key, 60) + "'",
                       remedy_for_key(entry.key, known)});
  }
  return unknown;
}

void Yaml::allow_keys(std::initializer_list<std::string_view> known) const {
  const std::vector<Diagnostic> unknown = unknown_keys(known);
  if (!unknown.empty()) throw UserError(unknown.front());
}

void Yaml::fail(std::string message, std::string remedy) const {
  throw UserError(location, std::move(message), std::move(remedy));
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
