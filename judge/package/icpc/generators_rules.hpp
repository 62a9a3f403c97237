#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/base/yaml.hpp"

// How BAPCtools counts, names and seeds the entries of generators.yaml.

namespace gavel {

/// The SHA-512 of these, as one big-endian number, modulo 2^31.
std::uint64_t bapctools_seed(const std::string& salt, std::int64_t count,
                             const std::string& command);

/// Whether the entry is a test, and not a folder.
bool is_case_entry(const Yaml& entry);
/// The entry's value for `key`. Null if the key is absent, or if the entry is a bare command.
const Yaml* key_of_entry(const Yaml& entry, std::string_view key);
/// `count` is a number, a list of numbers, or a range `-4..=5`.
std::vector<std::int64_t> count_values(const Yaml& entry);

/// A folder's tests and subfolders: a list's in order, a map's by name.
std::vector<const Yaml*> members_of(const Yaml& folder);
bool is_numbered(const Yaml& folder);
std::size_t count_numbered_cases(const Yaml& folder);
std::string numbered_name(const std::string& key, std::size_t number, std::size_t total);

}  // namespace gavel
