#include "judge/authoring/new_problem.hpp"

#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// Version 4 of RFC 9562.
std::string random_uuid() {
  const std::string digits = random_hex(16);
  return fmt::format("{}-{}-4{}-{}{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                     digits.substr(13, 3), "89ab"[fresh_seed() % 4], digits.substr(17, 3),
                     digits.substr(20));
}

/// The folder's name, fit to stand between YAML's double quotes.
std::string quotable_title(const fs::path& folder) {
  const std::string name = printable_line(fs::canonical(folder).filename().string());
  return replaced(replaced(name, "\\", "\\\\"), "\"", "\\\"");
}

}  // namespace

void create_problem(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder) && fs::is_empty(folder, error))) {
    throw UserError({folder.string()}, "this exists already, and is left as it is",
                    "choose another name");
  }
  fs::create_directories(folder, error);
  if (error) {
    throw UserError({folder.string()}, "cannot make this folder: " + error.message(),
                    "choose another name or place");
  }
  for (const EmbeddedFile& file : problem_template()) {
    const std::string content = replaced(file.content, "@UUID@", random_uuid());
    write_file(folder / file.name, replaced(content, "@TITLE@", quotable_title(folder)));
  }
}

}  // namespace gavel
