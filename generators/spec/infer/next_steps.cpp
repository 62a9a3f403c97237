#include "generators/spec/infer/next_steps.hpp"

#include <algorithm>
#include <functional>

namespace gavel::spec::inference {
namespace {

constexpr std::size_t kMostSinglesInLine = 8;
constexpr std::size_t kMostSinglesBeforeArray = 4;
constexpr std::size_t kMostSinglesAfterArray = 2;
/// Fewer lines of one kind are better written out than repeated a constant number of times.
constexpr std::size_t kFewestConstantRounds = 4;
constexpr int kDeepestRepeat = 3;

// What a step costs. A size that no test states explains anything, so it has to cost more than any
// way of using the stated ones.
constexpr int kLineCost = 1;
constexpr int kChoiceCost = 6;
constexpr int kOpenRepeatCost = 3;
constexpr int kConstantCountCost = 6;
constexpr int kSentinelCost = 5;
constexpr int kUnstatedSizeCost = 12;
constexpr int kEndOfFileCost = 14;
/// On top of those two, for any number of lines with any number of words.
constexpr int kShapelessCost = 12;

struct Count {
  Formula formula;
  int cost = 0;
};

std::vector<Count> counts_from(const std::vector<int>& known, const std::vector<int>& used) {
  using enum Formula::Form;
  std::vector<Count> counts;
  for (const int id : known) {
    const int reuse = static_cast<int>(std::ranges::count(used, id));
    counts.insert(counts.end(), {{Formula::of(id), reuse},
                                 {Formula::of(id, -1), 2 + reuse},
                                 {Formula::of(id, 1), 4 + reuse},
                                 {{Double, id}, 6},
                                 {{Double, id, kNoId, -1}, 8},
                                 {{Double, id, kNoId, 1}, 8},
                                 {{Double, id, kNoId, -2}, 8},
                                 {{Product, id, id}, 7},
                                 {{PowerOfTwo, id}, 7},
                                 {{PowerOfTwo, id, kNoId, -1}, 8},
                                 {{Pairs, id}, 8}});
    for (const int earlier : known) {
      if (earlier == id) break;
      counts.insert(
          counts.end(),
          {{{Sum, earlier, id}, 7}, {{Product, earlier, id}, 6}, {{Difference, earlier, id}, 8}});
    }
  }
  return counts;
}

void add_singles(Proposal& line, std::size_t count) {
  for (; count > 0; --count) line.step.slots.push_back({line.ids++});
}

/// Lines that could be the next one of all these readers.
class LineProposer {
 public:
  LineProposer(std::vector<const LayoutReader*> readers, int ids)
      : readers_(std::move(readers)), ids_(ids) {
    for (const LayoutReader* reader : readers_) {
      fewest_ = std::min(fewest_, words_of(*reader));
      most_ = std::max(most_, words_of(*reader));
    }
  }

  std::vector<Proposal> propose(const std::vector<Count>& counts) && {
    for (std::size_t before = 0; before <= std::min(fewest_, kMostSinglesBeforeArray); ++before) {
      for (std::size_t after = 0; after <= kMostSinglesAfterArray; ++after) {
        if (before + after <= fewest_ && before + after < most_) add_arrays(counts, before, after);
      }
    }
    if (fewest_ == most_ && most_ > kMostSinglesInLine) {
      add_array(0, {{.offset = static_cast<std::int64_t>(most_)}, 2}, 0);
    } else if (fewest_ == most_) {
      add_singles(add_line(most_ > 4 ? 2 : 0), most_);
    }
    if (fewest_ > 0) add_line(kChoiceCost - kLineCost).step.kind = Step::Kind::Choice;
    add_unstated_array(0);
    // Such as a number and then a name of several words.
    for (std::size_t before = 1; before <= std::min<std::size_t>(fewest_, 2); ++before) {
      add_unstated_array(before);
    }
    return std::move(lines_);
  }

 private:
  static std::size_t words_of(const LayoutReader& reader) {
    return reader.test().words(reader.line());
  }

  static std::int64_t integer_at(const LayoutReader& reader, std::size_t position) {
    std::string_view rest = reader.test().text(reader.line());
    for (; position > 0; --position) take_word(rest);
    return read_integer(take_word(rest));
  }

  Proposal& add_line(int cost) {
    return lines_.emplace_back(Proposal{.cost = kLineCost + cost, .ids = ids_});
  }

  void add_array(std::size_t before, const Count& size, std::size_t after) {
    Proposal& line = add_line(size.cost + static_cast<int>(after) * 2);
    add_singles(line, before);
    line.step.slots.push_back({line.ids++, size.formula});
    add_singles(line, after);
  }

  void add_unstated_array(std::size_t before) {
    Proposal& line = add_line(kUnstatedSizeCost + static_cast<int>(before));
    add_singles(line, before);
    const int counter = line.ids++;
    line.step.slots.push_back({line.ids++, Formula::of(counter), counter});
  }

  void add_arrays(const std::vector<Count>& counts, std::size_t before, std::size_t after) {
    const auto add_if_it_fits = [&](const Count& count, const auto& size_in) {
      const bool fits = std::ranges::all_of(readers_, [&](const LayoutReader* reader) {
        return size_in(*reader) == words_of(*reader) - before - after;
      });
      if (fits) add_array(before, count, after);
    };
    for (const Count& count : counts) {
      add_if_it_fits({count.formula, count.cost + (before > 0 ? 2 : 0)},
                     [&](const LayoutReader& reader) { return reader.count(count.formula); });
    }
    for (std::size_t position = 0; position < before; ++position) {
      for (const Count& count : counts_from({ids_ + static_cast<int>(position)}, {})) {
        add_if_it_fits(count, [&](const LayoutReader& reader) {
          const std::int64_t stated = integer_at(reader, position);
          return stated < 0 ? Int{-1} : count.formula.value(stated, stated);
        });
      }
    }
  }

  std::vector<const LayoutReader*> readers_;
  int ids_;
  std::size_t fewest_ = std::numeric_limits<std::size_t>::max();
  std::size_t most_ = 0;
  std::vector<Proposal> lines_;
};

std::size_t lines_left(const LayoutReader& reader) {
  return reader.test().size() - std::min(reader.line(), reader.test().size());
}

/// The last line of all tests, if they have the same, and the usual closing lines of lists.
std::vector<std::string> sentinels_for(const Frontier& frontier) {
  std::vector<std::string> sentinels = {"0", "-1", "0 0", "-1 -1", "0 0 0"};
  const TestLines& first = frontier.readers.front().test();
  std::string_view rest = first.text(first.size() - 1).substr(0, 40);
  std::string last;
  for (std::size_t word = 0; word < first.words(first.size() - 1) && !rest.empty(); ++word) {
    (last += word > 0 ? " " : "") += take_word(rest);
  }
  const bool is_shared = std::ranges::all_of(frontier.readers, [&](const LayoutReader& reader) {
    return reader.test().has_words_of(reader.test().size() - 1, last);
  });
  const bool is_printable = std::ranges::all_of(last, [](char c) { return c >= ' ' && c <= '~'; });
  // One test alone shows no more than that it has a last line.
  if (is_shared && is_printable && frontier.readers.size() > 1 &&
      lines_left(frontier.readers[0]) > 0 && last != "eof" && last != "EOF" &&
      std::ranges::count(sentinels, last) == 0) {
    sentinels.push_back(last);
  }
  std::erase_if(sentinels, [&](const std::string& sentinel) {
    return !std::ranges::all_of(frontier.readers, [&](const LayoutReader& reader) {
      const TestLines& test = reader.test();
      if (test.has_words_of(test.size() - 1, sentinel)) return true;
      const std::size_t end = std::min(test.size(), reader.line() + 200);
      for (std::size_t line = reader.line(); line < end; ++line) {
        if (test.has_words_of(line, sentinel)) return true;
      }
      return end < test.size();
    });
  });
  return sentinels;
}

/// Repeats without a body, which differ in how they end.
std::vector<Proposal> repeats_for(const Frontier& frontier, std::vector<Count> counts) {
  const LayoutReader& first = frontier.readers.front();
  const std::size_t run = first.test().run(first.line());
  const bool is_run_constant = std::ranges::all_of(frontier.readers, [&](const auto& reader) {
    return reader.test().run(reader.line()) == run;
  });
  if (is_run_constant && run >= kFewestConstantRounds) {
    const int cost = frontier.readers.size() > 1 ? kConstantCountCost : kEndOfFileCost + 1;
    counts.push_back({{.offset = static_cast<std::int64_t>(run)}, cost});
  }

  std::vector<Proposal> repeats;
  const auto add = [&](Step::End end, int cost) -> Step& {
    Proposal& repeat = repeats.emplace_back(Proposal{.cost = cost, .ids = frontier.ids});
    repeat.step = {.kind = Step::Kind::Repeat, .id = repeat.ids++, .end = end};
    if (end != Step::End::Count) repeat.step.counter = repeat.ids++;
    repeat.step.count = Formula::of(repeat.step.counter);
    return repeat.step;
  };
  for (const Count& count : counts) {
    std::size_t most = 0;
    const bool fits = std::ranges::all_of(frontier.readers, [&](const LayoutReader& reader) {
      const std::optional<std::size_t> rounds = reader.count(count.formula);
      most = std::max(most, rounds.value_or(0));
      return rounds && *rounds <= lines_left(reader) + 2;
    });
    // A value that is never above 1 is seldom a count.
    if (fits && most > 0)
      add(Step::End::Count, count.cost + (most == 1 ? 3 : 0)).count = count.formula;
  }
  for (const std::string& sentinel : sentinels_for(frontier)) {
    add(Step::End::Sentinel, kSentinelCost).sentinel = sentinel;
  }
  if (frontier.depth == 0) add(Step::End::EndOfFile, kEndOfFileCost);
  return repeats;
}

bool has_a_round(const LayoutReader& reader, const Step& repeat) {
  if (repeat.end == Step::End::Count) return reader.count(repeat.count) > 0;
  return lines_left(reader) > 0 && !reader.test().has_words_of(reader.line(), repeat.sentinel);
}

}  // namespace

std::vector<Proposal> propose_steps(const Frontier& frontier) {
  const std::vector<Count> counts = counts_from(frontier.known, frontier.used);
  const auto lines_for = [&](int ids, const std::function<bool(const LayoutReader&)>& takes_part) {
    std::vector<const LayoutReader*> readers;
    for (const LayoutReader& reader : frontier.readers) {
      if (takes_part(reader)) readers.push_back(&reader);
    }
    if (readers.empty()) return std::vector<Proposal>();
    return LineProposer(std::move(readers), ids).propose(counts);
  };

  std::vector<Proposal> proposals =
      lines_for(frontier.ids, [](const LayoutReader&) { return true; });
  for (Proposal& repeat : repeats_for(frontier, counts)) {
    for (Proposal& line : lines_for(repeat.ids, [&](const LayoutReader& reader) {
           return has_a_round(reader, repeat.step);
         })) {
      if (line.step.kind == Step::Kind::Line && line.step.slots.empty()) continue;
      Proposal& whole =
          proposals.emplace_back(Proposal{repeat.step, repeat.cost + line.cost, line.ids});
      const bool is_open_line = !line.step.slots.empty() && line.step.slots.back().counter != kNoId;
      if (is_open_line && repeat.step.end == Step::End::EndOfFile) whole.cost += kShapelessCost;
      whole.step.body.push_back(std::move(line.step));
    }
    if (frontier.depth + 1 >= kDeepestRepeat) continue;
    repeat.step.is_open = true;
    repeat.cost += kOpenRepeatCost;
    proposals.push_back(std::move(repeat));
  }
  return proposals;
}

}  // namespace gavel::spec::inference
