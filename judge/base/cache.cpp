#include "judge/base/cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/pause.hpp"
#include "judge/base/text.hpp"

// An entry's modification time says when it was last used. Each process renews the entries that it
// holds more often than `kGrace`, within which no process evicts one.
namespace gavel {
namespace {

constexpr auto kGrace = std::chrono::minutes(10);
constexpr auto kRenewal = std::chrono::minutes(2);
constexpr Bytes kBlock = 4 * kKiB;
constexpr std::size_t kChecksumSize = 64;

void mark_used(const fs::path& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

Bytes space_taken(const fs::path& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return 0;
  Bytes total = (status.st_size / kBlock + 1) * kBlock;
  if (S_ISDIR(status.st_mode)) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path, ignored)) total += space_taken(entry);
  }
  return total;
}

}  // namespace

class Cache::Store {
 public:
  Store(const fs::path& folder, Bytes limit) : limit_(limit) {
    std::error_code error;
    if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
    root = fs::weakly_canonical(fs::absolute(folder), error);
    for (const char* kind : kKinds) fs::create_directories(entries(kind), error);
    growth_.reset(
        ::open(entries("growth").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!growth_) {
      throw HostError("cannot write the cache " + folder.string() + ": " +
                      std::generic_category().message(errno) +
                      "\n  Set GAVEL_CACHE_DIR to a folder that you can write.");
    }
    renewer_ = std::jthread([this](const std::stop_token& stop) { renew_until(stop); });
  }

  fs::path entries(const char* kind) const { return root / "v1" / kind; }

  fs::path entry(const char* kind, const std::string& key) const {
    if (key.empty() || key.find_first_of("/.") != std::string::npos) {
      throw HostError("not a cache key: " + key);
    }
    return entries(kind) / key;
  }

  std::shared_ptr<const fs::path> hold(const fs::path& path) {
    auto held = std::make_shared<const fs::path>(path);
    const std::lock_guard lock(mutex_);
    held_.push_back(held);
    return held;
  }

  /// All processes count their additions in one file, a byte for each block, so that short runs
  /// need not measure the cache to know when a trim is due.
  void note_added(Bytes size) {
    write_all(growth_.get(), std::string(size / kBlock + 1, '.'));
    if (static_cast<Bytes>(::lseek(growth_.get(), 0, SEEK_END)) * kBlock > limit_ / 16) trim();
  }

  void trim() {
    struct Entry {
      fs::file_time_type used;
      Bytes size;
      fs::path path;
    };
    if (::ftruncate(growth_.get(), 0) != 0) throw_errno("write the cache");
    renew();
    std::vector<Entry> all;
    Bytes total = 0;
    std::error_code ignored;
    for (const char* kind : kKinds) {
      for (const auto& found : fs::directory_iterator(entries(kind), ignored)) {
        all.push_back({found.last_write_time(ignored), space_taken(found), found});
        total += all.back().size;
      }
    }
    std::ranges::sort(all, {}, &Entry::used);
    const auto recent = fs::file_time_type::clock::now() - kGrace;
    for (const Entry& oldest : all) {
      if (total <= limit_ - limit_ / 16) break;
      if (fs::last_write_time(oldest.path, ignored) > recent) continue;
      // Renamed first, so that nobody finds half a folder.
      const fs::path doomed = entries("drafts") / random_hex(8);
      fs::rename(oldest.path, doomed, ignored);
      remove_tree(doomed);
      total -= oldest.size;
    }
  }

  fs::path root;

 private:
  static constexpr const char* kKinds[] = {"blobs", "records", "folders", "locks", "drafts"};

  void renew() {
    const std::lock_guard lock(mutex_);
    std::erase_if(held_, [](const auto& weak) { return weak.expired(); });
    for (const auto& weak : held_) {
      if (const auto path = weak.lock()) mark_used(*path);
    }
  }

  void renew_until(const std::stop_token& stop) {
    while (pause_for(kRenewal, stop)) renew();
  }

  Bytes limit_;
  UniqueFd growth_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<const fs::path>> held_;
  std::jthread renewer_;
};

fs::path Cache::default_root() {
  if (const auto chosen = environment_value("GAVEL_CACHE_DIR")) return *chosen;
  if (const auto caches = environment_value("XDG_CACHE_HOME")) return fs::path(*caches) / "gavel";
  if (const auto home = environment_value("HOME")) return fs::path(*home) / ".cache/gavel";
  throw HostError("no place for the cache, since HOME is not set\n  Set GAVEL_CACHE_DIR.");
}

Bytes Cache::default_limit() {
  const auto chosen = environment_value("GAVEL_CACHE_MIB");
  if (!chosen) return 4 * kGiB;
  const auto mebibytes = parse_integer(*chosen);
  if (!mebibytes || *mebibytes < 1 || *mebibytes > 1'000'000'000) {
    throw UserError({}, "GAVEL_CACHE_MIB is not a size: " + *chosen, "Give a number such as 4096.");
  }
  return *mebibytes * kMiB;
}

Cache::Cache(const fs::path& root, Bytes limit) : store_(std::make_unique<Store>(root, limit)) {}

Cache::~Cache() = default;

const fs::path& Cache::root() const { return store_->root; }

Blob Cache::put_blob(const Blob& blob) {
  if (auto stored = find_blob(blob.hash())) return *stored;
  const fs::path path = store_->entry("blobs", blob.hash());
  blob.save(path);
  Blob stored = Blob::of_file(path, store_->hold(path), blob.hash());
  store_->note_added(blob.size());
  return stored;
}

std::optional<Blob> Cache::find_blob(const std::string& hash) {
  const fs::path path = store_->entry("blobs", hash);
  if (::access(path.c_str(), R_OK) != 0) return std::nullopt;
  mark_used(path);
  Blob blob = Blob::of_file(path, store_->hold(path));
  try {
    if (blob.hash() == hash) return blob;
  } catch (const HostError&) {  // NOLINT(bugprone-empty-catch): unreadable counts as missing.
  }
  return std::nullopt;
}

void Cache::put_record(const std::string& key, std::string_view value) {
  write_file(store_->entry("records", key), hash_of(value) + std::string(value));
  store_->note_added(value.size());
}

std::optional<std::string> Cache::find_record(const std::string& key) {
  const fs::path path = store_->entry("records", key);
  UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return std::nullopt;
  ::futimens(file.get(), nullptr);
  const std::string stored = Blob::of_descriptor(std::move(file)).read();
  if (stored.size() < kChecksumSize) return std::nullopt;
  std::string value = stored.substr(kChecksumSize);
  if (!stored.starts_with(hash_of(value))) return std::nullopt;
  return value;
}

std::shared_ptr<const fs::path> Cache::find_folder(const std::string& key) {
  const fs::path path = store_->entry("folders", key);
  // Folders are too large to hash at each use; their size shows a file that is lost or cut short.
  if (find_record("folder-" + key) != std::to_string(space_taken(path))) return nullptr;
  mark_used(path);
  return store_->hold(path);
}

std::shared_ptr<const fs::path> Cache::folder(const std::string& key,
                                              const std::function<void(const fs::path&)>& fill) {
  if (auto found = find_folder(key)) return found;
  const FileLock making = lock(key);
  if (auto found = find_folder(key)) return found;
  const TempFolder draft(store_->entries("drafts"));
  const fs::path content = draft.path() / "content";
  fs::create_directory(content);
  fill(content);
  const fs::path path = store_->entry("folders", key);
  remove_tree(path);
  if (::rename(content.c_str(), path.c_str()) != 0) throw_errno("write " + path.string());
  auto held = store_->hold(path);
  const Bytes size = space_taken(path);
  put_record("folder-" + key, std::to_string(size));
  store_->note_added(size);
  return held;
}

FileLock Cache::lock(const std::string& key) {
  const fs::path path = store_->entry("locks", key);
  mark_used(path);
  return FileLock(path);
}

void Cache::trim() { store_->trim(); }

}  // namespace gavel
