#include <algorithm>
#include <array>
#include <cctype>

#include "generators/spec/infer/findings.hpp"
#include "generators/spec/infer/test_lines.hpp"
#include "generators/spec/infer/yaml_text.hpp"

namespace gavel::spec::inference {
namespace {

/// How often each byte occurs.
using Tally = std::array<std::size_t, 256>;

/// Patterns inside words are looked for in this many, which come from the smallest tests.
constexpr std::size_t kInspectedWords = 2000;

void count_symbols(std::string_view text, Tally& tally) {
  for (const char symbol : text) ++tally[static_cast<unsigned char>(symbol)];
}

std::string symbols_in(const Tally& tally) {
  std::string symbols;
  for (std::size_t symbol = 0; symbol < tally.size(); ++symbol) {
    if (tally[symbol] > 0) symbols += static_cast<char>(symbol);
  }
  return symbols;
}

bool is_printable_ascii(char symbol) { return symbol >= ' ' && symbol <= '~'; }

/// 'a' for a small letter, 'A' for a capital, '0' for a digit; any other character stays.
char sort_of(char symbol) {
  const auto byte = static_cast<unsigned char>(symbol);
  if (std::isdigit(byte) != 0) return '0';
  if (std::isalpha(byte) == 0) return symbol;
  return std::islower(byte) != 0 ? 'a' : 'A';
}

/// The characters of the alphabet that are of a sort that `seen` has; empty if that is all of them.
std::string narrowed_to_sorts(const std::string& alphabet, const Tally& seen) {
  std::string sorts = symbols_in(seen);
  std::ranges::transform(sorts, sorts.begin(), sort_of);
  std::string narrowed = alphabet;
  std::erase_if(narrowed,
                [&](char symbol) { return sorts.find(sort_of(symbol)) == std::string::npos; });
  return narrowed == alphabet ? "" : narrowed;
}

/// Whether each closing bracket matches the latest open one. Other characters are passed over.
bool is_balanced(std::string_view text) {
  constexpr std::string_view kPairs = "()[]{}";
  std::string expected;
  for (const char symbol : text) {
    const std::size_t place = kPairs.find(symbol);
    if (place == std::string_view::npos) continue;
    if (place % 2 == 0) {
      expected += kPairs[place + 1];
    } else if (expected.ends_with(symbol)) {
      expected.pop_back();
    } else {
      return false;
    }
  }
  return expected.empty();
}

/// The pairs of brackets in the alphabet, if all words are balanced.
std::string balanced_pairs(const Series& series, const std::string& alphabet) {
  std::string pairs;
  for (const char* pair : {"()", "[]", "{}"}) {
    if (alphabet.find(pair[0]) != std::string::npos) pairs += pair;
  }
  return !pairs.empty() && std::ranges::all_of(series.words, is_balanced) ? pairs : "";
}

/// "0:0" for "12:30": the sorts of a word's characters, without repeats.
std::string outline_of(std::string_view word) {
  std::string outline;
  for (const char symbol : word) {
    if (!outline.ends_with(sort_of(symbol))) outline += sort_of(symbol);
  }
  return outline;
}

/// Whether the words are numbers in some notation, dates, formulas or the like, of which a random
/// string of the same characters would not be one.
bool has_inner_structure(const Series& series, const ValueFindings& found) {
  const auto words = std::span(series.words).first(std::min(series.words.size(), kInspectedWords));
  Tally tally{};
  std::size_t numbers = 0;
  std::size_t characters = 0;
  const std::string outline = outline_of(words[0]);
  bool has_one_outline = true;
  for (const std::string_view word : words) {
    const std::string_view start = word.substr(0, 1000);
    for (const char symbol : start) ++tally[static_cast<unsigned char>(sort_of(symbol))];
    characters += start.size();
    numbers += read_decimal(word) ? 1 : 0;
    has_one_outline = has_one_outline && outline_of(start) == outline;
  }
  const std::size_t letters = tally['a'] + tally['A'];
  if (tally['0'] == characters) {
    // Short runs of digits are numbers with leading zeros, or integers just past 63 bits.
    return found.alphabet.size() > 2 && series.seen.most <= 20;
  }
  if (has_one_outline && outline.size() > 1 && words.size() > 1) {
    // A first character of its own sort can be stated.
    return outline.size() > 2 ||
           (outline != "Aa" && series.seen.most > 2 && std::isalnum(outline[0]) != 0);
  }
  const std::size_t signs = characters - letters - tally['0'] - tally[' '] - tally['_'];
  return (tally['0'] > 0 && signs > 0 && 10 * letters < 6 * characters) ||
         4 * numbers > words.size();
}

const std::string& test_holding(const Fit& fit, const std::vector<KnownInput>& inputs, int id,
                                std::size_t occurrence) {
  std::size_t test = 0;
  const int scope = fit.observations.series(id).scope;
  while (fit.observations.within(scope, kWholeTest, test).end <= occurrence) ++test;
  return inputs[test].name;
}

void describe_strings(const Fit& fit, const std::vector<KnownInput>& inputs, int id,
                      Findings& findings) {
  const Series& series = fit.observations.series(id);
  ValueFindings& found = findings.values[id];
  Tally all{};
  Tally first{};
  Tally last{};
  for (const std::string_view word : series.words) {
    count_symbols(word, all);
    count_symbols(word.substr(0, 1), first);
    if (!word.empty()) count_symbols(word.substr(word.size() - 1), last);
  }
  found.alphabet = symbols_in(all);
  if (!std::ranges::all_of(found.alphabet, is_printable_ascii)) {
    const auto odd = std::ranges::find_if(series.words, [](std::string_view word) {
      return !std::ranges::all_of(word, is_printable_ascii);
    });
    throw NothingFits(test_holding(fit, inputs, id, odd - series.words.begin()) +
                      " has text with characters other than printable ASCII");
  }
  if (!found.words.empty()) return;

  const bool has_stated_length = found.find(Relation::Kind::Equal) != nullptr;
  const std::string pairs = balanced_pairs(series, found.alphabet);
  const auto is_integer = [](std::string_view word) {
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    return outline_of(word) == "0" && (word[0] != '0' || word.size() == 1);
  };
  if (!pairs.empty() && pairs.size() == found.alphabet.size()) {
    found.brackets = pairs;
    return;
  }
  found.is_digits = found.alphabet.size() > 4 && series.seen.most > 20 &&
                    std::ranges::all_of(series.words, is_integer);
  if (found.is_digits) return;

  found.first = narrowed_to_sorts(found.alphabet, first);
  found.last = narrowed_to_sorts(found.alphabet, last);
  // A sign or a capital that stands only at the start is no part of the rest.
  std::string rest = found.alphabet;
  std::erase_if(rest, [&](unsigned char symbol) {
    return all[symbol] == first[symbol] &&
           found.first.find(static_cast<char>(symbol)) != std::string::npos;
  });
  if (!rest.empty() && series.seen.least > 1 && outline_of(rest) != outline_of(found.alphabet) &&
      narrowed_to_sorts(rest, first) != found.first) {
    found.alphabet = rest;
    found.last = narrowed_to_sorts(rest, last);
  }
  const bool is_formula = !pairs.empty() && all['a'] + all['e'] + all[' '] < all[pairs[0]];
  if (is_formula || (!has_stated_length && has_inner_structure(series, found))) {
    findings.doubts.push_back("the text " + findings.names[id] +
                              " has an inner structure, as a date or a formula has");
  }
}

/// The character on the border of every grid, if there is one.
std::optional<char> border_of(const Series& rows, const std::vector<Stretch>& grids) {
  const char border = rows.words[0][0];
  for (const Stretch grid : grids) {
    for (std::size_t at = grid.begin; at < grid.end; ++at) {
      const std::string_view row = rows.words[at];
      const bool is_edge = at == grid.begin || at + 1 == grid.end;
      if (row.front() != border || row.back() != border ||
          (is_edge && row.find_first_not_of(border) != std::string_view::npos)) {
        return std::nullopt;
      }
    }
  }
  return border;
}

void describe_grid(const Fit& fit, const Step& repeat, int id, const Formula& width,
                   Findings& findings) {
  const Series& rows = fit.observations.series(id);
  const std::vector<Stretch> grids = fit.observations.stretches(repeat.id);
  Tally total{};
  Tally fewest;
  fewest.fill(std::numeric_limits<std::size_t>::max());
  Tally most{};
  for (const Stretch grid : grids) {
    Tally tally{};
    for (const std::string_view row : grid.of(rows.words)) count_symbols(row, tally);
    for (std::size_t symbol = ' '; symbol <= '~'; ++symbol) {
      total[symbol] += tally[symbol];
      fewest[symbol] = std::min(fewest[symbol], tally[symbol]);
      most[symbol] = std::max(most[symbol], tally[symbol]);
    }
  }
  const std::string symbols = symbols_in(total);
  const std::optional<char> border = symbols.size() > 1 ? border_of(rows, grids) : std::nullopt;
  const char wall = border.value_or('#');
  char floor = symbols[symbols[0] == wall && symbols.size() > 1 ? 1 : 0];
  for (const char symbol : symbols) {
    if (symbol != wall && floor != '.' && (symbol == '.' || total[symbol] > total[floor]))
      floor = symbol;
  }

  ItemFindings& item = findings.items[repeat.id];
  std::string fill(1, floor);
  std::vector<std::string> counts;
  for (const char symbol : symbols) {
    if (symbol == floor || symbol == wall) continue;
    const std::string least = std::to_string(fewest[symbol]);
    const std::string key = yaml_value({&symbol, 1}) + ": ";
    if (fewest[symbol] > 0 && most[symbol] <= 2) {
      counts.push_back(key + least + (fewest[symbol] < most[symbol] ? "..2" : ""));
    } else if (fewest[symbol] > 0 && symbols.size() <= 6 && 10 * total[symbol] < total[floor]) {
      counts.push_back(key + "1..");
    } else {
      fill += symbol;
    }
  }
  item.head = "grid: " + findings.names[id] + ", rows: " + repeat.count.text(findings.terms) +
              ", cols: " + width.text(findings.terms) + ", fill: " + yaml_value(fill);
  if (total[wall] > 0 && wall != floor) item.head += ", wall: " + yaml_value({&wall, 1});
  if (!counts.empty()) item.head += ", count: {" + joined_with(counts, ", ") + "}";
  if (border) item.properties.push_back({"bordered"});
  findings.values[id].is_declared = false;
}

}  // namespace

void find_text_rules(const Fit& fit, const std::vector<KnownInput>& inputs, Findings& findings) {
  for (const int id : fit.observations.order()) {
    if (!fit.observations.series(id).words.empty()) describe_strings(fit, inputs, id, findings);
  }
  for_each_step(fit.layout.steps, [&](const Step& step, int) {
    const std::vector<Slot>* slots = only_line_of(step);
    if (slots == nullptr || slots->size() != 1 || slots->front().size ||
        step.end != Step::End::Count)
      return;
    const int id = slots->front().id;
    const Series& rows = fit.observations.series(id);
    const ValueFindings& found = findings.values[id];
    if (rows.words.empty() || rows.seen.least == 0 || found.alphabet[0] == ' ') return;
    if (const Relation* width = found.find(Relation::Kind::Equal)) {
      describe_grid(fit, step, id, width->other, findings);
    } else if (rows.is_constant() && step.count.form == Formula::Form::Constant) {
      describe_grid(fit, step, id, {.offset = static_cast<std::int64_t>(rows.seen.most)}, findings);
    }
  });
}

}  // namespace gavel::spec::inference
