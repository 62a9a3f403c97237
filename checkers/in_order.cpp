// Compares two files from start to end. The fast path skips what plainly agrees; each step here
// settles one gap and one token of any length, and puts a difference into words.

#include <algorithm>
#include <utility>

#include "checkers/excerpt.hpp"
#include "checkers/fast_path.hpp"
#include "checkers/modes.hpp"

namespace gavel::check {
namespace {

constexpr const char* kEndOfOutput = "the end of the output";

Rules rules_of(const Options& options) {
  const bool exact = options.mode == Mode::Exact;
  Rules rules = {.case_sensitive = exact || options.case_sensitive,
                 .tolerance = Tolerance(options)};
  if (options.mode == Mode::Lines) rules.gaps = GapRule::LineFeeds;
  if (exact || options.space_change_sensitive) rules.gaps = GapRule::Bytes;
  return rules;
}

std::string name_of(Place place) {
  return "line " + std::to_string(place.line) + ", token " + std::to_string(place.tokens + 1);
}

std::string mismatch(const std::string& where, const std::string& expected,
                     const std::string& got) {
  return where + ": expected " + expected + ", got " + got;
}

/// What comes next, in words if it cannot be seen.
std::string describe_next(Window& window) {
  if (window.at_end()) return kEndOfOutput;
  switch (window.ahead().front()) {
    case ' ':
      return "a space";
    case '\t':
      return "a tab";
    case '\n':
      return "a line feed";
    case '\v':
      return "a vertical tab";
    case '\f':
      return "a form feed";
    case '\r':
      return "a carriage return";
    default:
      Excerpt excerpt;
      excerpt.add_after(window.ahead(Run::Token));
      return excerpt.text();
  }
}

/// What is remembered of a token while it streams past.
struct TokenTrace {
  Excerpt excerpt;
  NumberReader number;
};

class OrderedComparison {
 public:
  OrderedComparison(Window& answer, Window& output, const Options& options)
      : answer_(answer), output_(output), rules_(rules_of(options)) {}

  std::optional<Difference> run() {
    const bool by_lines = rules_.gaps == GapRule::LineFeeds;
    std::optional<Difference> in_gaps;
    while (true) {
      skip_agreeing(answer_, output_, rules_);
      if (std::optional<Difference> difference = pass_gaps()) {
        // Read on, to learn whether anything but whitespace differs.
        in_gaps = std::move(difference);
        rules_.gaps = GapRule::Nothing;
      }
      if (answer_.at_end() && output_.at_end()) break;
      if (std::optional<Difference> in_tokens = pass_tokens()) {
        // A line of the wrong length explains why the tokens after it are out of step.
        return by_lines && in_gaps ? in_gaps : in_tokens;
      }
    }
    if (in_gaps) in_gaps->message += " (only whitespace differs)";
    return in_gaps;
  }

 private:
  std::optional<Difference> pass_gaps() {
    const Place start = output_.place();
    std::optional<Difference> difference;
    if (rules_.gaps == GapRule::Bytes) difference = compare_gap_bytes();
    answer_.skip(Run::Gap);
    output_.skip(Run::Gap);
    if (rules_.gaps == GapRule::LineFeeds && !answer_.at_end() && !output_.at_end()) {
      difference = compare_line_feeds(start);
    }
    return difference;
  }

  std::optional<Difference> compare_gap_bytes() {
    while (const std::size_t count = common_ahead(Run::Gap)) {
      answer_.skip(count);
      output_.skip(count);
    }
    if (answer_.ahead(Run::Gap).empty() && output_.ahead(Run::Gap).empty()) return std::nullopt;
    const std::size_t line = output_.place().line;
    return Difference{
        mismatch("line " + std::to_string(line), describe_next(answer_), describe_next(output_)),
        answer_.place().line, line};
  }

  /// Up to the start of this gap, the two files have kept to the same lines.
  std::optional<Difference> compare_line_feeds(Place start) {
    const std::size_t answer_line = answer_.place().line;
    const std::size_t output_line = output_.place().line;
    if (answer_line == output_line) return std::nullopt;
    const std::size_t line = std::min(answer_line, output_line);
    const Place place = line == start.line ? start : Place{.line = line};
    const std::string nothing = place.tokens == 0 ? "an empty line" : "the end of the line";
    return Difference{line == answer_line
                          ? mismatch(name_of(place), describe_next(answer_), nothing)
                          : mismatch(name_of(place), nothing, describe_next(output_)),
                      line, line};
  }

  /// How many bytes in view the two runs share.
  std::size_t common_ahead(Run run) {
    return common_prefix(answer_.ahead(run), output_.ahead(run), rules_.case_sensitive);
  }

  std::optional<Difference> pass_tokens() {
    const std::size_t answer_line = answer_.place().line;
    const Place place = output_.place();
    if (answer_.at_end() || output_.at_end()) {
      return Difference{mismatch(name_of(place), describe_next(answer_), describe_next(output_)),
                        answer_line, place.line};
    }

    TokenTrace expected;
    TokenTrace got;
    const std::size_t shared = trace_common(expected, got);
    if (answer_.ahead(Run::Token).empty() && output_.ahead(Run::Token).empty()) return std::nullopt;
    trace_rest(answer_, expected);
    trace_rest(output_, got);
    if (rules_.tolerance.is_set() && rules_.tolerance.accepts(expected.number, got.number)) {
      return std::nullopt;
    }
    std::string where = name_of(place);
    if (got.excerpt.is_cut_before()) where += ", byte " + std::to_string(shared + 1);
    return Difference{mismatch(where, expected.excerpt.text(), got.excerpt.text()), answer_line,
                      place.line};
  }

  /// Moves past the start that both tokens share, and returns its length.
  std::size_t trace_common(TokenTrace& expected, TokenTrace& got) {
    std::size_t shared = 0;
    while (const std::size_t count = common_ahead(Run::Token)) {
      trace_start(answer_, count, expected);
      trace_start(output_, count, got);
      shared += count;
    }
    return shared;
  }

  void trace_start(Window& window, std::size_t count, TokenTrace& trace) const {
    const std::string_view piece = window.ahead().substr(0, count);
    trace.excerpt.add_before(piece);
    if (rules_.tolerance.is_set()) trace.number.add(piece);
    window.skip(count);
  }

  /// Stops early once the rest of the token cannot matter.
  void trace_rest(Window& window, TokenTrace& trace) const {
    const bool tolerant = rules_.tolerance.is_set();
    while (!trace.excerpt.is_full() || (tolerant && !trace.number.failed())) {
      const std::string_view piece = window.ahead(Run::Token);
      if (piece.empty()) return;
      trace.excerpt.add_after(piece);
      if (tolerant) trace.number.add(piece);
      window.skip(piece.size());
    }
  }

  Window& answer_;
  Window& output_;
  Rules rules_;
};

}  // namespace

std::optional<Difference> compare_in_order(Window& answer, Window& output, const Options& options) {
  answer.count_lines_only();
  return OrderedComparison(answer, output, options).run();
}

}  // namespace gavel::check
