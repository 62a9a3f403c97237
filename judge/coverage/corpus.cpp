#include "judge/coverage/corpus.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace gavel {
namespace {

constexpr std::size_t kMostKeptForPath = 4000;
constexpr Bytes kMostKeptBytes = 768 * kMiB;
/// A smaller gain still takes the record, so that a climb can go on, but it is no novelty.
constexpr float kNoticeableGain = 1.1F;

Bytes memory_of(const Observation& observation) {
  const Behaviour& behaviour = observation.behaviour;
  return observation.test.input->size() + observation.test.answer->size() +
         behaviour.features.capacity() * sizeof(Feature) +
         behaviour.measures.capacity() * sizeof(Measure);
}

}  // namespace

Corpus::Novelty Corpus::novelty_of(const Observation& observation) const {
  const std::lock_guard lock(mutex_);
  return unlocked_novelty_of(observation);
}

Corpus::Novelty Corpus::unlocked_novelty_of(const Observation& observation) const {
  Novelty novelty = Novelty::None;
  for (const Feature feature : observation.behaviour.features) {
    if (sightings_[feature.slot] > 0) continue;
    if (feature.is_essential()) return Novelty::Essential;
    if (feature.kind != Feature::Kind::Path) novelty = Novelty::Detail;
    if (kept_for_path_ < kMostKeptForPath) novelty = std::max(novelty, Novelty::Path);
  }
  for (const Measure& measure : observation.behaviour.measures) {
    const auto record = records_.find(measure.key);
    if (record == records_.end() || measure.value > record->second.value * kNoticeableGain) {
      return std::max(novelty, Novelty::Record);
    }
  }
  return novelty;
}

Corpus::Novelty Corpus::count(const ObservationPtr& observation) {
  const Novelty novelty = unlocked_novelty_of(*observation);
  for (const Feature feature : observation->behaviour.features) ++sightings_[feature.slot];
  for (const Measure& measure : observation->behaviour.measures) {
    const auto [record, is_new] = records_.try_emplace(measure.key);
    if (is_new) record_keys_[observation->size > SizeClass::Medium ? 1 : 0].push_back(measure.key);
    if (is_new || measure.value > record->second.value) {
      record->second = {measure.value, observation};
    }
  }
  if (!observation->is_small()) return novelty;
  ++small_inputs_seen_;
  quickest_ = std::min(quickest_, observation->cpu);
  const bool is_quick = observation->cpu <= 5 * quickest_ + std::chrono::milliseconds(20);
  if (novelty >= Novelty::Detail && is_quick) {
    parents_[observation->answer_kind].push_back(observation);
  }
  return novelty;
}

Corpus::Novelty Corpus::add(const ObservationPtr& observation) {
  const std::lock_guard lock(mutex_);
  const Novelty novelty = count(observation);
  if (novelty == Novelty::None) return novelty;
  if (novelty == Novelty::Path) ++kept_for_path_;
  kept_.push_back(observation);
  kept_bytes_ += memory_of(*observation);
  return novelty;
}

void Corpus::add_present(const ObservationPtr& observation) {
  const std::lock_guard lock(mutex_);
  count(observation);
  present_.push_back(observation);
}

bool Corpus::is_full() const {
  const std::lock_guard lock(mutex_);
  return kept_bytes_ > kMostKeptBytes;
}

ObservationPtr Corpus::draw_rare(gen::Random& random) const {
  const std::lock_guard lock(mutex_);
  if (parents_.empty()) return nullptr;
  const std::vector<ObservationPtr>& parents =
      std::next(parents_.begin(), static_cast<std::ptrdiff_t>(random.below(parents_.size())))
          ->second;
  // An edit to a smaller input is likelier to matter.
  const auto commonness = [&](const ObservationPtr& parent) {
    std::uint64_t least = UINT32_MAX;
    for (const Feature feature : parent->behaviour.features) {
      if (feature.kind == Feature::Kind::Path) continue;
      least = std::min(least,
                       std::uint64_t{sightings_[feature.slot]} * (feature.is_essential() ? 1 : 30));
    }
    return least * (parent->test.input->size() + 50);
  };
  std::array<ObservationPtr, 4> drawn;
  for (ObservationPtr& parent : drawn) parent = random.pick(parents);
  return std::ranges::min(drawn, {}, commonness);
}

ObservationPtr Corpus::draw_record_holder(gen::Random& random, SizeClass size) const {
  if (random.chance(1, 3)) return costliest(size);
  const std::lock_guard lock(mutex_);
  const std::vector<std::uint32_t>& keys = record_keys_[size > SizeClass::Medium ? 1 : 0];
  return keys.empty() ? nullptr : records_.at(random.pick(keys)).holder;
}

ObservationPtr Corpus::costliest(SizeClass size) const {
  const std::lock_guard lock(mutex_);
  const auto record = records_.find(total_cost_key(size));
  return record == records_.end() ? nullptr : record->second.holder;
}

std::vector<ObservationPtr> Corpus::found() const {
  std::set<ObservationPtr> known(kept_.begin(), kept_.end());
  known.insert(present_.begin(), present_.end());
  std::vector<ObservationPtr> all = kept_;
  for (const auto& [key, record] : records_) {
    if (known.insert(record.holder).second) all.push_back(record.holder);
  }
  return all;
}

double Corpus::rarity(Feature feature) const {
  return std::log(1 + (small_inputs_seen_ + 1.0) / (sightings_[feature.slot] + 1.0));
}

}  // namespace gavel
