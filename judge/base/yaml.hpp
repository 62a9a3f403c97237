#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/diagnostics.hpp"
#include "judge/base/files.hpp"

namespace gavel {

/// A YAML value with its place in the file. Scalars keep their source text, so the reader of each
/// key decides what `010`, `NO` and `1e-6` mean. Accessors throw a UserError at this value.
struct Yaml {
  enum class Kind { Null, Scalar, List, Map };
  using Keys = std::initializer_list<std::string_view>;

  Kind kind = Kind::Null;
  Location location;
  std::string scalar;
  bool quoted = false;
  std::vector<Yaml> items;  ///< Of a list, or a map's values in the order written.
  std::string key;          ///< If this is a value in a map.
  Location key_location;

  bool is_null() const { return kind == Kind::Null; }
  bool is_scalar() const { return kind == Kind::Scalar; }
  bool is_list() const { return kind == Kind::List; }
  bool is_map() const { return kind == Kind::Map; }

  /// A map's value; null if the key is absent or its value is empty. An empty value is an empty
  /// map. A key may differ from `name` in letter case, and have '-' or ' ' for '_'.
  const Yaml* find(std::string_view name) const;
  /// A map's value, which must be there.
  const Yaml& at(std::string_view name) const;
  /// A map's values, each with its `key`.
  const std::vector<Yaml>& entries() const;
  /// A list's items. An empty value is an empty list.
  const std::vector<Yaml>& list() const;

  const std::string& text() const;
  /// A list of scalars, or a single one.
  std::vector<std::string> texts() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  double real(double least, double most) const;
  /// true/false, yes/no or on/off, in any letter case.
  bool boolean() const;

  /// One diagnostic per key of this map that is not among `known`, naming the nearest one.
  std::vector<Diagnostic> unknown_keys(Keys known) const;
  /// One warning for each key that resembles a known one, but not closely enough for `find`.
  std::vector<Diagnostic> misspelt_keys(Keys known) const;
  /// Throws the first of `unknown_keys`.
  void allow_keys(Keys known) const;

  /// Roughly how many bytes a copy of this value's content takes.
  Bytes weight() const;

  [[noreturn]] void fail(std::string message, std::string remedy) const;
};

inline constexpr Bytes kYamlSizeLimit = 4 * kMiB;
inline constexpr int kYamlDepthLimit = 64;
inline constexpr int kYamlValueLimit = 200'000;  ///< With aliases expanded.

/// Our own files refuse a key that is given twice; other tools' files keep the last.
enum class DuplicateKeys { Refuse, KeepLast };

/// Reads one document in UTF-8, UTF-16 or UTF-32, with any line ends. Throws UserError.
Yaml parse_yaml(std::string_view text, const std::string& file_name,
                DuplicateKeys duplicates = DuplicateKeys::Refuse);
Yaml load_yaml(const fs::path& path, DuplicateKeys duplicates = DuplicateKeys::Refuse);

/// A scalar in double quotes, so that no reader takes it for a number.
std::string yaml_text(std::string_view text);

/// Refuses a file whose `version` (1 when absent) is later than `newest`. Returns the version.
int format_version(const Yaml& root, int newest);

}  // namespace gavel
