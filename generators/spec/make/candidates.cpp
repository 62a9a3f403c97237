#include "generators/spec/candidates.hpp"

#include <array>
#include <set>

#include "generators/random.hpp"
#include "generators/spec/make/fitted_edges.hpp"
#include "generators/spec/make/textbook_tests.hpp"

namespace gavel::spec {
namespace {

/// A plan's large tests keep to about this size, which is ample against quadratic solutions. Only
/// the boundary tests and the first textbook tests go beyond it.
constexpr Int kUsualBytes = 5'000'000;
constexpr Int kLargestBytes = 30'000'000;
constexpr std::size_t kTextbookTestsOfFullSize = 4;

constexpr std::array kListShapes = {
    "uniform",  "uniform",  "uniform",       "small",  "small",       "tiny",
    "pool",     "few",      "same",          "skewed", "high",        "low",
    "sorted",   "reversed", "extremes",      "rising", "falling",     "consecutive",
    "zigzag",   "peak",     "valley",        "runs",   "almost_same", "powers",
    "doubling", "primes",   "many_divisors", "max",    "min"};
constexpr std::array kSingleShapes = {"uniform",       "uniform", "small",  "small",  "skewed",
                                      "skewed",        "max",     "min",    "middle", "high",
                                      "large",         "tiny",    "powers", "primes", "two_primes",
                                      "many_divisors", "extremes"};
constexpr std::array kIndexShapes = {"uniform",  "uniform", "low",   "high",
                                     "extremes", "few",     "rising"};
constexpr std::array kTextShapes = {
    "uniform",     "uniform",       "two_letters",   "two_letters",
    "two_letters", "three_letters", "three_letters", "three_letters",
    "few",         "first_letter",  "short_period",  "runs",
    "palindrome",  "odd_end",       "alternating",   "sorted"};

/// A shape for each thing that has shapes, with a chance of `times` in 4 each. Most often all
/// strings get the same one, so that they share their letters.
SettingList random_shapes(const Outline& outline, gen::Random& random, std::uint64_t times) {
  SettingList settings;
  const auto choose = [&](const std::vector<std::string>& names, const auto& shapes) {
    const bool all_alike = random.chance(&names == &outline.texts ? 3 : 1, 4);
    std::string shape = random.pick(shapes);
    if (all_alike && !random.chance(std::max<std::uint64_t>(times, 2), 4)) return;
    for (const std::string& name : names) {
      if (!all_alike) shape = random.pick(shapes);
      if (all_alike || random.chance(times, 4)) settings.emplace_back(name, shape);
    }
  };
  choose(outline.lists, kListShapes);
  choose(outline.singles, kSingleShapes);
  choose(outline.indices, kIndexShapes);
  choose(outline.texts, kTextShapes);
  for (const Subject& structure : outline.structures) {
    if (random.chance(times, 4))
      settings.emplace_back(structure.name, random.pick(structure.shapes));
  }
  if (!outline.line_mixes.empty() && random.chance(1, 3)) {
    settings.emplace_back("one_of", random.pick(outline.line_mixes));
  }
  if (!outline.relations.empty() && random.chance(1, 3)) {
    settings.emplace_back("relation", random.pick(outline.relations));
  }
  return random.chance(1, 4) ? merged(settings, outline.far_apart) : settings;
}

/// A string has one setting for its length and its shape.
SettingList sizes_and_shapes(const Outline& outline, const SettingList& sizes, SettingList shapes) {
  for (auto& [name, shape] : shapes) {
    const auto size = std::ranges::find(sizes, name, &SettingList::value_type::first);
    const bool is_text = std::ranges::count(outline.texts, name) > 0;
    if (is_text && size != sizes.end() && !shape.starts_with(".."))
      shape = size->second + " " + shape;
  }
  return merged(sizes, shapes);
}

/// The settings, with half of its bound for each size that other sizes bound, unless it is capped.
SettingList with_half_sizes(const Outline& outline, SettingList sizes) {
  for (const Outline::Size& size : outline.sizes) {
    if (!size.half.empty() &&
        std::ranges::count(sizes, size.name, &SettingList::value_type::first) == 0) {
      sizes.emplace_back(size.name, size.half);
    }
  }
  return sizes;
}

/// Now and then one of several sizes stays far below the others.
SettingList random_large_sizes(const Outline& outline, gen::Random& random) {
  const Int cap = outline.cap_for(kUsualBytes);
  SettingList sizes = outline.sizes_up_to(cap);
  if (random.chance(1, 2)) sizes = with_half_sizes(outline, sizes);
  if (outline.sizes.empty() || !random.chance(outline.sizes.size() > 1 ? 2 : 1, 4)) return sizes;
  const Outline::Size size = random.pick(outline.sizes);
  const auto most = static_cast<std::int64_t>(
      std::max<Int>(2, std::min({size.most, cap, size.is_paired ? kMostPairedRounds : cap})));
  const std::int64_t lower = outline.sizes.size() == 1 || random.chance(1, 2)
                                 ? random.between(most / 2, most)
                                 : random.skewed(2, most);
  return merged(sizes, {{size.name, ".." + std::to_string(lower) + " max"}});
}

std::set<std::string> pairs_in(const SettingList& settings) {
  constexpr std::size_t kMostSettings = 12;
  std::set<std::string> pairs;
  for (std::size_t one = 0; one < std::min(settings.size(), kMostSettings); ++one) {
    for (std::size_t other = 0; other <= one; ++other) {
      pairs.insert(settings[one].first + ":" + settings[one].second + " " + settings[other].first +
                   ":" + settings[other].second);
    }
  }
  return pairs;
}

std::vector<NamedRequest> with_edges_that_fit(const Spec& spec, std::vector<NamedRequest> tests) {
  for (NamedRequest& test : tests) test.request = with_fitted_edges_if_needed(spec, test.request);
  return tests;
}

}  // namespace

Candidates::Candidates(const Spec& spec, std::string group)
    : group_(std::move(group)), outline_(std::make_shared<const Outline>(spec, group_)) {}

std::vector<NamedRequest> Candidates::boundaries() const {
  std::vector<NamedRequest> tests = boundary_tests(outline_->spec, group_);
  for (NamedRequest& test : tests) {
    SettingList& settings = test.request.settings;
    for (const Outline::Size& size : outline_->sizes) {
      const auto is_least = [&](const auto& setting) {
        return setting.second == "min" &&
               (setting.first == size.name || setting.first == "all_sizes");
      };
      if (!size.is_paired || size.most <= kMostPairedRounds || test.request.size > 0 ||
          std::ranges::any_of(settings, is_least)) {
        continue;
      }
      settings = merged(settings, {{size.name, ".." + to_string({kMostPairedRounds}) + " max"}});
    }
  }
  return with_edges_that_fit(outline_->spec, std::move(tests));
}

std::vector<NamedRequest> Candidates::textbook_tests() const {
  std::vector<NamedRequest> tests;
  for (const Int bytes : {kLargestBytes, kUsualBytes}) {
    const Int cap = outline_->cap_for(bytes);
    const std::vector<TextbookTest> all = textbook_tests_for(*outline_, cap);
    const std::size_t end =
        bytes == kUsualBytes ? all.size() : std::min(all.size(), kTextbookTestsOfFullSize);
    while (tests.size() < end) {
      const auto& [name, shapes] = all[tests.size()];
      SettingList sizes = outline_->sizes_up_to(cap);
      if (tests.size() % 3 != 0) sizes = with_half_sizes(*outline_, sizes);
      tests.push_back(
          {name, {gen::seed_of(name), group_, sizes_and_shapes(*outline_, sizes, shapes)}});
    }
  }
  if (outline_->case_counter.empty()) return with_edges_that_fit(outline_->spec, std::move(tests));
  // Thousands of small cases in one file find rare mistakes, and state that is not reset.
  for (const int size : {30, 10, 6, 4}) {
    const std::string name = "cases-" + std::to_string(size);
    tests.insert(
        tests.begin(),
        {name, {gen::seed_of(name), group_, {{outline_->case_counter, "..20000 max"}}, size}});
  }
  return with_edges_that_fit(outline_->spec, std::move(tests));
}

std::vector<NamedRequest> Candidates::combinations(std::size_t count) const {
  constexpr int kDrawsForEach = 12;
  gen::Random random(gen::seed_of("combinations"));
  std::set<std::string> covered;
  std::vector<NamedRequest> tests;
  while (tests.size() < count) {
    SettingList best;
    std::ptrdiff_t most_new = -1;
    for (int draw = 0; draw < kDrawsForEach; ++draw) {
      const SettingList shapes = random_shapes(*outline_, random, 4);
      const auto is_new = [&](const std::string& pair) { return !covered.contains(pair); };
      const std::ptrdiff_t fresh = std::ranges::count_if(pairs_in(shapes), is_new);
      if (fresh > most_new) std::tie(best, most_new) = std::pair(shapes, fresh);
    }
    covered.merge(pairs_in(best));
    const SettingList sizes = random_large_sizes(*outline_, random);
    tests.push_back({"large-" + std::to_string(tests.size() + 1),
                     {random.next(), group_, sizes_and_shapes(*outline_, sizes, best)}});
  }
  return with_edges_that_fit(outline_->spec, std::move(tests));
}

Request Candidates::varied(std::uint64_t seed, std::int64_t size) const {
  gen::Random random(~seed);
  Request request{.seed = seed, .group = group_, .size = size};
  if (size > 2 && random.chance(1, 4)) request.settings = with_half_sizes(*outline_, {});
  if (size > 0 && random.chance(3, 8)) return with_fitted_edges_if_needed(outline_->spec, request);
  const SettingList shapes = random_shapes(*outline_, random, size == 0 ? 3 : 1 + random.below(2));
  const SettingList sizes = size == 0 ? random_large_sizes(*outline_, random) : request.settings;
  request.settings = sizes_and_shapes(*outline_, sizes, shapes);
  return with_fitted_edges_if_needed(outline_->spec, request);
}

bool Candidates::has_cases() const { return !outline_->case_counter.empty(); }

Request Candidates::with_one_case(Request request) const {
  if (has_cases()) {
    request.settings = merged(request.settings, {{outline_->case_counter, "min"}});
  }
  return request;
}

Request Candidates::at_full_size(Request request) const {
  request.size = 0;
  request.settings = sizes_and_shapes(
      *outline_, outline_->sizes_up_to(outline_->cap_for(kUsualBytes)), request.settings);
  return request;
}

std::int64_t Candidates::bytes_at(std::int64_t size) const {
  const Int cap = outline_->cap_for(kUsualBytes);
  return static_cast<std::int64_t>(
      outline_->bytes_up_to(size == 0 ? cap : std::min<Int>(size, cap)));
}

std::vector<std::string> Candidates::capped_sizes() const {
  std::vector<std::string> capped;
  for (const Outline::Size& size : outline_->sizes) {
    if (!size.is_paired || size.most <= kMostPairedRounds) continue;
    capped.push_back(size.name + " stays at " + to_string({kMostPairedRounds}) + " of " +
                     to_string({size.most}));
  }
  return capped;
}

}  // namespace gavel::spec
