#include "judge/classroom/names.hpp"

#include <gmock/gmock.h>

#include "judge/classroom/download_names.hpp"

namespace gavel {
namespace {

TEST(Names, KeysIgnoreCasePunctuationWidthAndNormalForm) {
  EXPECT_EQ(name_key("Zoë O'Neil"), name_key("ZOE\u0308_oneil"));
  EXPECT_EQ(name_key("Иван Петров"), name_key("иванпетров"));
  EXPECT_EQ(name_key("李明\u3000１２"), "李明12");
  EXPECT_EQ(name_key("\u1100\u1175\u11B7"), name_key("김"));
  EXPECT_NE(name_key("Zoë"), name_key("Zoe"));
  EXPECT_EQ(without_accents(name_key("Zoë")), "zoe");
  EXPECT_NE(name_key("\xD5\xC5"), name_key("\xC0\xEE"));
}

TEST(Names, SlugsAreSafeAsFileNames) {
  EXPECT_EQ(slug_of("../Zoe\u0308 <O'Neil>#?"), "Zoë-O-Neil");
  EXPECT_EQ(slug_of("प्रिया 李"), "प्रिया-李");
  EXPECT_EQ(slug_of("=+"), "student");
  EXPECT_EQ(slug_of(std::string(500, 'a')).size(), 100);
}

TEST(Names, ProblemsAreFoundInWholeWords) {
  const ProblemNames names({{.id = "maze"},
                            {.id = "maze2"},
                            {.id = "03-keys", .titles = {{"en", "Locked Doors"}}},
                            {.id = "c"}});
  const std::vector<std::pair<const char*, std::optional<std::size_t>>> cases = {
      {"maze.cpp", 0},     {"Maze (1).c", 0},      {"MyMazeSolver.java", 0}, {"ada_maze2.py", 1},
      {"maze_2.py", 1},    {"keys/src/main.c", 2}, {"LockedDoors.java", 2},  {"maze/keys.cpp", 2},
      {"problem C.py", 3}, {"amazed.c", {}},       {"maze_and_keys.c", {}},
  };
  for (const auto& [path, problem] : cases) EXPECT_EQ(names.find_in_path(path), problem) << path;
}

std::string download_fields(const std::string& text) {
  const std::optional<DownloadName> name = parse_download_name(text);
  return name ? name->student + "|" + name->id + "|" + name->file + (name->late ? "|late" : "")
              : "";
}

TEST(DownloadNames, Moodle) {
  EXPECT_EQ(download_fields("Ada Byte_123456_assignsubmission_file_"), "Ada Byte|123456|");
  EXPECT_EQ(download_fields("Ada Byte_123456_assignsubmission_file"), "Ada Byte|123456|");
  EXPECT_EQ(download_fields("李明_7_assignsubmission_file_my_1_2_a.c"), "李明|7|my_1_2_a.c");
  EXPECT_EQ(download_fields("Ada_7_assignsubmission_onlinetext"), "Ada|7|");
  EXPECT_EQ(download_fields("Default group_assignsubmission_file"), "Default group||");
}

TEST(DownloadNames, Canvas) {
  EXPECT_EQ(download_fields("byteada_LATE_123_456_main-1.cpp"), "byteada|123|main-1.cpp|late");
  EXPECT_EQ(download_fields("byteada_123_456_1_2_b.cpp"), "byteada|123|1_2_b.cpp");
  EXPECT_EQ(download_fields("byteada_123_text.html"), "byteada|123|text.html");
  EXPECT_EQ(download_fields("LATE_anon_x7Kq2_456_a.py"), "anon_x7Kq2|x7Kq2|a.py|late");
  EXPECT_EQ(without_upload_number("main-12.cpp"), "main.cpp");
  EXPECT_EQ(without_upload_number("main-v2.cpp"), "main-v2.cpp");
}

TEST(DownloadNames, OtherNamesAreNoPlatforms) {
  for (const char* name : {"ada.cpp", "ada_12.cpp", "ada_1_2.cpp", "2025_10_01_ada.cpp",
                           "Ada_1_2_a.cpp", "assignsubmission_file", "_", ""}) {
    EXPECT_EQ(download_fields(name), "") << name;
  }
}

}  // namespace
}  // namespace gavel
