#include "generators/spec/edit/escape.hpp"

#include <tuple>

#include "generators/spec/generate.hpp"

namespace gavel::spec {

std::optional<Candidate> make_candidate(const Spec& spec, int group, Block document) {
  std::optional<std::string> text = finish(spec, group, document);
  if (!text) return std::nullopt;
  const Complexity complexity = complexity_of(spec, document, text->size());
  return Candidate{std::move(document), std::move(*text), complexity};
}

Escapes::Escapes(const Spec& spec, int group, const Candidate& stuck, std::uint64_t seed)
    : spec_(spec), group_(group), stuck_(stuck), random_(seed) {}

void Escapes::draw_fresh() {
  Request request{random_.next(), group_ == kNoGroup ? "" : spec_.groups[group_].name};
  request.size = random_.between(2, 6);
  std::optional<Block> document;
  try {
    document = read_document(spec_, group_, generate(spec_, request));
  } catch (const SpecError&) {
    // Edits alone must do for a spec that only its own generator programs can meet.
    can_generate_ = false;
    return;
  }
  if (spec_.cases() == nullptr) return fresh_.push_back(std::move(*document));
  for (Block& round : document->back().rounds) {
    fresh_.push_back(with_cases(spec_, stuck_.document, {std::move(round)}));
  }
}

Block Escapes::edited() {
  Block document = stuck_.document;
  for (auto count = random_.skewed(1, 3); count > 0; --count) {
    const std::vector<Edit> drops = drop_edits(spec_, document, 2 << random_.below(3), false);
    const std::vector<Edit> fine = drop_edits(spec_, document, 2, false);
    if (!fine.empty()) random_.pick(drops.empty() ? fine : drops)(document);
    if (!finish(spec_, group_, document)) return stuck_.document;
  }
  for (auto count = random_.skewed(1, 5); count > 0; --count) {
    Block changed = document;
    edit_at_random(spec_, random_, changed);
    const auto candidate = make_candidate(spec_, group_, std::move(changed));
    if (candidate && candidate->complexity.weight() <= stuck_.complexity.weight()) {
      document = candidate->document;
    }
  }
  return document;
}

std::optional<Candidate> Escapes::next_smaller() {
  constexpr int kPatience = 60;
  constexpr std::size_t kHeaviestToEdit = 1000;
  const auto size = [](const Complexity& of) { return std::tie(of.cases, of.cells, of.values); };
  for (int attempt = 0; attempt < kPatience; ++attempt) {
    Block document;
    if (stuck_.complexity.weight() <= kHeaviestToEdit && random_.chance(2, 3)) {
      document = edited();
    } else {
      if (fresh_.empty() && can_generate_) draw_fresh();
      if (fresh_.empty()) continue;
      document = std::move(fresh_.back());
      fresh_.pop_back();
    }
    std::optional<Candidate> candidate = make_candidate(spec_, group_, std::move(document));
    if (candidate && size(candidate->complexity) < size(stuck_.complexity) &&
        seen_.insert(gen::seed_of(candidate->text)).second) {
      return candidate;
    }
  }
  return std::nullopt;
}

std::optional<Candidate> Escapes::next() {
  constexpr std::size_t kMostCases = 20;
  std::optional<Candidate> packed = next_smaller();
  if (!packed || spec_.cases() == nullptr) return packed;
  const int counter = spec_.cases()->count.sole_variable();
  const Int room = std::min<Int>(kMostCases, spec_.allowed(counter, group_, {}).most);
  std::vector<Block> cases = packed->document.back().rounds;
  while (std::ssize(cases) + Int{stuck_.complexity.cases} <= room) {
    std::optional<Candidate> more = next_smaller();
    if (!more || more->complexity.cases == 0) break;
    for (Block& round : more->document.back().rounds) cases.push_back(std::move(round));
  }
  std::optional<Candidate> all =
      make_candidate(spec_, group_, with_cases(spec_, stuck_.document, std::move(cases)));
  return all ? all : packed;
}

}  // namespace gavel::spec
