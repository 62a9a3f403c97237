#include "judge/base/csv.hpp"
#include "judge/base/text.hpp"
#include "judge/classroom/download_names.hpp"
#include "judge/classroom/entry_points.hpp"
#include "judge/classroom/names.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// A line with a file's name, and its content, which is read as source code and as a roster.
void fuzz_classroom(std::string_view bytes) {
  const auto [name, content] = cut_at(bytes, '\n');
  const std::optional<DownloadName> download = parse_download_name(std::string(name));
  if (download) without_upload_number(download->file);
  const std::string slug = slug_of(name);
  require(!slug.empty() && slug == printable_line(slug) &&
              slug.find_first_of("/\\.:#?%\"<> ") == std::string::npos,
          "a slug is safe in a path and in a link");
  static const ProblemNames problems({{.id = "maze"}, {.id = "02-keys"}});
  problems.find_in_path(name);

  for (const Language& language : {Language{.java_classes = true}, Language{.interpreted = true}}) {
    const SourceFile one{name, std::string(content), &language};
    const SourceFile other{"grid", "main(", &language};
    require(!find_entry_points({&one, &other}).empty() || is_unit_test(other, {&one}),
            "some file is the program");
  }
  try {
    parse_csv(content, "roster.csv", {{"name"}, {"id"}});
  } catch (const UserError&) {
    return;
  }
}

const Target kClassroomTarget("classroom", fuzz_classroom);

}  // namespace
}  // namespace gavel::fuzz
