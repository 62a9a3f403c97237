#include "judge/classroom/hand_in.hpp"

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "judge/classroom/late_penalty.hpp"
#include "judge/classroom/student_files.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/zip.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;
using testing::zip_of;

/// One line per student: the slug, then each file or fault.
std::vector<std::string> class_listing(const fs::path& path, const std::vector<Problem>& problems) {
  const TempFolder scratch;
  std::vector<HandIn> hand_ins =
      find_hand_ins({.path = path, .scratch = scratch.path()}, ProblemNames(problems));
  put_in_order(hand_ins);
  std::vector<std::string> lines;
  for (const HandIn& hand_in : hand_ins) {
    const TempFolder own;
    const StudentFiles found = open_uploads(hand_in.uploads, own.path());
    std::string line = hand_in.student.slug + (is_late(hand_in) ? " late:" : ":");
    for (const StudentFile& file : found.files) {
      line += " " + file.name + (file.problem ? "@" + problems[*file.problem].id : "");
    }
    for (const UploadFault& fault : found.faults) line += " " + fault.message;
    lines.push_back(line);
  }
  return lines;
}

/// Also checks that a zip of the files, with or without a top folder, reads the same.
std::vector<std::string> read_class_of(const testing::Files& files,
                                       const std::vector<Problem>& problems = {{.id = "maze"}}) {
  std::vector<std::string> listing = class_listing(testing::Folder(files).path(), problems);
  testing::Files wrapped;
  for (const auto& [name, content] : files) wrapped["Class 7b/" + name] = content;
  const testing::Folder zips({{"a.zip", zip_of(files)}, {"b.zip", zip_of(wrapped)}});
  EXPECT_EQ(class_listing(zips / "a.zip", problems), listing);
  EXPECT_EQ(class_listing(zips / "b.zip", problems), listing);
  return listing;
}

TEST(HandIns, AFileAFolderOrAZipForEachStudent) {
  EXPECT_THAT(read_class_of({{"ada.cpp", ""},
                             {"ada.pdf", ""},
                             {"Bin/src/main.cpp", ""},
                             {"maze (1).cpp", ""},
                             {"s10.c", ""},
                             {"s9.zip", zip_of({{"work.zip", zip_of({{"a.py", ""}})}})}}),
              ElementsAre("ada: ada.cpp ada.pdf", "Bin: src/main.cpp", "maze-1: maze (1).cpp",
                          "s9: work/a.py", "s10: s10.c"));
}

TEST(HandIns, LitterIsNobodys) {
  EXPECT_THAT(read_class_of({{"__MACOSX/._ada.cpp", ""},
                             {".DS_Store", ""},
                             {"ada/main.cpp", ""},
                             {"ada/._main.cpp", ""},
                             {"ada/.idea/a.cpp", ""},
                             {"ada/cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", ""},
                             {"bo.py", ""}}),
              ElementsAre("ada: main.cpp", "bo: bo.py"));
}

TEST(HandIns, AClassOfOneKeepsItsStudentsName) {
  EXPECT_THAT(read_class_of({{"ada/main.cpp", ""}, {"ada/grid.h", ""}}),
              ElementsAre("ada: grid.h main.cpp"));
  EXPECT_THAT(read_class_of({{"ada/Maze.cpp", ""}}), ElementsAre("ada: Maze.cpp"));
}

TEST(HandIns, MoodlesLayouts) {
  EXPECT_THAT(read_class_of({{"Ada Byte_11_assignsubmission_file_/main.cpp", ""},
                             {"Ada Byte_11_assignsubmission_onlinetext_/onlinetext.html", ""},
                             {"Li Wei_12_assignsubmission_file/main.cpp", ""},
                             {"Li Wei_13_assignsubmission_file_a.cpp", ""},
                             {"Li Wei_13_assignsubmission_file_a.h", ""}}),
              ElementsAre("Ada-Byte: main.cpp onlinetext.html", "Li-Wei-12: main.cpp",
                          "Li-Wei-13: a.cpp a.h"));
}

TEST(HandIns, CanvasNumbersAreTakenOffUnlessTheyTellFilesApart) {
  EXPECT_THAT(read_class_of({{"byteada_LATE_1_50_main-1.cpp", ""},
                             {"byteada_LATE_1_51_grid-2.h", ""},
                             {"bitbo_2_52_part-1.cpp", ""},
                             {"bitbo_2_53_part-2.cpp", ""}}),
              ElementsAre("bitbo: part-1.cpp part-2.cpp", "byteada late: main.cpp grid.h"));
}

TEST(HandIns, NamesThatOnlyLookLikeCanvassStayApart) {
  EXPECT_EQ(read_class_of({{"hw_1_2_ada.cpp", ""}, {"hw_1_2_bo.cpp", ""}}).size(), 2);
  EXPECT_EQ(read_class_of({{"lab_3_2501_a.cpp", ""}, {"lab_3_2502_a.cpp", ""}}).size(), 2);
}

TEST(HandIns, SeveralProblemsInFileNames) {
  EXPECT_THAT(read_class_of({{"ada_maze.cpp", ""}, {"keys-ada.py", ""}, {"bo/keys.c", ""}},
                            {{.id = "maze"}, {.id = "keys"}}),
              ElementsAre("ada: ada_maze.cpp keys-ada.py", "bo: keys.c"));
}

TEST(HandIns, OneDownloadForEachProblem) {
  EXPECT_THAT(read_class_of({{"maze/Ada_1_assignsubmission_file/a.c", ""},
                             {"keys.zip", zip_of({{"Ada_2_assignsubmission_file/b.c", ""}})}},
                            {{.id = "maze"}, {.id = "keys"}}),
              ElementsAre("Ada: b.c@keys a.c@maze"));
}

TEST(HandIns, SlugsDifferInMoreThanLetterCase) {
  EXPECT_THAT(read_class_of({{"Ada.c", ""}, {"ada.c", ""}}),
              ElementsAre("Ada: Ada.c", "ada-2: ada.c"));
}

TEST(HandIns, ABrokenOrEndlessArchiveIsOneStudentsFault) {
  std::string nested = zip_of({{"a.c", ""}});
  for (int i = 0; i < kUploadNestingLimit; ++i) nested = zip_of({{"z.zip", nested}});
  EXPECT_THAT(read_class_of({{"ada.zip", "PK\3\4 cut"}, {"bo.zip", nested}, {"cy.c", ""}}),
              ElementsAre(::testing::StartsWith("ada: Cannot open ada.zip: "),
                          ::testing::HasSubstr("within 3 other archives"), "cy: cy.c"));
}

TEST(HandIns, ALinkToAnothersFileIsNotFollowed) {
  const testing::Folder folder(testing::Files{{"ada/main.c", ""}});
  fs::create_directory(folder / "bo");
  fs::create_symlink("../ada/main.c", folder / "bo/main.c");
  EXPECT_THAT(class_listing(folder.path(), {{.id = "maze"}}),
              ElementsAre("ada: main.c", "bo: Cannot open main.c: it is a link, not a file."));
}

TEST(HandIns, AStudentMayBeCalledAsAProblemIs) {
  EXPECT_THAT(read_class_of({{"max/max.py", ""}, {"max/min.py", ""}, {"bo/min.py", ""}},
                            {{.id = "max"}, {.id = "min"}}),
              ElementsAre("bo: min.py", "max: max.py min.py"));
}

TEST(HandIns, ANumberThatTheStudentWroteStays) {
  EXPECT_THAT(read_class_of(
                  {{"ada_101_2_main-1.cpp", "#include \"part-1.h\""}, {"ada_101_3_part-1.h", ""}}),
              ElementsAre("ada: main.cpp part-1.h"));
}

}  // namespace
}  // namespace gavel
