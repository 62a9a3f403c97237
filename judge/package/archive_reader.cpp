#include "judge/package/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "judge/base/diagnostics.hpp"

namespace gavel {
namespace {

constexpr std::size_t kArchiveBufferSize = 64 * kKiB;

void support_formats(::archive* reader) {
  // A zip is read by its central directory, as other tools read it, so a cut one is refused.
  archive_read_support_format_zip_seekable(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_7zip(reader);
  archive_read_support_format_rar(reader);
  archive_read_support_format_rar5(reader);
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_filter_xz(reader);
}

}  // namespace

ArchiveReader::ArchiveReader(const Blob& content, std::string label,
                             const std::string& name_encoding)
    : label_(std::move(label)),
      fd_(content.open()),
      size_(static_cast<std::int64_t>(content.size())),
      packed_(kArchiveBufferSize),
      unpacked_(kArchiveBufferSize),
      archive_(archive_read_new(), archive_read_free) {
  support_formats(archive_.get());
  if (!name_encoding.empty() &&
      archive_read_set_format_option(archive_.get(), "zip", "hdrcharset", name_encoding.c_str()) !=
          ARCHIVE_OK) {
    throw UserError({label_}, fmt::format("unknown encoding '{}'", name_encoding),
                    "Use a name that `iconv -l` lists, such as GBK or CP866.");
  }
  open();
}

void ArchiveReader::open() {
  archive_read_set_callback_data(archive_.get(), this);
  archive_read_set_read_callback(archive_.get(), [](::archive*, void* data, const void** bytes) {
    auto& self = *static_cast<ArchiveReader*>(data);
    *bytes = self.packed_.data();
    const ssize_t count =
        ::pread(self.fd_.get(), self.packed_.data(), self.packed_.size(), self.position_);
    if (count > 0) self.position_ += count;
    return count;
  });
  archive_read_set_seek_callback(
      archive_.get(), [](::archive*, void* data, la_int64_t offset, int whence) -> la_int64_t {
        auto& self = *static_cast<ArchiveReader*>(data);
        if (whence == SEEK_CUR) offset += self.position_;
        if (whence == SEEK_END) offset += self.size_;
        return offset < 0 ? ARCHIVE_FATAL : self.position_ = offset;
      });
  if (archive_read_open1(archive_.get()) != ARCHIVE_OK) {
    throw UserError({label_}, "this is not an archive, or its end is missing",
                    "Give a complete zip, tar, 7z or rar file.");
  }
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  archive_entry* header = nullptr;
  const int status = archive_read_next_header(archive_.get(), &header);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status < ARCHIVE_WARN || archive_entry_pathname(header) == nullptr) fail();
  if (archive_entry_is_encrypted(header) != 0) {
    throw UserError({label_}, "the archive is protected by a password", "Pack it without one.");
  }

  ArchiveEntry entry{.name = archive_entry_pathname(header),
                     .declared_size = static_cast<Bytes>(archive_entry_size(header)),
                     .executable = (archive_entry_perm(header) & S_IXUSR) != 0};
  if (const char* original = archive_entry_hardlink(header)) {
    entry.kind = ArchiveEntry::Kind::HardLink;
    entry.target = original;
  } else if (const char* target = archive_entry_symlink(header)) {
    entry.kind = ArchiveEntry::Kind::SymbolicLink;
    entry.target = target;
  } else if (archive_entry_filetype(header) == AE_IFREG) {
    entry.kind = ArchiveEntry::Kind::File;
  } else if (archive_entry_filetype(header) == AE_IFDIR) {
    entry.kind = ArchiveEntry::Kind::Folder;
  }
  return entry;
}

void ArchiveReader::read(const std::function<void(std::string_view)>& take) {
  while (const la_ssize_t count =
             archive_read_data(archive_.get(), unpacked_.data(), unpacked_.size())) {
    if (count < 0) fail();
    take({unpacked_.data(), static_cast<std::size_t>(count)});
  }
}

void ArchiveReader::fail() const {
  const char* cause = archive_error_string(archive_.get());
  throw UserError({label_},
                  fmt::format("cannot read the archive: {}", cause ? cause : "it is damaged"),
                  "Download or pack it again.");
}

}  // namespace gavel
