#include "judge/cli/conversion.hpp"

namespace gavel {
namespace {

class ExportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.option("--format", "FORMAT", format_, export_format_names() + "; by default icpc");
    conversion_.declare(arguments, "ZIP", "The zip to write; by default NAME.zip");
  }

  ExitCode run() override { return conversion_.run(parse_export_format(format_)); }

 private:
  std::string format_ = "icpc";
  Conversion conversion_;
};

const CommandEntry<ExportCommand> kExport(105, "export",
                                          "Write a problem as a zip for another judge");

}  // namespace
}  // namespace gavel
