#include "judge/contest/api_times.hpp"

#include <regex>

#include <fmt/format.h>

namespace gavel {

std::string api_time(Moment moment) {
  const auto day = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}T{:0>12}+00:00", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     api_reltime(moment - day));
}

std::string api_reltime(Millis span) {
  const std::chrono::hh_mm_ss parts(span);
  return fmt::format("{}{}:{:02}:{:02}.{:03}", parts.is_negative() ? "-" : "",
                     parts.hours().count(), parts.minutes().count(), parts.seconds().count(),
                     parts.subseconds().count());
}

std::optional<Moment> parse_api_time(const std::string& text) {
  static const std::regex pattern(
      R"((\d{4})-(\d\d)-(\d\d)(?:T| {1,9})(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? {0,9})"
      R"((?:Z|UTC|GMT|([-+])([01]?\d)(?::?([0-5]\d))?))",
      std::regex::icase);
  std::smatch parts;
  if (!std::regex_match(text, parts, pattern)) return std::nullopt;
  const auto number = [&](int part) { return std::stoi("0" + parts.str(part)); };
  const auto clock = [&](int part) {
    return std::chrono::hours(number(part)) + std::chrono::minutes(number(part + 1));
  };
  const auto date = std::chrono::year(number(1)) / number(2) / number(3);
  if (!date.ok() || number(4) > 23 || number(5) > 59 || number(6) > 60) return std::nullopt;
  const Millis fraction(std::stoi((parts.str(7) + "000").substr(0, 3)));
  return std::chrono::sys_days(date) + clock(4) + std::chrono::seconds(number(6)) + fraction -
         (parts.str(8) == "-" ? -clock(9) : clock(9));
}

std::optional<Millis> parse_api_reltime(const std::string& text) {
  static const std::regex pattern(R"((\d{1,5}):([0-5]?\d):([0-5]?\d)(?:\.(\d{1,9}))?)");
  std::smatch parts;
  if (!std::regex_match(text, parts, pattern)) return std::nullopt;
  return std::chrono::hours(std::stoi(parts.str(1))) +
         std::chrono::minutes(std::stoi(parts.str(2))) +
         std::chrono::seconds(std::stoi(parts.str(3))) +
         Millis(std::stoi((parts.str(4) + "000").substr(0, 3)));
}

}  // namespace gavel
