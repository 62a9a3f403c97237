#include "judge/cli/conversion.hpp"

namespace gavel {
namespace {

class ImportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    conversion_.declare(arguments, "DIR", "The folder to make; by default the problem's name");
  }

  ExitCode run() override { return conversion_.run(PackageFormat::Native); }

 private:
  Conversion conversion_;
};

const CommandEntry<ImportCommand> kImport(100, "import",
                                          "Turn a problem in any format into a native folder");

}  // namespace
}  // namespace gavel
