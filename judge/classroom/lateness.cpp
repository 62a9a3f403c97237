#include "judge/classroom/lateness.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "judge/base/text.hpp"
#include "judge/classroom/names.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

struct TimeUnit {
  Duration length;
  Duration next_smaller;  ///< What Moodle may have dropped, if this is the largest unit it states.
  std::vector<std::string> stems;
};

const TimeUnit* time_unit_named(const std::string& word) {
  static const std::vector<TimeUnit> units = {
      {24h,
       1h,
       {"day", "tag", "jour", "día", "dia", "dies", "giorn", "dag", "dzie", "dni", "день", "дн",
        "päiv", "gün", "ngày", "日", "天"}},
      {1h,
       1min,
       {"hour", "stund", "heure", "hor", "ora", "ore", "uur", "uren", "tim", "godz", "час", "tunti",
        "saat", "giờ", "時間", "小时", "小時"}},
      {1min, 1s, {"min", "мин", "dakika", "phút", "分"}},
      {1s, 1s, {"sec", "sek", "seg", "сек", "saniye", "giây", "秒"}}};
  for (const TimeUnit& unit : units) {
    for (const std::string& stem : unit.stems) {
      if (word.starts_with(name_key(stem))) return &unit;
    }
  }
  return nullptr;
}

bool is_year(const NameWord& word) { return word.key.size() == 4 && parse_integer(word.key); }

/// Absent unless each number has a unit after it.
std::optional<Lateness> parse_time_span(const std::vector<NameWord>& words) {
  std::optional<Lateness> span;
  Duration dropped{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<std::int64_t> number = parse_integer(words[i].key);
    if (!number) continue;
    const TimeUnit* unit = i + 1 < words.size() ? time_unit_named(words[i + 1].key) : nullptr;
    if (unit == nullptr || *number > kMostDaysLate) return std::nullopt;
    if (!span) {
      span.emplace();
      dropped = unit->next_smaller;
    }
    span->least += *number * unit->length;
    span->most = span->least + dropped - 1s;
  }
  return span;
}

}  // namespace

Lateness late_by_at_least(Duration least, std::string source) {
  return {least, kMostDaysLate * 24h, std::move(source)};
}

Lateness parse_moodle_status(const std::string& status) {
  const std::string source = "The worksheet says \"" + shortened(status, 200) + "\".";
  for (const std::string& part : split(replaced(status, " - ", "\n"), '\n')) {
    const std::vector<NameWord> words = words_of_name(part);
    const auto has = [&](const char* word) {
      return std::ranges::count(words, word, &NameWord::key) > 0;
    };
    // The worksheet was downloaded before this student handed in.
    if (has("overdue") || name_key(part) == "nosubmission") return late_by_at_least(0s, source);
    // A date is that of an extension, from which Moodle counts the lateness.
    const bool has_span = std::ranges::none_of(words, is_year) &&
                          part.find_first_of("0123456789") != std::string::npos;
    if (has("early") || (!has_span && !has("late"))) continue;
    std::optional<Lateness> span = has_span ? parse_time_span(words) : std::nullopt;
    if (!span) return late_by_at_least(has("late") ? 1s : 0s, source);
    span->source = source;
    return *span;
  }
  return {};
}

}  // namespace gavel
