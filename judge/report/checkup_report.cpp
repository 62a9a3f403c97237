#include "judge/report/checkup_report.hpp"

#include <array>

#include <boost/json/value.hpp>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

const char* status_word(const Checkup& checkup) {
  constexpr std::array kWords = {"ok", "missing", "broken"};
  return kWords.at(static_cast<int>(checkup.state));
}

}  // namespace

std::string format_checkups(const char* heading, const std::vector<Checkup>& checkups,
                            const Style& style) {
  constexpr std::array kPaints = {&Style::good, &Style::warning, &Style::bad};
  std::vector<std::vector<std::string>> rows;
  for (const Checkup& checkup : checkups) {
    rows.push_back({(style.*kPaints.at(static_cast<int>(checkup.state)))(status_word(checkup)),
                    printable_line(checkup.name), printable(checkup.detail)});
    if (!checkup.remedy.empty()) rows.push_back({"", "", style.dim(printable(checkup.remedy))});
  }
  return style.bold(heading) + '\n' + format_table(rows, "lll", "  ");
}

boost::json::array to_json(const std::vector<Checkup>& checkups) {
  boost::json::array all;
  for (const Checkup& checkup : checkups) {
    all.push_back(boost::json::object{{"name", checkup.name},
                                      {"status", status_word(checkup)},
                                      {"detail", valid_utf8(checkup.detail)},
                                      {"remedy", valid_utf8(checkup.remedy)}});
  }
  return all;
}

}  // namespace gavel
