#include "judge/package/icpc/generators_rules.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <sodium/crypto_hash_sha512.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/test_data.hpp"

namespace gavel {

std::uint64_t bapctools_seed(const std::string& salt, std::int64_t count,
                             const std::string& command) {
  const std::string text = fmt::format(
      "{}{}{}", salt, count == 1 ? "" : fmt::format(":{}", count - 1), trimmed(command));
  std::array<unsigned char, crypto_hash_sha512_BYTES> digest{};
  crypto_hash_sha512(digest.data(), reinterpret_cast<const unsigned char*>(text.data()),
                     text.size());
  std::uint64_t seed = 0;
  for (const unsigned char byte : digest) seed = ((seed << 8) | byte) & 0x7fff'ffff;
  return seed;
}

bool is_case_entry(const Yaml& entry) {
  const auto makes_case = [](const Yaml& value) {
    return value.key == "generate" || value.key == "copy" || value.key == "count" ||
           std::ranges::count(test_part_suffixes(), "." + value.key) > 0;
  };
  return !entry.is_map() || std::ranges::any_of(entry.items, makes_case);
}

const Yaml* key_of_entry(const Yaml& entry, std::string_view key) {
  return entry.is_map() ? entry.find(key) : nullptr;
}

std::vector<std::int64_t> count_values(const Yaml& entry) {
  constexpr std::int64_t kMost = 1000;
  constexpr std::int64_t kLargest = std::int64_t{1} << 60;
  const Yaml* count = key_of_entry(entry, "count");
  if (count == nullptr) return {1};
  std::vector<std::int64_t> values;
  if (count->is_list() && !count->items.empty()) {
    for (const Yaml& item : count->items) values.push_back(item.integer(-kLargest, kLargest));
    return values;
  }
  const std::string& text = count->text();
  const std::size_t dots = text.find("..=");
  const auto first = dots == std::string::npos ? 1 : parse_integer(text.substr(0, dots));
  const auto last = parse_integer(dots == std::string::npos ? text : text.substr(dots + 3));
  if (!first || !last || *first < -kLargest || *last > kLargest || *last < *first ||
      *last - *first >= kMost) {
    count->fail(fmt::format("count cannot be '{}'", text),
                fmt::format("Write a number up to {}, a list, or a range such as 0..=9.", kMost));
  }
  for (std::int64_t value = *first; value <= *last; ++value) values.push_back(value);
  return values;
}

std::vector<const Yaml*> members_of(const Yaml& folder) {
  std::vector<const Yaml*> members;
  const Yaml* data = folder.find("data");
  if (data == nullptr) return members;
  for (const Yaml& item : data->is_list() ? data->items : data->entries()) {
    if (!data->is_list()) {
      members.push_back(&item);
    } else {
      for (const Yaml& member : item.entries()) members.push_back(&member);
    }
  }
  if (!data->is_list()) std::ranges::sort(members, {}, &Yaml::key);
  return members;
}

bool is_numbered(const Yaml& folder) { return folder.find("data") && folder.at("data").is_list(); }

std::size_t count_numbered_cases(const Yaml& folder) {
  std::size_t total = 0;
  for (const Yaml* member : members_of(folder)) {
    if (!is_case_entry(*member)) {
      total += count_numbered_cases(*member);
    } else if (is_numbered(folder)) {
      total += count_values(*member).size();
    }
  }
  return total;
}

std::string numbered_name(const std::string& key, std::size_t number, std::size_t total) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), key.empty() ? "" : "-",
                     key);
}

}  // namespace gavel
