#include "judge/base/cache.hpp"

#include <atomic>

#include <gmock/gmock.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/parallel.hpp"
#include "tests/support/folder.hpp"

namespace gavel::testing {
namespace {

class CacheTest : public ::testing::Test {
 protected:
  std::vector<fs::path> files() const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(folder_.path())) {
      if (entry.is_regular_file()) found.push_back(entry);
    }
    return found;
  }

  Folder folder_;
  Cache cache_{folder_.path(), kMiB};
  const std::string key_ = hash_of("key");
};

TEST_F(CacheTest, GivesBackWhatItWasGiven) {
  const std::string hash = cache_.put_blob(Blob::of_text("content")).hash();
  cache_.put_record(key_, "value");
  Cache other(folder_.path());
  EXPECT_EQ(other.find_blob(hash).value().read(), "content");
  EXPECT_EQ(other.find_record(key_), "value");
  EXPECT_FALSE(other.find_blob(key_));
}

TEST_F(CacheTest, TakesADamagedEntryForAMissingOne) {
  const std::string hash = cache_.put_blob(Blob::of_text("content")).hash();
  cache_.put_record(key_, "value");
  const std::string folder_key = hash_of("folder");
  cache_.folder(folder_key,
                [](const fs::path& to) { write_file(to / "a", std::string(9000, 'a')); });
  for (const fs::path& file : files()) {
    if (fs::file_size(file) > 0) fs::resize_file(file, fs::file_size(file) / 2);
  }
  EXPECT_FALSE(cache_.find_blob(hash));
  EXPECT_FALSE(cache_.find_record(key_));
  EXPECT_FALSE(cache_.find_folder(folder_key));
  EXPECT_EQ(cache_.put_blob(Blob::of_text("content")).read(), "content");
}

TEST_F(CacheTest, MakesAFolderOnceHoweverManyAsk) {
  std::atomic<int> made = 0;
  parallel_for(8, 8, [&](std::size_t) {
    const auto folder = Cache(folder_.path()).folder(key_, [&](const fs::path& to) {
      ++made;
      write_file(to / "a", "whole");
    });
    EXPECT_EQ(read_file(*folder / "a"), "whole");
  });
  EXPECT_EQ(made, 1);
}

TEST_F(CacheTest, DropsWhatIsOldButNothingThatIsHeld) {
  const Blob held = cache_.put_blob(Blob::of_text(std::string(100'000, '!')));
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    cache_.put_blob(Blob::of_text(std::string(100'000, letter)));
  }
  for (const fs::path& file : files()) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  }
  cache_.trim();
  Bytes total = 0;
  for (const fs::path& file : files()) total += fs::file_size(file);
  EXPECT_LE(total, kMiB);
  EXPECT_GT(total, kMiB / 2);
  EXPECT_EQ(held.read().size(), 100'000);
}

TEST_F(CacheTest, SaysWhatToDoIfItCannotBeWritten) {
  EXPECT_THAT([&] { Cache(folder_.write("file", "") / "cache"); },
              ::testing::ThrowsMessage<HostError>(::testing::HasSubstr("GAVEL_CACHE_DIR")));
}

}  // namespace
}  // namespace gavel::testing
