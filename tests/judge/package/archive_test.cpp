#include "judge/package/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "judge/base/text.hpp"
#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

struct RawEntry {
  std::string name;
  std::string content;  ///< Or a link's target.
  mode_t type = AE_IFREG;
};

/// An archive that may break every rule. The C locale leaves names unmarked, byte for byte.
Blob raw_archive(const std::vector<RawEntry>& entries, const char* extension = "x.zip") {
  UniqueFd fd = make_memory_file();
  ::archive* writer = archive_write_new();
  archive_write_set_format_filter_by_ext(writer, extension);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_fd(writer, fd.get());
  for (const RawEntry& raw : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, raw.name.c_str());
    archive_entry_set_mode(entry, raw.type | 0644);
    if (raw.type == AE_IFLNK) archive_entry_set_symlink(entry, raw.content.c_str());
    if (raw.type == AE_IFREG) archive_entry_set_size(entry, std::ssize(raw.content));
    archive_write_header(writer, entry);
    if (raw.type == AE_IFREG) archive_write_data(writer, raw.content.data(), raw.content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return Blob::of_descriptor(std::move(fd));
}

std::string archive_refusal(const Blob& archive, const ArchiveOptions& options = {}) {
  return refusal_of([&] { read_archive(archive, "x.zip", options); });
}

TEST(Archive, KeepsNamesInAnyScriptContentAndTheExecutableBit) {
  const std::vector<NamedBlob> files = {{"run", Blob::of_text("#!/bin/sh\n"), true},
                                        {"迷宫/вход 1.txt", Blob::of_text(std::string("a\0b", 3))}};
  const std::vector<NamedBlob> read = read_archive(make_zip(files), "x.zip");
  ASSERT_EQ(file_names(read), file_names(files));
  EXPECT_TRUE(read[0].executable);
  EXPECT_FALSE(read[1].executable);
  EXPECT_EQ(read[1].content.read(), files[1].content.read());
  EXPECT_EQ(make_zip(files).hash(), make_zip(read).hash());
}

TEST(Archive, KeepsUnmarkedNamesOrReadsThemInTheStatedEncoding) {
  const Blob zip = raw_archive({{"\xd5\xc5\xc8\xfd.cpp", "x"}});
  EXPECT_THAT(file_names(read_archive(zip, "x.zip")), ElementsAre("\xd5\xc5\xc8\xfd.cpp"));
  EXPECT_THAT(file_names(read_archive(zip, "x.zip", {.name_encoding = "GBK"})),
              ElementsAre("张三.cpp"));
  EXPECT_THAT(archive_refusal(zip, {.name_encoding = "klingon"}), HasSubstr("unknown encoding"));
}

TEST(Archive, ReadsWindowsSeparatorsAndOtherFormatsAndDropsLitter) {
  EXPECT_THAT(file_names(read_archive(raw_archive({{"a\\b.in", "1"}}), "x")),
              ElementsAre("a/b.in"));
  for (const char* kind : {"x.zip", "x.tar.gz", "x.7z"}) {
    const Blob archive = raw_archive(
        {{"./p/1.in", "1"}, {"p/.DS_Store", "x"}, {"__MACOSX/p/._1.in", "x"}, {"p/Thumbs.db", "x"}},
        kind);
    EXPECT_THAT(file_names(read_archive(archive, kind)), ElementsAre("p/1.in")) << kind;
  }
}

TEST(Archive, CopiesWhatLinksName) {
  const Folder folder;
  unpack_archive(raw_archive({{"a/1.in", "one"},
                              {"b/1.in", "../a/1.in", AE_IFLNK},
                              {"c", "b", AE_IFLNK},
                              {"empty/", "", AE_IFDIR}}),
                 "x.zip", folder.path());
  EXPECT_EQ(folder.read("b/1.in"), "one");
  EXPECT_EQ(folder.read("c/1.in"), "one");
  EXPECT_FALSE(fs::is_symlink(folder / "c"));
  EXPECT_TRUE(fs::is_directory(folder / "empty"));
}

TEST(Archive, RefusesWhatLeadsOutBeforeWritingAnything) {
  const std::vector<std::vector<RawEntry>> escapes = {
      {{"../out", "x"}},
      {{"a/../../out", "x"}},
      {{"..\\out", "x"}},
      {{"/out", "x"}},
      {{"out", "/nowhere", AE_IFLNK}},
      {{"a/out", "../..", AE_IFLNK}},
      {{"a/b/up", "..", AE_IFLNK}, {"a/a-out", "b/up/../..", AE_IFLNK}}};
  for (std::vector<RawEntry> entries : escapes) {
    entries.insert(entries.begin(), {"first", "x"});
    const Folder folder;
    EXPECT_THAT(refusal_of([&] { unpack_archive(raw_archive(entries), "x.zip", folder.path()); }),
                HasSubstr("out' leads out of the archive"))
        << entries[1].name;
    EXPECT_TRUE(fs::is_empty(folder.path()));
    EXPECT_THAT(file_names(read_archive(raw_archive(entries), "x.zip", {.skip_links = true})),
                ElementsAre("first"));
  }
}

TEST(Archive, RefusesLoopsAndClashes) {
  EXPECT_THAT(archive_refusal(raw_archive({{"a", "b", AE_IFLNK}, {"b", "a", AE_IFLNK}})),
              HasSubstr("back to itself"));
  EXPECT_THAT(archive_refusal(raw_archive({{"a/b", ".", AE_IFLNK}})), HasSubstr("back to itself"));
  EXPECT_THAT(archive_refusal(raw_archive({{"a", "x"}, {"a/b", "x"}})),
              HasSubstr("both a file and a folder"));
  EXPECT_THAT(archive_refusal(raw_archive({{std::string(300, 'a'), "x"}})), HasSubstr("too long"));
}

TEST(Archive, RefusesWhatIsPastALimit) {
  const Blob zip = raw_archive({{"a", std::string(kMiB, '0')}, {"b", "1"}});
  EXPECT_EQ(archive_refusal(zip, {.size_limit = kMiB + 1}), "no refusal");
  EXPECT_THAT(archive_refusal(zip, {.size_limit = kMiB}), HasSubstr("more than 1 MiB"));
  EXPECT_THAT(archive_refusal(zip, {.entry_limit = 1}), HasSubstr("more than 1 entries"));
  // The same zip, declaring 16 bytes for its MiB.
  const std::string liar =
      replaced(zip.read(), std::string("\0\0\x10\0", 4), std::string("\x10\0\0\0", 4));
  EXPECT_NE(archive_refusal(Blob::of_text(liar), {.size_limit = kKiB}), "no refusal");
}

TEST(Archive, RefusesWhatIsNoArchiveOrIsDamaged) {
  const std::string zip = raw_archive({{"a", std::string(5000, 'x') + "end"}}).read();
  for (const std::string& bytes :
       {std::string(), std::string("<html>404</html>"), zip.substr(0, zip.size() - 30)}) {
    EXPECT_THAT(archive_refusal(Blob::of_text(bytes)),
                HasSubstr("x.zip: error: this is not an archive"));
  }
  std::string damaged = zip;
  damaged[zip.find("PK\x07\x08") - 6] ^= 0x55;
  EXPECT_THAT(archive_refusal(Blob::of_text(damaged)), HasSubstr("cannot read the archive"));
}

TEST(Archive, HoldsAProblemWithOrWithoutATopFolder) {
  const Folder folder;
  for (const std::string top : {"", "maze/", "export/maze/"}) {
    raw_archive({{top + "problem.yaml", "validation: custom\n"},
                 {top + "output_validators/v/run", "#!/bin/sh\nexit 42\n"},
                 {top + "data/secret/1.in", "7\n"},
                 {top + "data/secret/1.ans", "8\n"},
                 {"__MACOSX/" + top + "data/secret/._1.in", "x"}})
        .save(folder / "maze-3$linux.zip");
    const Problem problem = load_problem(folder / "maze-3$linux.zip");
    EXPECT_EQ(problem.id, "maze-3");
    ASSERT_THAT(test_names(problem), ElementsAre("secret/1"));
    EXPECT_EQ(problem.tests[0].answer->read(), "8\n");
    EXPECT_THAT(problem.tests[0].origin.file, HasSubstr("linux.zip/" + top + "data/secret/1.in"));
    EXPECT_TRUE(problem.checkers.at(0).program.files.at(0).executable);
  }
}

}  // namespace
}  // namespace gavel::testing
