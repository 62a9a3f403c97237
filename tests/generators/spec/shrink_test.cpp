#include "generators/spec/shrink.hpp"

#include <numeric>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "generators/spec/generate.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

using Fails = std::function<bool(std::istream&)>;

bool fails_on(const Fails& fails, const std::string& input) {
  std::istringstream stream(input);
  return fails(stream);
}

/// Shrinks the first generated input that fails.
Shrunk shrink_first_failure(const std::string& yaml, const Fails& fails, std::int64_t size = 40,
                            std::uint64_t seed = 0, const ShrinkOptions& options = {}) {
  const auto spec = spec_of(yaml);
  std::string input;
  do {
    input = generate(*spec, {.seed = seed++, .size = size});
  } while (!fails_on(fails, input));
  const FirstFailing first_failing = [&](std::span<const std::string> inputs) {
    return fails_on(fails, inputs[0]) ? std::optional<std::size_t>(0) : std::nullopt;
  };
  return shrink(*spec, input, first_failing, options);
}

std::vector<long> numbers_in(std::istream& in) { return {std::istream_iterator<long>(in), {}}; }

TEST(Shrink, FindsTheThresholdOfAValue) {
  const Shrunk shrunk = shrink_first_failure(
      "{vars: {n: 1..10^4, a: -10^9..10^9}, input: [n, 'a[n]']}",
      [](std::istream& in) {
        const std::vector<long> numbers = numbers_in(in);
        return *std::min_element(numbers.begin(), numbers.end()) <= -123'456;
      },
      2000);
  EXPECT_EQ(shrunk.input, "1\n-123456\n");
  EXPECT_LT(shrunk.runs, 150);
}

TEST(Shrink, LowersEqualValuesTogether) {
  const auto has_twins = [](std::istream& in) {
    const std::vector<long> numbers = numbers_in(in);
    return std::set(numbers.begin() + 1, numbers.end()).size() + 1 < numbers.size();
  };
  EXPECT_EQ(
      shrink_first_failure("{vars: {n: 1..99, a: 7..10^9}, input: [n, 'a[n]']}", has_twins).input,
      "2\n7 7\n");
}

TEST(Shrink, KeepsTwoCasesWhenOneSpoilsTheNext) {
  const auto falls = [](std::istream& in) {
    const std::vector<long> numbers = numbers_in(in);
    return !std::is_sorted(numbers.begin() + 1, numbers.end());
  };
  EXPECT_EQ(
      shrink_first_failure("{vars: {T: 1..99, a: 0..999}, input: [T, {repeat: T, line: a}]}", falls)
          .input,
      "2\n1\n0\n");
}

TEST(Shrink, RelabelsTheNodesThatRemain) {
  const auto has_fork = [](std::istream& in) {
    const std::vector<long> numbers = numbers_in(in);
    const std::multiset ends(numbers.begin() + 2, numbers.end());
    return std::any_of(ends.begin(), ends.end(), [&](long node) { return ends.count(node) >= 3; });
  };
  for (const char* edges :
       {"{tree: n, line: u v}", "{graph: n, edges: m, line: u v, is: [simple, connected]}"}) {
    const std::string yaml =
        "{vars: {n: 1..99, m: 0..300}, input: [n m, " + std::string(edges) + "]}";
    const Shrunk shrunk = shrink_first_failure(yaml, has_fork, 0, 0, {.escape_runs = 0});
    EXPECT_THAT(shrunk.input, ::testing::MatchesRegex("4 [03]\n([1-4] [1-4]\n){3}"));
  }
}

TEST(Shrink, MovesIndicesWithTheirElements) {
  const auto asks_for_z = [](std::istream& in) {
    std::size_t length = 0;
    std::size_t index = 0;
    std::string text;
    in >> length >> text >> index;
    return index > 1 && text[index - 1] == 'z' && text[index - 2] != 'z';
  };
  const std::string yaml =
      "{vars: {n: 1..999, s: {string: a-z, length: n}, i: 1..n}, input: [n, s, i]}";
  EXPECT_EQ(shrink_first_failure(yaml, asks_for_z, 0, 0, {.escape_runs = 0}).input, "2\naz\n2\n");
}

TEST(Shrink, RoundsReals) {
  const auto above_half = [](std::istream& in) {
    double value = 0;
    return in >> value && value > 0.5 && value < 0.9;
  };
  EXPECT_THAT(
      shrink_first_failure("{vars: {x: {real: 0..1, decimals: 0..9}}, input: [x]}", above_half)
          .input,
      ::testing::MatchesRegex("0\\.[678]\n"));
}

TEST(Shrink, StopsWhenAskedAndLeavesInvalidInputsAlone) {
  const auto spec = spec_of(kMazeSpec);
  const std::string input = generate(*spec, {});
  int runs = 0;
  const FirstFailing always = [&](auto) { return ++runs, 0; };
  const Shrunk stopped = shrink(*spec, input, always, {.should_stop = [&] { return runs == 2; }});
  EXPECT_FALSE(stopped.finished);
  EXPECT_EQ(stopped.steps, 2);
  EXPECT_LT(stopped.input.size(), input.size());
  EXPECT_EQ(shrink(*spec, "nonsense", always).input, "nonsense");
  EXPECT_EQ(runs, 2);
}

enum class MazeBug {
  None,
  StrictLimit,
  ExitEndsTheWalk,
  OneVisitPerCell,
  WrapsAround,
  Diagonals,
  CountsJewels,
  CountsTwice
};

struct JewelMaze {
  int width = 0;
  int limit = 0;
  std::vector<int> values;
  std::string cells;

  std::vector<int> neighbours(int cell, MazeBug bug) const {
    std::vector<int> found = {cell - width, cell + width};
    if (cell % width > 0 || bug == MazeBug::WrapsAround) found.push_back(cell - 1);
    if (cell % width + 1 < width) found.push_back(cell + 1);
    if (cell % width + 1 < width && bug == MazeBug::Diagonals) found.push_back(cell + 1 + width);
    std::erase_if(found, [&](int next) {
      return next < 0 || next >= std::ssize(cells) || cells[next] == '*';
    });
    return found;
  }

  int worth(unsigned held, MazeBug bug) const {
    int total = 0;
    for (std::size_t jewel = 0; jewel < values.size(); ++jewel) {
      if ((held >> jewel & 1) != 0) total += values[jewel];
    }
    return bug == MazeBug::CountsTwice && std::popcount(held) == 3 ? 2 * total : total;
  }

  int best_score(MazeBug bug) const {
    std::vector<std::pair<int, unsigned>> front = {{cells.find('@'), 0}};
    std::vector<bool> seen(cells.size() << values.size());
    int best = -1;
    for (int time = bug == MazeBug::StrictLimit ? 1 : 0; time <= limit && !front.empty(); ++time) {
      for (const auto& [cell, held] : std::exchange(front, {})) {
        const unsigned key = bug == MazeBug::OneVisitPerCell ? 0
                             : bug == MazeBug::CountsJewels  ? std::popcount(held)
                                                             : held;
        if (seen[key * cells.size() + cell]) continue;
        seen[key * cells.size() + cell] = true;
        if (cells[cell] == '<') best = std::max(best, worth(held, bug));
        if (cells[cell] == '<' && bug == MazeBug::ExitEndsTheWalk) continue;
        for (const int next : neighbours(cell, bug)) {
          front.emplace_back(next, cells[next] >= 'A' ? held | 1U << (cells[next] - 'A') : held);
        }
      }
    }
    return best;
  }
};

std::vector<JewelMaze> read_mazes(std::istream& in) {
  std::size_t count = 0;
  in >> count;
  std::vector<JewelMaze> mazes(count);
  for (JewelMaze& maze : mazes) {
    int height = 0;
    in >> maze.width >> height >> maze.limit >> count;
    maze.values.resize(count);
    for (int& value : maze.values) in >> value;
    for (std::string row; height-- > 0 && in >> row;) maze.cells += row;
  }
  return mazes;
}

TEST(Shrink, MakesOneMazeOfADozenCellsFromLargeOnes) {
  for (int bug = 1; bug <= static_cast<int>(MazeBug::CountsTwice); ++bug) {
    const Fails fails = [&](std::istream& in) {
      const std::vector<JewelMaze> mazes = read_mazes(in);
      return std::any_of(mazes.begin(), mazes.end(), [&](const JewelMaze& maze) {
        return maze.values.size() <= 5 &&
               maze.best_score(MazeBug::None) != maze.best_score(static_cast<MazeBug>(bug));
      });
    };
    for (std::uint64_t seed = 0; seed < 3000; seed += 1000) {
      const Shrunk shrunk = shrink_first_failure(kMazeSpec, fails, 12, seed);
      std::istringstream in(shrunk.input);
      const std::vector<JewelMaze> mazes = read_mazes(in);
      ASSERT_EQ(mazes.size(), 1);
      EXPECT_LE(mazes[0].cells.size(), 12) << bug << "\n" << shrunk.input;
      EXPECT_LT(shrunk.runs, 600) << bug << "\n" << shrunk.input;
    }
  }
}

}  // namespace
}  // namespace gavel::spec
