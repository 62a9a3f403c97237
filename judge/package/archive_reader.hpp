#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/utf8_locale.hpp"
#include "judge/package/archive.hpp"

struct archive;

namespace gavel {

struct ArchiveEntry {
  enum class Kind { File, Folder, SymbolicLink, HardLink, Other };

  Kind kind = Kind::Other;
  std::string name;    ///< As stored: not checked.
  std::string target;  ///< Of a link.
  Bytes declared_size = 0;
  bool executable = false;
};

/// One pass over the entries of an archive. Every fault of the archive is a UserError.
class ArchiveReader {
 public:
  ArchiveReader(const Blob& content, std::string label, const std::string& name_encoding);

  std::optional<ArchiveEntry> next();
  /// Hands over the current entry's content, piece by piece.
  void read(const std::function<void(std::string_view)>& take);

 private:
  void open();
  [[noreturn]] void fail() const;

  Utf8Locale locale_;
  std::string label_;
  UniqueFd fd_;
  std::int64_t size_;
  std::int64_t position_ = 0;
  std::vector<char> packed_;
  std::vector<char> unpacked_;
  std::unique_ptr<::archive, int (*)(::archive*)> archive_;
};

}  // namespace gavel
