#include "generators/spec/infer/layout_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "generators/spec/infer/next_steps.hpp"

namespace gavel::spec::inference {
namespace {

/// How many unfinished layouts of one length are kept.
constexpr std::size_t kBeamWidth = 60;
constexpr int kMostSteps = 40;
/// In lines read; about half a second.
constexpr std::size_t kMostSearchWork = 8'000'000;
/// A layout that fits this many lines of a long test is taken to fit the rest.
constexpr std::size_t kMostWorkOnOneTest = 2000;
/// Layouts that cost this much more than the cheapest may still suit the tests' values better.
constexpr int kCostMargin = 5;
constexpr std::size_t kMostLayouts = 16;
/// For a step that begins among lines that look alike.
constexpr int kUnmarkedStartCost = 2;
/// Counts may use this many of the first values in reach, and as many of the last.
constexpr std::ptrdiff_t kCountSourcesAtEachEnd = 5;

/// The open repeats, outermost first.
std::vector<Step*> open_repeats(Layout& layout) {
  std::vector<Step*> open;
  for (std::vector<Step>* steps = &layout.steps; !steps->empty() && steps->back().is_open;
       steps = &steps->back().body) {
    open.push_back(&steps->back());
  }
  return open;
}

void add_known(const std::vector<Step>& steps, std::vector<int>& known) {
  for (const Step& step : steps) {
    for (const Slot& slot : step.slots) {
      if (!slot.size) known.push_back(slot.id);
      if (slot.counter != kNoId && step.slots.size() == 1) known.push_back(slot.counter);
    }
    if (step.is_open) add_known(step.body, known);
  }
}

/// Whether most keywords of some choice are numbers that occur once. Such a choice fits any few
/// lines, by listing them.
bool lists_lines(const Layout& layout) {
  bool found = false;
  for_each_step(layout.steps, [&](const Step& step, int) {
    const auto rare = std::ranges::count_if(step.kinds, [](const LineKind& kind) {
      return kind.lines == 1 && read_decimal(kind.keyword);
    });
    found = found || (rare > 2 && 2 * rare > std::ssize(step.kinds));
  });
  return found;
}

class LayoutSearch {
 public:
  explicit LayoutSearch(std::span<const TestLines> tests) : tests_(tests) {}

  std::vector<CostedLayout> run() && {
    std::vector<CostedLayout> beam(1);
    for (int steps = 0; steps < kMostSteps && !beam.empty(); ++steps) {
      for (CostedLayout& partial : beam) {
        if (is_affordable(partial.cost) && work_ < kMostSearchWork) extend(partial);
      }
      beam = std::exchange(longer_, {});
      keep_cheapest(beam, kBeamWidth);
    }
    keep_cheapest(finished_, kMostLayouts);

    return std::move(finished_);
  }

 private:
  bool is_affordable(int cost) const { return cost - kCostMargin <= least_cost_; }

  void keep_cheapest(std::vector<CostedLayout>& layouts, std::size_t count) const {
    std::erase_if(layouts, [&](const CostedLayout& each) { return !is_affordable(each.cost); });
    std::ranges::stable_sort(layouts, {}, &CostedLayout::cost);
    if (layouts.size() > count) layouts.resize(count);
  }

  void extend(CostedLayout& partial) {
    const std::vector<Step*> open = open_repeats(partial.layout);
    std::vector<LayoutReader> readers;
    std::size_t unmarked = 0;
    for (const TestLines& test : tests_) {
      LayoutReader reader(partial.layout, test);
      const LayoutReader::Outcome outcome = reader.read(kMostWorkOnOneTest);
      work_ += reader.work();
      if (outcome == LayoutReader::Outcome::Passed) continue;
      if (test.resembles_previous(reader.line())) ++unmarked;
      readers.push_back(std::move(reader));
    }
    if (readers.empty()) return;

    const bool begins_round = !open.empty() && open.back()->body.empty();
    const int start_cost = !begins_round && 2 * unmarked > readers.size() ? kUnmarkedStartCost : 0;
    for (Proposal& proposal : propose_steps(frontier_of(partial.layout, readers, open.size()))) {
      const int cost = partial.cost + start_cost + proposal.cost;
      if (!is_affordable(cost) || work_ >= kMostSearchWork) continue;
      CostedLayout longer{partial.layout, cost};
      longer.layout.ids = proposal.ids;
      const std::vector<Step*> repeats = open_repeats(longer.layout);
      (repeats.empty() ? longer.layout.steps : repeats.back()->body)
          .push_back(std::move(proposal.step));
      consider(std::move(longer));
    }
  }

  static Frontier frontier_of(const Layout& layout, std::span<const LayoutReader> readers,
                              std::size_t depth) {
    Frontier frontier{.readers = readers, .depth = static_cast<int>(depth), .ids = layout.ids};
    std::vector<int>& known = frontier.known;
    add_known(layout.steps, known);
    std::erase_if(known, [&](int id) {
      return std::ranges::any_of(readers, [&](const auto& reader) { return reader.value(id) < 0; });
    });
    if (std::ssize(known) > 2 * kCountSourcesAtEachEnd) {
      known.erase(known.begin() + kCountSourcesAtEachEnd, known.end() - kCountSourcesAtEachEnd);
    }
    for (const int id : known) {
      if (is_count(layout, id)) frontier.used.push_back(id);
    }
    return frontier;
  }

  /// Keeps the layout if it fits, and also tries it with its innermost repeat closed.
  void consider(CostedLayout candidate) {
    for_each_step(candidate.layout.steps, [](Step& step, int) { step.kinds.clear(); });
    bool reads_all = true;
    for (const TestLines& test : tests_) {
      LayoutReader reader(candidate.layout, test);
      const LayoutReader::Outcome outcome = reader.read(kMostWorkOnOneTest);
      work_ += reader.work() + 4;
      if (outcome == LayoutReader::Outcome::Misfit) return;
      reads_all =
          reads_all && (reader.line() >= test.size() || outcome == LayoutReader::Outcome::Passed);
    }
    if (lists_lines(candidate.layout)) return;
    const std::vector<Step*> open = open_repeats(candidate.layout);
    if (open.empty() && reads_all) {
      least_cost_ = std::min(least_cost_, candidate.cost);
      return finished_.push_back(std::move(candidate));
    }
    // A repeat of one line is proposed as a whole.
    if (!open.empty() && !open.back()->body.empty() &&
        (open.back()->body.size() > 1 || open.back()->body[0].kind == Step::Kind::Repeat)) {
      CostedLayout closed = candidate;
      open_repeats(closed.layout).back()->is_open = false;
      consider(std::move(closed));
    }
    longer_.push_back(std::move(candidate));
  }

  std::span<const TestLines> tests_;
  std::vector<CostedLayout> longer_;
  std::vector<CostedLayout> finished_;
  int least_cost_ = std::numeric_limits<int>::max();
  std::size_t work_ = 0;
};

}  // namespace

std::vector<CostedLayout> search_layouts(std::span<const TestLines> tests) {
  return LayoutSearch(tests).run();
}

bool settle_choices(Layout& layout, std::span<const TestLines> tests) {
  for (const TestLines& test : tests) {
    if (LayoutReader(layout, test).read() == LayoutReader::Outcome::Misfit) return false;
  }
  for_each_step(layout.steps, [&](Step& step, int) {
    std::ranges::sort(step.kinds, {}, &LineKind::keyword);
    for (LineKind& kind : step.kinds) {
      if (kind.id != kNoId) continue;
      kind.id = layout.new_id();
      const std::size_t singles = kind.may_be_fixed ? kind.arity : 1;
      while (kind.slots.size() < singles) kind.slots.push_back({layout.new_id()});
      if (!kind.may_be_fixed)
        kind.slots.push_back({layout.new_id(), Formula::of(kind.slots[0].id)});
    }
  });
  return true;
}

}  // namespace gavel::spec::inference
