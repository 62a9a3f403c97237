#include <fmt/format.h>

#include "judge/authoring/new_problem.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/command.hpp"

namespace gavel {
namespace {

class NewCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("NAME", folder_, "The folder to make");
  }

  ExitCode run() override {
    create_problem(folder_);
    fmt::print("Made a working problem in {}:\n", printable_line(folder_));
    for (const EmbeddedFile& file : problem_template()) fmt::print("  {}\n", file.name);
    fmt::print("Turn it into your own, and check it with: gavel verify {}\n",
               printable_line(shell_word(folder_)));
    return ExitCode::Fine;
  }

 private:
  std::string folder_;
};

CommandEntry<NewCommand> new_entry(40, "new", "Start a problem");

}  // namespace
}  // namespace gavel
