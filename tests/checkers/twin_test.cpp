// The streaming comparison against a naive twin that holds both files in memory.

#include <cmath>
#include <cstdio>
#include <sstream>

#include <gtest/gtest.h>

#include "checkers/modes.hpp"
#include "generators/random.hpp"
#include "tests/checkers/readers.hpp"

namespace gavel::check {
namespace {

constexpr std::string_view kWhitespace = " \t\n\v\f\r";

struct Word {
  std::string text;
  std::size_t line;
  std::size_t index;  ///< On its line, from 1.
};

struct Parsed {
  std::vector<Word> words;
  std::vector<std::string> gaps = {""};
};

Parsed parse_naively(const std::string& text, bool keep_case) {
  Parsed parsed;
  std::size_t line = 1;
  std::size_t index = 0;
  for (const char byte : text) {
    if (kWhitespace.find(byte) != std::string_view::npos) {
      parsed.gaps.back() += byte;
      line += byte == '\n' ? 1 : 0;
      index = byte == '\n' ? 0 : index;
      continue;
    }
    if (parsed.words.empty() || !parsed.gaps.back().empty()) {
      parsed.words.push_back({"", line, ++index});
      parsed.gaps.emplace_back();
    }
    parsed.words.back().text += !keep_case && byte >= 'A' && byte <= 'Z' ? byte + 32 : byte;
  }
  return parsed;
}

template <typename Real>
std::optional<Real> naive_number(const std::string& text) {
  Real value = 0;
  std::istringstream stream(text);
  return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

template <typename Real>
bool naive_close(const std::string& answer, const std::string& output, const Options& options) {
  const std::optional<Real> expected = naive_number<Real>(answer);
  const std::optional<Real> got = naive_number<Real>(output);
  if (!expected || !got) return false;
  const Real error = std::abs(*got - *expected);
  return (options.absolute_tolerance && error <= *options.absolute_tolerance) ||
         (options.relative_tolerance && error <= *options.relative_tolerance * std::abs(*expected));
}

bool naive_match(const std::string& answer, const std::string& output, const Options& options) {
  return answer == output || naive_close<double>(answer, output, options) ||
         naive_close<long double>(answer, output, options);
}

std::vector<std::string> sorted_lines(const Parsed& parsed) {
  std::vector<std::string> lines;
  for (const Word& word : parsed.words) {
    if (word.index == 1) lines.emplace_back();
    lines.back() += word.text + " ";
  }
  std::ranges::sort(lines);
  return lines;
}

/// Nothing if the output is right; otherwise how the message must begin, where the twin knows.
std::optional<std::string> naive_compare(const std::string& answer, const std::string& output,
                                         const Options& options) {
  const auto verdict = [](bool right) { return right ? std::optional<std::string>() : ""; };
  if (options.mode == Mode::Exact) return verdict(answer == output);
  const Parsed expected = parse_naively(answer, options.case_sensitive);
  const Parsed got = parse_naively(output, options.case_sensitive);
  if (options.mode == Mode::AnyOrder) return verdict(sorted_lines(expected) == sorted_lines(got));
  for (std::size_t at = 0; at < std::min(expected.words.size(), got.words.size()); ++at) {
    const Word& word = got.words[at];
    if (options.mode == Mode::Lines && expected.words[at].line != word.line) return "";
    if (!naive_match(expected.words[at].text, word.text, options)) {
      return "line " + std::to_string(word.line) + ", token " + std::to_string(word.index);
    }
  }
  return verdict(expected.words.size() == got.words.size() &&
                 (!options.space_change_sensitive || expected.gaps == got.gaps));
}

/// Writes an answer and an output that differ in a few ways, chosen anew for each pair.
class PairWriter {
 public:
  explicit PairWriter(gen::Random& random)
      : random_(random),
        respace_(random.pick(kRates)),
        respell_(random.pick(kRates)),
        recase_(random.pick(kRates)) {
    for (std::int64_t words = random.skewed(0, 200); words > 0; --words) {
      if (!answer.empty() || random.chance(1, 4)) add_gap();
      random.chance(1, 2) ? add_number() : add_text();
    }
    if (random.chance(3, 4)) add_gap();
    if (random.chance(1, 3)) {
      const std::size_t at = random.below(output.size() + 1);
      const std::size_t removed = random.below(2);
      output.replace(at, removed, run_of(" \n0.-x", random.below(2)));
    }
  }

  std::string answer;
  std::string output;

 private:
  static constexpr int kRates[] = {0, 0, 2, 100};

  std::string run_of(std::string_view bytes, std::size_t size) {
    std::string run(size, ' ');
    for (char& byte : run) byte = random_.pick(bytes);
    return run;
  }

  std::size_t any_size() { return random_.skewed(1, random_.chance(1, 20) ? 200 : 18); }

  void add_gap() {
    const std::string gap =
        random_.chance(1, 4) ? run_of(kWhitespace, any_size()) : run_of(" \n", 1);
    answer += gap;
    output += random_.chance(respace_, 100)
                  ? run_of(kWhitespace.substr(0, random_.between(1, 3)), 1) + gap
                  : gap;
  }

  void add_text() {
    const std::string text = run_of(std::string_view("aZ@[0.\0\x08\x0e\x89\xa0", 11), any_size());
    answer += text;
    const bool recase = random_.chance(recase_, 100);
    for (const char byte : text) output += recase && byte == 'a' ? 'A' : byte;
  }

  std::string spell(double value, int least_digits) {
    char text[128];
    const int digits = random_.between(least_digits, 45);
    std::snprintf(text, sizeof text, random_.chance(1, 5) ? "%+.*E" : "%.*f", digits, value);
    return text;
  }

  void add_number() {
    const double scale = std::pow(10, random_.between(-12, 3));
    const std::string text = spell(random_.between(-999'999'999, 999'999'999) * scale, 0);
    answer += text;
    // Now and then, a little too far.
    const double error = random_.between(-1005, 1005) * 1e-6;
    output += random_.chance(respell_, 100) ? spell(std::stod(text) + error, 6) : text;
  }

  gen::Random& random_;
  int respace_;
  int respell_;
  int recase_;
};

Options random_options(gen::Random& random) {
  Options options = {.mode = random.pick(std::vector{Mode::Tokens, Mode::Tokens, Mode::Lines,
                                                     Mode::Exact, Mode::AnyOrder})};
  options.case_sensitive = random.chance(1, 3);
  if (options.mode == Mode::Exact || options.mode == Mode::AnyOrder) return options;
  options.space_change_sensitive = options.mode == Mode::Tokens && random.chance(1, 4);
  // No error here falls exactly on these bounds, where the twin's rounding would decide.
  if (random.chance(1, 2)) options.absolute_tolerance = 1.00031416e-3;
  if (random.chance(1, 3)) options.relative_tolerance = 2.7182818e-7;
  return options;
}

TEST(Twin, AgreesOnVerdictAndPlace) {
  constexpr int kTrials = 5000;
  int accepted = 0;
  for (int seed = 0; seed < kTrials; ++seed) {
    gen::Random random(seed);
    const PairWriter pair(random);
    const Options options = random_options(random);
    const std::optional<std::string> naive = naive_compare(pair.answer, pair.output, options);
    accepted += naive ? 0 : 1;
    for (const Scanner* scanner : {&portable_scanner(), &fastest_scanner()}) {
      const Reader answer = reader_of(pair.answer, random.skewed(1, 8000));
      const Reader output = reader_of(pair.output, random.skewed(1, 8000));
      Window answer_window(answer, *scanner, random.skewed(64, 8000));
      Window output_window(output, *scanner, random.skewed(64, 8000));
      const auto difference = compare_windows(answer_window, output_window, options);
      ASSERT_EQ(difference.has_value(), naive.has_value()) << "seed " << seed;
      if (naive) {
        ASSERT_EQ(difference->message.substr(0, naive->size()), *naive) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(accepted, kTrials / 4);
  EXPECT_LT(accepted, kTrials * 3 / 4);
}

TEST(Twin, ScannersKnowEveryByteInEveryPlace) {
  for (const Scanner* scanner : {&portable_scanner(), &fastest_scanner()}) {
    for (int value = 0; value < 256; ++value) {
      const char byte = static_cast<char>(value);
      const std::uint64_t space = kWhitespace.find(byte) == std::string_view::npos ? 0 : 1;
      for (std::size_t at = 0; at < kBlockSize; ++at) {
        std::string block(kBlockSize, 'x');
        block[at] = byte;
        ASSERT_EQ(scanner->space_bits(block.data()), space << at) << value;
        ASSERT_EQ(scanner->count_line_feeds(block), byte == '\n' ? 1 : 0) << value;
      }
    }
  }
}

}  // namespace
}  // namespace gavel::check
