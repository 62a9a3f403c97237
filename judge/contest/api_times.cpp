#include "judge/contest/api_times.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gavel {
namespace {

/// Whether the text is spelled like the pattern, in which '0' stands for any digit.
bool has_shape(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char letter, char wanted) {
    return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
  });
}

int digits_at(std::string_view text, std::size_t start, std::size_t count) {
  return std::stoi(std::string(text.substr(start, count)));
}

std::optional<std::chrono::minutes> parse_zone(std::string_view zone) {
  if (zone == "Z") return std::chrono::minutes(0);
  if (!zone.starts_with('+') && !zone.starts_with('-')) return std::nullopt;
  const bool with_minutes = has_shape(zone.substr(1), "00:00");
  if (!with_minutes && !has_shape(zone.substr(1), "00")) return std::nullopt;
  const int hours = digits_at(zone, 1, 2);
  const int minutes = with_minutes ? digits_at(zone, 4, 2) : 0;
  if (hours > 19 || minutes > 59) return std::nullopt;
  return std::chrono::minutes((zone[0] == '-' ? -1 : 1) * (60 * hours + minutes));
}

}  // namespace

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
  constexpr std::string_view kShape = "0000-00-00T00:00:00";
  std::string_view rest = text;
  if (!has_shape(rest.substr(0, kShape.size()), kShape)) return std::nullopt;
  rest.remove_prefix(kShape.size());
  Millis fraction{};
  if (has_shape(rest.substr(0, 4), ".000")) {
    fraction = Millis(digits_at(rest, 1, 3));
    rest.remove_prefix(4);
  }
  const auto zone = parse_zone(rest);
  const auto date =
      std::chrono::year(digits_at(text, 0, 4)) / digits_at(text, 5, 2) / digits_at(text, 8, 2);
  const std::chrono::hours hours(digits_at(text, 11, 2));
  const std::chrono::minutes minutes(digits_at(text, 14, 2));
  const std::chrono::seconds seconds(digits_at(text, 17, 2));
  if (!zone || !date.ok() || hours.count() > 23 || minutes.count() > 59 || seconds.count() > 60) {
    return std::nullopt;
  }
  return std::chrono::sys_days(date) + hours + minutes + seconds + fraction - *zone;
}

}  // namespace gavel
