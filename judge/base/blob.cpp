#include "judge/base/blob.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/hash.hpp"

namespace gavel {

/// The bytes are in `path` if that is set, else in `fd` if that is, else in `text`.
struct Blob::Content {
  std::string text;
  std::string path;
  /// Made on request, since an fs::path also stores each of its parts and a problem has many files.
  std::unique_ptr<const fs::path> parsed_path;
  UniqueFd fd;
  std::shared_ptr<const void> keep_alive;
  std::mutex mutex;
  std::string hash;
  /// A deferred blob has only these: its bytes are those of `made`.
  std::function<Blob()> make;
  std::shared_ptr<Content> made;

  bool is_text() const { return path.empty() && !fd; }
};

Blob::Blob() {
  static const auto empty = std::make_shared<Content>();
  content_ = empty;
}

Blob::Blob(std::shared_ptr<Content> content) : content_(std::move(content)) {}

Blob Blob::of_text(std::string text) {
  auto content = std::make_shared<Content>();
  content->text = std::move(text);
  return Blob(std::move(content));
}

Blob Blob::of_file(const fs::path& path, std::shared_ptr<const void> keep_alive,
                   std::string known_hash) {
  auto content = std::make_shared<Content>();
  content->path = path.native();
  content->keep_alive = std::move(keep_alive);
  content->hash = std::move(known_hash);
  return Blob(std::move(content));
}

Blob Blob::of_descriptor(UniqueFd fd) {
  auto content = std::make_shared<Content>();
  content->fd = std::move(fd);
  return Blob(std::move(content));
}

Blob Blob::deferred(std::function<Blob()> make) {
  auto content = std::make_shared<Content>();
  content->make = std::move(make);
  return Blob(std::move(content));
}

const std::shared_ptr<Blob::Content>& Blob::content() const {
  if (!content_->make) return content_;
  const std::lock_guard lock(content_->mutex);
  if (!content_->made) content_->made = content_->make().content();
  return content_->made;
}

Bytes Blob::size() const {
  if (content()->is_text()) return content()->text.size();
  struct stat status{};
  const int result = content()->fd ? ::fstat(content()->fd.get(), &status)
                                   : ::stat(content()->path.c_str(), &status);
  if (result != 0) throw_errno("read " + content()->path);
  return status.st_size;
}

std::string Blob::read(Bytes limit) const {
  if (content()->is_text()) return content()->text.substr(0, limit);
  std::string bytes(std::min(limit, size()), '\0');
  const Reader next = reader();
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const std::size_t count = next(std::span(bytes).subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

const std::string& Blob::hash() const {
  const std::lock_guard lock(content()->mutex);
  if (content()->hash.empty()) {
    Hash hash;
    const Reader next = reader();
    std::array<char, 64 * kKiB> buffer;
    while (const std::size_t count = next(buffer)) hash.append({buffer.data(), count});
    content()->hash = hash.finish();
  }
  return content()->hash;
}

const fs::path& Blob::path() const {
  Content& file = *content();
  const std::lock_guard lock(file.mutex);
  if (!file.parsed_path) file.parsed_path = std::make_unique<const fs::path>(file.path);
  return *file.parsed_path;
}

Blob::Reader Blob::reader() const {
  const auto source = content()->path.empty() ? content() : of_descriptor(open()).content_;
  return [source, offset = std::size_t{0}](std::span<char> buffer) mutable {
    const ssize_t count =
        source->is_text()
            ? static_cast<ssize_t>(source->text.copy(buffer.data(), buffer.size(), offset))
            : TEMP_FAILURE_RETRY(::pread(source->fd.get(), buffer.data(), buffer.size(), offset));
    if (count < 0) throw_errno("read a file");
    offset += count;
    return static_cast<std::size_t>(count);
  };
}

UniqueFd Blob::open() const {
  if (content()->is_text()) {
    UniqueFd file = make_memory_file();
    write_all(file.get(), content()->text);
    return file;
  }
  UniqueFd file(content()->fd ? ::fcntl(content()->fd.get(), F_DUPFD_CLOEXEC, 0)
                              : ::open(content()->path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_errno("open " + content()->path);
  return file;
}

void Blob::copy_to(int fd) const {
  if (content()->is_text()) {
    write_all(fd, content()->text);
    return;
  }
  const UniqueFd source = open();
  off_t offset = 0;
  while (const ssize_t count = TEMP_FAILURE_RETRY(::sendfile(fd, source.get(), &offset, kGiB))) {
    // sendfile refuses a file that is open for appending, as a shell's >> opens it.
    if (count < 0 && errno == EINVAL && offset == 0) return write_all(fd, read());
    if (count < 0) throw_errno(path().empty() ? "write" : "copy " + path().string());
  }
}

void Blob::save(const fs::path& path, Durability durability) const {
  write_file(path, [this](int fd) { copy_to(fd); }, durability);
}

}  // namespace gavel
