#pragma once

#include <array>
#include <map>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "generators/random.hpp"
#include "judge/coverage/observer.hpp"

namespace gavel {

/// The inputs that a search has kept, and how often it has seen each feature. Safe to share between
/// threads.
class Corpus {
 public:
  /// What an input has that no earlier one had, from the least to the most.
  enum class Novelty { None, Path, Record, Detail, Essential };

  Novelty novelty_of(const Observation& observation) const;
  /// Counts the input's features, and keeps the input if it has any novelty.
  Novelty add(const ObservationPtr& observation);
  /// Adds one of the problem's tests, or one case of such a test.
  void add_present(const ObservationPtr& observation);
  /// Whether the kept inputs have reached the limit on memory.
  bool is_full() const;

  // These draw an input to make new ones from; null if there is none.

  /// A small, quick input. Those with rare features or a rare kind of answer are favoured.
  ObservationPtr draw_rare(gen::Random& random) const;
  /// An input with the highest value so far of some measure, among the medium or the larger inputs.
  ObservationPtr draw_record_holder(gen::Random& random, SizeClass size) const;
  /// The input of that size on which the first program takes the most steps.
  ObservationPtr costliest(SizeClass size) const;

  // The rest is for when the search has ended.

  const std::vector<ObservationPtr>& present() const { return present_; }
  /// The inputs that were kept, without the present tests.
  std::vector<ObservationPtr> found() const;
  /// How rare a feature is: from near 0 if every input has it, to about 10 if only one does.
  double rarity(Feature feature) const;

 private:
  struct Record {
    float value = 0;
    ObservationPtr holder;
  };

  Novelty unlocked_novelty_of(const Observation& observation) const;
  Novelty count(const ObservationPtr& observation);

  mutable std::mutex mutex_;
  std::vector<std::uint32_t> sightings_ = std::vector<std::uint32_t>(Feature::kSlots);
  std::size_t small_inputs_seen_ = 0;
  Duration quickest_ = Duration::max();

  std::vector<ObservationPtr> present_;
  std::vector<ObservationPtr> kept_;
  std::size_t kept_for_path_ = 0;
  Bytes kept_bytes_ = 0;
  std::map<std::string, std::vector<ObservationPtr>> parents_;  ///< By kind of answer.
  std::unordered_map<std::uint32_t, Record> records_;
  std::array<std::vector<std::uint32_t>, 2> record_keys_;  ///< Of medium, and of larger inputs.
};

}  // namespace gavel
