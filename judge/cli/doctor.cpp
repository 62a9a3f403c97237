#include "judge/grading/doctor.hpp"

#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/terminal.hpp"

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
                                  {"protections", as_json(protections)},
                                  {"languages", as_json(languages)}}));
    } else {
      fmt::print("{}\n{}\nThe cache is {}\n", as_text("Protections", protections),
                 as_text("Languages", languages), printable_line(engine->cache.root().native()));
    }
    return any_broken(protections) || any_broken(languages) ? ExitCode::Rejected : ExitCode::Fine;
  }

 private:
  static const char* word_for(const Checkup& checkup) {
    constexpr const char* kWords[] = {"ok", "missing", "broken"};
    return kWords[static_cast<int>(checkup.state)];
  }

  static bool any_broken(const std::vector<Checkup>& checkups) {
    return std::ranges::count(checkups, Checkup::State::Broken, &Checkup::state) > 0;
  }

  static boost::json::array as_json(const std::vector<Checkup>& checkups) {
    boost::json::array all;
    for (const Checkup& checkup : checkups) {
      all.push_back(boost::json::object{{"name", checkup.name},
                                        {"status", word_for(checkup)},
                                        {"detail", valid_utf8(checkup.detail)},
                                        {"remedy", valid_utf8(checkup.remedy)}});
    }
    return all;
  }

  static std::string as_text(const char* heading, const std::vector<Checkup>& checkups) {
    const Style style = Style::for_stdout();
    constexpr std::array kPaints = {&Style::good, &Style::warning, &Style::bad};
    std::vector<std::vector<std::string>> rows;
    for (const Checkup& checkup : checkups) {
      rows.push_back({(style.*kPaints.at(static_cast<int>(checkup.state)))(word_for(checkup)),
                      printable_line(checkup.name), printable(checkup.detail)});
      if (!checkup.remedy.empty()) rows.push_back({"", "", style.dim(printable(checkup.remedy))});
    }
    return style.bold(heading) + '\n' + format_table(rows, "lll", "  ");
  }

  bool json_ = false;
  EngineFlags engine_flags_;
};

const CommandEntry<DoctorCommand> kDoctor(
    150, "doctor", "Try each protection and language, and say how to get what is missing");

}  // namespace
}  // namespace gavel
