#include <memory>
#include <vector>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/base/utf8_locale.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/archive_reader.hpp"

namespace gavel {
namespace {

void write_zip_to(int fd, const std::vector<NamedBlob>& files) {
  const Utf8Locale locale;
  const std::unique_ptr<::archive, int (*)(::archive*)> zip(archive_write_new(),
                                                            archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status >= 0) return;
    const char* cause = archive_error_string(zip.get());
    throw HostError(fmt::format("cannot write a zip: {}", cause ? cause : "unknown cause"));
  };
  check(archive_write_set_format_zip(zip.get()));
  check(archive_write_set_bytes_in_last_block(zip.get(), 1));
  check(archive_write_open_fd(zip.get(), fd));

  std::vector<char> buffer(64 * kKiB);
  for (const NamedBlob& file : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), valid_utf8(file.name).c_str());
    archive_entry_set_mode(entry.get(), file.name.ends_with('/')
                                            ? AE_IFDIR | 0755
                                            : AE_IFREG | (file.executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(file.content.size()));
    check(archive_write_header(zip.get(), entry.get()));
    const Blob::Reader read = file.content.reader();
    while (const std::size_t count = read(buffer)) {
      check(archive_write_data(zip.get(), buffer.data(), count));
    }
  }
  check(archive_write_close(zip.get()));
}

}  // namespace

void write_zip(const fs::path& path, const std::vector<NamedBlob>& files) {
  write_file(path, [&](int fd) { write_zip_to(fd, files); });
}

Blob make_zip(const std::vector<NamedBlob>& files) {
  UniqueFd fd = make_memory_file();
  write_zip_to(fd.get(), files);
  return Blob::of_descriptor(std::move(fd));
}

}  // namespace gavel
