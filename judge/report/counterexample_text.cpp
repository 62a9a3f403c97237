#include "judge/report/counterexample_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/model/spacing.hpp"
#include "judge/report/dialogue_text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kCounterexampleLines = 60;
constexpr std::size_t kCounterexampleColumns = 240;

std::string format_text_block(std::string_view title, std::string_view text, const Style& style) {
  std::string block = "\n" + style.bold(fmt::format("--- {} ---", title)) + "\n";
  if (text.empty()) return block + style.dim("(nothing)") + "\n";
  bool is_cut = false;
  std::string_view rest = text;
  for (std::size_t lines = 0; lines < kCounterexampleLines && !rest.empty(); ++lines) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    is_cut = is_cut || line.size() > kCounterexampleColumns;
    block += printable(shortened(line, kCounterexampleColumns)) + "\n";
  }
  if (is_cut || !rest.empty()) {
    block += style.dim(fmt::format("(cut; {} in all)", format_bytes(text.size()))) + "\n";
  }
  return block;
}

std::string format_outputs(const Counterexample& counterexample, const Style& style) {
  if (!counterexample.dialogue.empty()) {
    return format_text_block("dialogue", format_dialogue(counterexample.dialogue), style);
  }
  if (counterexample.answer.empty() && counterexample.output.empty()) return "";
  const ShownOutputs shown = shown_outputs(counterexample.answer, counterexample.output);
  return format_text_block("expected", shown.answer, style) +
         format_text_block("actual", shown.output, style) +
         (shown.legend.empty() ? "" : style.dim("(" + shown.legend + ")") + "\n");
}

}  // namespace

std::string format_diagnosis(const Counterexample& counterexample, const Style& style) {
  if (counterexample.diagnosis.empty()) return "";
  return "\n" + style.bold("--- why ---") + "\n" + printable(counterexample.diagnosis) + "\n";
}

std::string format_counterexample(const Counterexample& counterexample, const Style& style) {
  std::string text =
      fmt::format("{}  {}", style.verdict(counterexample.verdict), name_of(counterexample.verdict));
  const std::string_view message = trimmed(counterexample.message);
  if (!message.empty()) text += ": " + printable(shortened(message, 2000));
  text += "\n" + format_text_block("input", counterexample.input, style) +
          format_outputs(counterexample, style) + format_diagnosis(counterexample, style);
  if (!counterexample.format_inferred) return text;
  return text + "\n" +
         style.warning(
             "The input's format was inferred from the tests. Check that the statement allows this "
             "input.") +
         "\n";
}

std::string format_stress_result(const StressResult& result, std::uint64_t seed,
                                 const Style& style) {
  if (result.compile_error) {
    return fmt::format("{}  {}\n{}\n", style.verdict(Verdict::CE), name_of(Verdict::CE),
                       printable(trimmed(*result.compile_error)));
  }
  std::string text;
  if (result.counterexample && !result.failed_test.empty()) {
    text = format_counterexample(*result.counterexample, style) +
           fmt::format("\nFails the problem's own test {}{}\n", printable_line(result.failed_test),
                       result.counterexample->shrunk ? "; this input is shrunk" : "");
  } else if (result.counterexample) {
    text = format_counterexample(*result.counterexample, style) +
           fmt::format("\nFound in {}{}; repeat with --seed {}\n", counted(result.cases, "case"),
                       result.counterexample->shrunk ? " and shrunk" : "", seed);
  } else {
    text = fmt::format("{} in {} (seed {})\n", style.good("No failing input"),
                       counted(result.cases, "case"), seed);
    if (result.format_inferred)
      text += "The inputs' format was inferred from the tests; `gavel infer` shows it.\n";
  }
  if (!result.saved_as.empty()) text += "Saved as " + printable_line(result.saved_as) + "\n";
  for (const std::string& note : result.notes) text += style.warning(printable(note)) + "\n";
  return text;
}

}  // namespace gavel
