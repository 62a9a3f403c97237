#include "judge/grading/doctor.hpp"

#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/report/checkup_report.hpp"
#include "judge/report/result_json.hpp"

namespace gavel {
namespace {

class DoctorCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--json", json_, "Print the findings as JSON");
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    const std::unique_ptr<Engine> engine = engine_flags_.start();
    const std::vector<Checkup> protections = check_protections(*engine);
    std::vector<Checkup> languages;
    if (protections.front().state == Checkup::State::Works) {
      StatusLine status;
      languages = check_languages(*engine, status.progress());
    }
    if (json_) {
      fmt::print("{}", json_text({{"version", 1},
                                  {"protections", to_json(protections)},
                                  {"languages", to_json(languages)}}));
    } else {
      const Style style = Style::for_stdout();
      fmt::print("{}\n{}\nThe cache is {}\n", format_checkups("Protections", protections, style),
                 format_checkups("Languages", languages, style),
                 printable_line(engine->cache.root().native()));
    }
    return any_broken(protections) || any_broken(languages) ? ExitCode::Rejected : ExitCode::Fine;
  }

 private:
  static bool any_broken(const std::vector<Checkup>& checkups) {
    return std::ranges::count(checkups, Checkup::State::Broken, &Checkup::state) > 0;
  }

  bool json_ = false;
  EngineFlags engine_flags_;
};

const CommandEntry<DoctorCommand> kDoctor(
    150, "doctor", "Try each protection and language, and say how to get what is missing");

}  // namespace
}  // namespace gavel
