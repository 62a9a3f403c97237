#include "judge/authoring/new_problem.hpp"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/base/yaml.hpp"

namespace gavel {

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
    const std::string content =
        replaced(file.content, "@UUID@", to_string(boost::uuids::random_generator()()));
    write_file(folder / file.name, replaced(content, R"("@TITLE@")",
                                            yaml_text(fs::canonical(folder).filename().native())));
  }
}

}  // namespace gavel
