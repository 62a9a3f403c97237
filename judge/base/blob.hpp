#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "judge/base/files.hpp"
#include "judge/base/hash.hpp"

namespace gavel {

/// Immutable bytes of any size, wherever they live. Cheap to copy, and safe to share between
/// threads. Reading throws HostError if the file behind it has gone.
class Blob {
 public:
  /// No bytes.
  Blob();
  static Blob of_text(std::string text);
  /// The file is not opened until it is read. `keep_alive` is held as long as the blob is, for a
  /// file in a temporary folder or in the cache. With `known_hash`, the file is never hashed.
  static Blob of_file(const fs::path& path, std::shared_ptr<const void> keep_alive = {},
                      std::string known_hash = {});
  /// Takes over a regular file that nobody writes any more.
  static Blob of_descriptor(UniqueFd fd);
  /// The bytes of the blob that `make` returns. It is called when they are first needed.
  static Blob deferred(std::function<Blob()> make);

  Bytes size() const;
  /// The first `limit` bytes.
  std::string read(Bytes limit = std::numeric_limits<Bytes>::max()) const;
  /// The content's `Hash`; computed once.
  const std::string& hash() const;
  /// The file given to `of_file`; otherwise empty.
  const fs::path& path() const;

  /// Reads from the start, piece by piece: each call fills some of the buffer and returns how
  /// much, 0 at the end.
  using Reader = std::function<std::size_t(std::span<char>)>;
  Reader reader() const;

  /// A descriptor of the content, to be read with explicit offsets: its position may be shared.
  UniqueFd open() const;
  /// Appends the content to a file.
  void copy_to(int fd) const;
  /// Writes the content with `write_file`.
  void save(const fs::path& path, Durability durability = Durability::Relaxed) const;

 private:
  struct Content;
  explicit Blob(std::shared_ptr<Content> content);
  /// Makes a deferred blob's content if need be.
  const std::shared_ptr<Content>& content() const;

  std::shared_ptr<Content> content_;
};

/// A file of a program or of a working folder.
struct NamedBlob {
  std::string name;  ///< Relative, with '/' between folders.
  Blob content;
  bool executable = false;
};

/// Adds the files' names and contents to a key.
inline Hash& add_files(Hash& key, const std::vector<NamedBlob>& files) {
  key.field(files.size());
  for (const NamedBlob& file : files) key.field(file.name).field(file.content.hash());
  return key;
}

}  // namespace gavel
