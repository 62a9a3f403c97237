#include "generators/spec/infer/fit_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>

#include "generators/spec/infer/layout_reader.hpp"
#include "generators/spec/infer/layout_search.hpp"

namespace gavel::spec::inference {
namespace {

constexpr std::size_t kSampleTests = 24;
constexpr std::size_t kSampleBytes = 40'000;
constexpr int kMostSearches = 6;

/// Reads one test into the observations. Returns the line that does not fit, if any.
std::optional<std::size_t> observe_test(Fit& fit, const TestLines& test) {
  LayoutReader reader(fit.layout, test, &fit.observations);
  fit.observations.occur(kWholeTest);
  const bool fits = reader.read() == LayoutReader::Outcome::Fits && reader.line() >= test.size();
  return fits ? std::nullopt : std::optional(reader.line());
}

struct Misfit {
  std::size_t test = 0;
  std::size_t line = 0;
};

/// `observe(index)` reads that test.
std::optional<Misfit> observe_all(
    Fit& fit, std::size_t tests,
    const std::function<std::optional<std::size_t>(std::size_t)>& observe) {
  fit.observations.restart();
  for (std::size_t test = 0; test < tests;) {
    if (const auto line = observe(test)) return Misfit{test, *line};
    test = fit.observations.is_stale() ? 0 : test + 1;
    if (test == 0) fit.observations.restart();
  }
  fit.observations.finish();
  return std::nullopt;
}

std::optional<Fit> fit_to_sample(Layout layout, const std::vector<TestLines>& sample) {
  if (!settle_choices(layout, sample)) return std::nullopt;
  Fit fit{layout, Observations(layout)};
  const auto observe = [&](std::size_t test) { return observe_test(fit, sample[test]); };
  if (observe_all(fit, sample.size(), observe)) return std::nullopt;
  return fit;
}

/// What it adds to a layout's cost that one slot holds words of different sorts.
int cost_of_mixing(const Series& series) {
  std::array<std::size_t, 3> sorts{};
  for (const std::string_view word : series.words) {
    if (read_decimal(word)) ++sorts[0];
    if (word[0] >= 'a' && word[0] <= 'z') ++sorts[1];
    if (word[0] >= 'A' && word[0] <= 'Z') ++sorts[2];
  }
  const auto is_common = [&](std::size_t count) { return 20 * count > series.words.size(); };
  if (is_common(sorts[0]) && is_common(sorts[1] + sorts[2])) return 6;
  return is_common(sorts[1]) && is_common(sorts[2]) ? 2 : 0;
}

/// Roughly the bits that the values take, given the range of each slot in each test.
double bits_of(const Observations& observations) {
  double bits = 0;
  for (const int id : observations.order()) {
    const Series& series = observations.series(id);
    for (std::size_t test = 0; test < observations.scope(kWholeTest).size; ++test) {
      const auto values = observations.within(series.scope, kWholeTest, test).of(series.values);
      if (values.empty()) continue;
      const auto [least, most] = std::ranges::minmax(values);
      bits +=
          static_cast<double>(values.size()) *
          std::log2(std::abs(static_cast<double>(most)) + std::abs(static_cast<double>(least)) + 2);
    }
  }
  return bits;
}

/// Whether the first word of these lines tells queries of several kinds apart.
bool begins_with_keyword(const std::vector<Slot>& slots, const Observations& observations) {
  if (slots.size() < 2 ||
      std::ranges::any_of(slots, [](const Slot& slot) { return slot.size.has_value(); })) {
    return false;
  }
  const Series& first = observations.series(slots[0].id);
  if (first.is_text()) {
    const std::set<std::string_view> keywords(first.words.begin(), first.words.end());
    return keywords.size() > 1 && keywords.size() <= 8 && first.words.size() >= 4 * keywords.size();
  }
  const bool others_are_larger = std::ranges::any_of(
      slots, [&](const Slot& slot) { return observations.series(slot.id).seen.most > 8; });
  return first.type == Series::Type::Integer && first.seen.least >= 0 && first.seen.most <= 4 &&
         !first.is_constant() && first.values.size() >= 12 && others_are_larger;
}

/// Makes a choice of repeated lines that have keywords but all the same length, since each kind
/// has bounds of its own.
Layout with_keywords_as_choices(const Fit& fit, const std::vector<TestLines>& sample) {
  Layout layout = fit.layout;
  for_each_step(layout.steps, [&](Step& step, int) {
    const std::vector<Slot>* slots = only_line_of(step);
    if (slots != nullptr && begins_with_keyword(*slots, fit.observations)) {
      step.body[0] = {.kind = Step::Kind::Choice};
    }
  });
  return settle_choices(layout, sample) ? layout : fit.layout;
}

/// Among layouts that cost about the same, the one whose slots hold the most uniform values.
std::optional<Layout> best_layout(const std::vector<TestLines>& sample) {
  std::optional<Fit> best;
  int best_cost = 0;
  double best_bits = 0;
  for (const CostedLayout& found : search_layouts(sample)) {
    if (best && found.cost > best_cost) break;
    std::optional<Fit> fit = fit_to_sample(found.layout, sample);
    if (!fit) continue;
    int cost = found.cost;
    for (const int id : fit->observations.order())
      cost += cost_of_mixing(fit->observations.series(id));
    const double bits = bits_of(fit->observations);
    if (best && (cost > best_cost || (cost == best_cost && bits > 0.98 * best_bits))) continue;
    best = std::move(fit);
    best_cost = cost;
    best_bits = bits;
  }
  if (!best) return std::nullopt;
  return with_keywords_as_choices(*best, sample);
}

std::string describe(const KnownInput& input, const TestLines& test, std::size_t line) {
  const std::string start = "the format of the other tests does not fit " + input.name;
  if (line >= test.size()) return start + ", which ends too early";
  const std::size_t words = test.words(line);
  return start + " at line " + std::to_string(test.number_in_file(line)) + ", which has " +
         std::to_string(words) + (words == 1 ? " value" : " values");
}

/// Turns arrays of words into single strings where their spacing matters or there is at most one.
bool join_words_into_strings(Fit& fit) {
  bool changed = false;
  for_each_line(fit.layout.steps, [&](std::vector<Slot>& slots, int) {
    if (slots.empty() || slots.back().counter == kNoId) return;
    const Slot array = slots.back();
    const Series& words = fit.observations.series(array.id);
    const bool is_one_word = fit.observations.series(array.counter).seen.most <= 1;
    if (!words.is_text() || !(words.has_spare_blanks || is_one_word)) return;
    slots.back() = {.id = array.id, .is_rest_of_line = true};
    if (is_count(fit.layout, array.counter)) {
      slots.back() = array;
    } else {
      changed = true;
    }
  });
  return changed;
}

/// Rows such as 101 read as integers, but their number of digits is what an earlier value states.
void mark_rows_of_digits(Fit& fit) {
  Observations& observations = fit.observations;
  for (const int id : observations.order()) {
    const Series& rows = observations.series(id);
    if (rows.type != Series::Type::Integer || rows.seen.least < 0 || is_count(fit.layout, id))
      continue;
    for (const int width : observations.order()) {
      if (width == id) break;
      const Series& widths = observations.series(width);
      if (widths.type != Series::Type::Integer || widths.is_constant() || widths.seen.most > 19 ||
          widths.seen.most < 3 || !observations.encloses(widths.scope, rows.scope)) {
        continue;
      }
      const auto has_digits = [](std::int64_t row, std::int64_t digits) {
        return std::ssize(std::to_string(row)) == digits;
      };
      if (std::ranges::equal(rows.values, observations.spread(width, rows.scope), has_digits)) {
        observations.treat_as_text(id);
      }
    }
  }
}

Fit fit_with(const std::vector<KnownInput>& inputs, LineSplitting splitting) {
  std::vector<TestLines> sample;
  std::size_t bytes = 0;
  for (const KnownInput& input : inputs) {
    bytes += input.text.size();
    if (sample.size() >= kSampleTests || (bytes > kSampleBytes && !sample.empty())) break;
    sample.emplace_back(input.text, splitting);
  }
  std::optional<Layout> layout = best_layout(sample);
  // The layout of fewer tests at least shows which test is the odd one.
  while (!layout && sample.size() > 1) {
    sample.erase(sample.begin() + std::ssize(sample) / 2, sample.end());
    layout = best_layout(sample);
  }
  std::string obstacle = "the lines of " + inputs[0].name + " follow no known pattern";
  for (int search = 1; layout; ++search) {
    Fit fit{*layout, Observations(*layout)};
    const auto observe = [&](std::size_t test) {
      return observe_test(fit, TestLines(inputs[test].text, splitting));
    };
    std::optional<Misfit> misfit = observe_all(fit, inputs.size(), observe);
    if (!misfit && join_words_into_strings(fit)) {
      fit.observations = Observations(fit.layout);
      misfit = observe_all(fit, inputs.size(), observe);
    }
    if (!misfit) mark_rows_of_digits(fit);
    if (!misfit && fit.observations.is_stale()) misfit = observe_all(fit, inputs.size(), observe);
    if (!misfit) return fit;
    sample.emplace_back(inputs[misfit->test].text, splitting);
    obstacle = describe(inputs[misfit->test], sample.back(), misfit->line);
    layout = search < kMostSearches ? best_layout(sample) : std::nullopt;
  }
  throw NothingFits(obstacle);
}

/// How many arrays and repeats run to the end of a line or of the file. With two of them, a layout
/// fits almost any file.
int open_ends(const Layout& layout) {
  int count = layout.steps.back().end == Step::End::EndOfFile ? 1 : 0;
  for_each_line(layout.steps, [&](const std::vector<Slot>& slots, int) {
    if (!slots.empty() && slots.back().counter != kNoId) ++count;
  });
  return count;
}

bool has_empty_line(const KnownInput& input) {
  const TestLines test(input.text, LineSplitting::AsWritten);
  for (std::size_t line = 0; line < test.size(); ++line) {
    if (test.words(line) == 0) return true;
  }
  return false;
}

bool has_only_numbers(const KnownInput& input) {
  return input.text.find_first_not_of("0123456789-. \t\r\n") == std::string::npos;
}

std::optional<Fit> try_to_fit(const std::vector<KnownInput>& inputs, LineSplitting splitting) {
  try {
    return fit_with(inputs, splitting);
  } catch (const NothingFits&) {
    return std::nullopt;
  }
}

/// Names a test that breaks a layout without open ends which most tests keep; empty if none does.
std::string odd_test_among(const std::vector<KnownInput>& inputs) {
  constexpr std::size_t kTestsToLearnFrom = 3;
  for (std::size_t start = 0;
       start <= kTestsToLearnFrom && start + kTestsToLearnFrom <= inputs.size();
       start += kTestsToLearnFrom) {
    std::vector<TestLines> sample;
    while (sample.size() < kTestsToLearnFrom)
      sample.emplace_back(inputs[start + sample.size()].text, LineSplitting::AsWritten);
    const std::optional<Layout> layout = best_layout(sample);
    if (!layout || open_ends(*layout) > 0) continue;
    std::vector<std::string> misfits;
    for (const KnownInput& input : inputs) {
      Layout copy = *layout;
      const TestLines test(input.text, LineSplitting::AsWritten);
      LayoutReader reader(copy, test);
      const bool fits =
          reader.read() == LayoutReader::Outcome::Fits && reader.line() >= test.size();
      if (!fits) misfits.push_back(describe(input, test, reader.line()));
    }
    if (!misfits.empty() && 3 * misfits.size() <= inputs.size()) return misfits.front();
  }
  return "";
}

}  // namespace

Fit fit_layout(const std::vector<KnownInput>& inputs) {
  Fit fit = fit_with(inputs, LineSplitting::AsWritten);
  if (open_ends(fit.layout) == 0) return fit;
  // Tests that were typed by hand may have stray empty lines, or break lines anywhere.
  std::optional<Fit> other;
  if (std::ranges::any_of(inputs, has_empty_line)) {
    other = try_to_fit(inputs, LineSplitting::WithoutEmptyLines);
  }
  if (other && open_ends(other->layout) == 0) return std::move(*other);
  if (open_ends(fit.layout) == 1) return fit;
  if (std::ranges::all_of(inputs, has_only_numbers)) {
    other = try_to_fit(inputs, LineSplitting::OneWordPerLine);
  }
  if (other && open_ends(other->layout) == 0) return std::move(*other);
  fit.odd_test = odd_test_among(inputs);
  return fit;
}

}  // namespace gavel::spec::inference
