#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "judge/base/blob.hpp"
#include "judge/similarity/unused_code.hpp"

namespace gavel::similarity {

/// Only this much of a program's sources is read, and only this many of its files.
inline constexpr Bytes kComparedSourceLimit = kMiB;
inline constexpr std::size_t kComparedFileLimit = 1000;

/// A token as it is compared.
struct CodeToken {
  enum class Kind : std::uint8_t {
    Fixed,  ///< A keyword, an operator, or a name from a library.
    Name,   ///< A name that the author chose.
    Number,
    Text,
  };

  Kind kind = Kind::Fixed;
  std::uint16_t file = 0;
  std::uint32_t line = 0;
  std::uint32_t offset = 0;  ///< In its file's text.
  std::uint32_t length = 0;
  std::uint32_t text = 0;  ///< A hash of its spelling.

  /// The same for all names, for all numbers and for all strings.
  std::uint32_t shape() const {
    return kind == Kind::Fixed ? text : static_cast<std::uint32_t>(kind);
  }
  /// The same for all names.
  std::uint32_t without_name() const { return kind == Kind::Name ? shape() : text; }
};

struct CodeFile {
  std::string name;
  std::string text;  ///< With plain line feeds and no byte-order mark.
};

/// A program, read for comparing.
struct Code {
  std::vector<CodeFile> files;
  /// Without imports, unused definitions, starter code and tokens that are optional.
  std::vector<CodeToken> tokens;
  /// The tokens that were left out as starter code or as unused.
  std::vector<CodeToken> left_out;
  bool cut = false;  ///< It is over the limits, and only its start was read.
};

/// Reads programs, and leaves out what they have from the starter code. Safe to share between
/// threads.
class CodeReader {
 public:
  /// Files of `starter` that are no sources are ignored.
  explicit CodeReader(const std::vector<NamedBlob>& starter);

  /// If none of the files is in a built-in language, all are read as if they were C.
  Code read(const std::vector<NamedBlob>& files) const;

 private:
  void leave_out_starter_code(Code& code) const;

  NameSet starter_names_;
  std::unordered_set<std::uint64_t> starter_runs_;
  std::unordered_map<std::uint64_t, std::size_t> starter_lines_;  ///< How often it has each.
};

/// One step of hashing a sequence.
constexpr std::uint64_t hash_step(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 29);
}

}  // namespace gavel::similarity
