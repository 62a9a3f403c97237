#include "generators/spec/shrink.hpp"

#include "generators/spec/edit/escape.hpp"

namespace gavel::spec {
namespace {

/// Goes down by edits that keep the failure; then looks around at random, and goes down again.
class Descent {
 public:
  Descent(const Spec& spec, int group, const FirstFailing& first_failing,
          const ShrinkOptions& options, Candidate start)
      : spec_(spec),
        group_(group),
        first_failing_(first_failing),
        options_(options),
        current_(std::move(start)) {}

  Shrunk run() {
    descend();
    escape();
    return {std::move(current_.text), steps_, runs_, !stopped_};
  }

 private:
  using Lister = std::function<std::vector<Edit>(const Spec&, Block&)>;
  /// Gives nothing to skip one place in a series of candidates.
  using Series = std::function<std::optional<Candidate>(std::size_t place)>;

  bool stopped() { return stopped_ = stopped_ || (options_.should_stop && options_.should_stop()); }

  /// Makes the first failing candidate at `place`..`end`-1 the current input, and leaves `place`
  /// there. What lay beyond it in its batch leaves no trace, so that the batch size decides
  /// nothing.
  bool advance(std::size_t& place, std::size_t end, const Series& series) {
    while (place < end && !stopped_) {
      std::vector<Candidate> batch;
      std::vector<std::string> texts;
      std::vector<std::size_t> places;
      for (; place < end && batch.size() < std::max(options_.batch, 1UL) && !stopped(); ++place) {
        std::optional<Candidate> candidate = series(place);
        if (!candidate || passing_.contains(gen::seed_of(candidate->text))) continue;
        if (std::find(texts.begin(), texts.end(), candidate->text) != texts.end()) continue;
        texts.push_back(candidate->text);
        batch.push_back(std::move(*candidate));
        places.push_back(place);
      }
      if (batch.empty() || stopped_) break;
      const std::optional<std::size_t> hit = first_failing_(texts);
      runs_ += texts.size();
      needed_runs_ += hit ? *hit + 1 : texts.size();
      for (std::size_t index = 0; index < hit.value_or(texts.size()); ++index) {
        passing_.insert(gen::seed_of(texts[index]));
      }
      if (!hit) continue;
      current_ = std::move(batch[*hit]);
      place = places[*hit];
      return true;
    }
    return false;
  }

  /// Goes once through the edits. After a success it lists them anew, and stays at its place.
  bool sweep(const Lister& list) {
    // An edit that keeps helping may be a tiny step, where a bolder one would do by now.
    constexpr int kMostRepeats = 6;
    int repeats = 0;
    const std::size_t steps_before = steps_;
    for (std::size_t place = 0; !stopped_; ++steps_) {
      const std::vector<Edit> edits = list(spec_, current_.document);
      const Series series = [&](std::size_t index) {
        Block copy = current_.document;
        edits[index](copy);
        std::optional<Candidate> candidate = make_candidate(spec_, group_, std::move(copy));
        return candidate && candidate->complexity < current_.complexity ? candidate : std::nullopt;
      };
      const std::size_t tried_first = place;
      if (!advance(place, edits.size(), series)) break;
      repeats = place == tried_first ? repeats + 1 : 0;
      if (repeats == kMostRepeats) {
        ++place;
        repeats = 0;
      }
    }
    return steps_ > steps_before;
  }

  /// Removes halves, then quarters, and so on.
  bool drop_pieces(bool cases_only) {
    bool helped = false;
    for (std::size_t pieces = 2; !stopped_;) {
      const Lister list = [&](const Spec& spec, Block& document) {
        return drop_edits(spec, document, pieces, cases_only);
      };
      if (list(spec_, current_.document).empty()) break;
      if (sweep(list)) {
        helped = true;
        pieces = std::max(2UL, pieces / 2);
      } else {
        pieces *= 2;
      }
    }
    return helped;
  }

  void descend() {
    if (spec_.cases() != nullptr) drop_pieces(true);
    do {
      drop_pieces(false);
    } while (sweep(sweeping_edits) || sweep(single_edits) || sweep(coupled_edits));
  }

  void escape() {
    // An input of a dozen cells or values can be solved by eye; a smaller one gains little.
    constexpr std::size_t kHandy = 12;
    const std::size_t start = needed_runs_;
    while (!stopped_) {
      const Complexity& size = current_.complexity;
      const bool handy = size.cells > 0 ? size.cells <= kHandy : size.values <= 2 * kHandy;
      const std::size_t limit = start + options_.escape_runs / (handy ? 10 : 1);
      if (needed_runs_ >= limit) return;

      Candidate best = current_;
      const std::size_t steps_before = steps_;
      Escapes escapes(spec_, group_, best, needed_runs_);
      bool exhausted = false;
      const Series series = [&](std::size_t) {
        std::optional<Candidate> candidate = exhausted ? std::nullopt : escapes.next();
        exhausted = !candidate;
        return candidate;
      };
      std::size_t place = 0;
      if (!advance(place, limit - needed_runs_, series)) return;
      ++steps_;
      descend();
      if (current_.complexity < best.complexity) continue;
      current_ = std::move(best);
      steps_ = steps_before;
    }
  }

  const Spec& spec_;
  int group_;
  const FirstFailing& first_failing_;
  const ShrinkOptions& options_;
  Candidate current_;
  std::unordered_set<std::uint64_t> passing_;  ///< Hashes of inputs that do not fail.
  std::size_t steps_ = 0;
  std::size_t runs_ = 0;
  std::size_t needed_runs_ = 0;  ///< As many as batches of one would have taken.
  bool stopped_ = false;
};

}  // namespace

Shrunk shrink(const Spec& spec, const std::string& input, const FirstFailing& first_failing,
              const ShrinkOptions& options) {
  const int group = spec.find_group(options.group);
  std::optional<Block> document = read_document(spec, group, input);
  if (!document) return {input};
  const Complexity complexity = complexity_of(spec, *document, input.size());
  return Descent(spec, group, first_failing, options, {std::move(*document), input, complexity})
      .run();
}

}  // namespace gavel::spec
