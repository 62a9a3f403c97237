#include "judge/coverage/behaviour.hpp"

#include <algorithm>
#include <bit>

#include "generators/random.hpp"
#include "judge/search/worst_case.hpp"

namespace gavel {
namespace {

using FeatureKind = Feature::Kind;

/// Keeps the hashes of different subjects apart.
enum class Subject : std::uint8_t {
  Ran,
  Count,
  Outcome,
  Outcomes,
  NearMiss,
  Ties,
  Magnitude,
  Path,
  Value,
  Answer,
  AnswerLength,
  TotalCost,
  Stack,
};

template <typename... Parts>
std::uint64_t mix_of(Parts... parts) {
  std::uint64_t hash = 0;
  ((hash = gen::Random(hash + static_cast<std::uint64_t>(parts)).next()), ...);
  return hash;
}

/// Large and full inputs compete for the same records.
std::uint32_t measure_key(std::uint64_t what, SizeClass size) {
  return static_cast<std::uint32_t>(mix_of(what, std::min(size, SizeClass::Large)));
}

/// The widths that a careless solution's types have: char, short, float, int, unsigned, double.
int width_class(std::uint64_t magnitude) {
  int result = 0;
  for (const int bits : {7, 15, 24, 30, 31, 32, 53, 62}) result += magnitude >> bits != 0 ? 1 : 0;
  return result;
}

class BehaviourBuilder {
 public:
  BehaviourBuilder(SizeClass size, const std::string& answer_kind)
      : size_(size),
        answer_kind_(gen::seed_of(answer_kind)),
        context_(mix_of(size, answer_kind_)) {}

  void add_trace(std::size_t program, const Trace& trace) {
    // A run that was not traced has only its time, which is mostly noise below 0.1 s.
    const Duration cpu = std::max<Duration>(trace.cpu, std::chrono::milliseconds(100));
    measure(mix_of(Subject::TotalCost, program),
            trace.steps > 0 ? static_cast<double>(trace.steps) : 100.0 * cpu.count(), 40);
    measure(mix_of(Subject::Stack, program), static_cast<double>(trace.stack + 4 * kKiB), 15);
    std::uint64_t path = 0;
    for (const TracePoint& point : trace.points) {
      const std::uint64_t place = mix_of(program, point.place);
      point.outcomes == 0 ? add_block(place, point) : add_comparison(place, point);
      path += mix_of(place, point.outcomes);
    }
    add(FeatureKind::Path, mix_of(Subject::Path, program, path));
  }

  void add_answer(const AnswerTraits& answer, const Blob& output) {
    add(FeatureKind::AnswerKind, mix_of(Subject::Answer, answer_kind_, size_ == SizeClass::Full));
    for (const Trait& trait : answer.traits) {
      add(FeatureKind::AnswerTrait,
          mix_of(Subject::Answer, gen::seed_of(trait.feature), gen::seed_of(trait.value), size_));
    }
    if (size_ < SizeClass::Medium) return;
    measure(mix_of(Subject::Answer), std::min(largest_number_in(output), 1e30), 30);
    measure(mix_of(Subject::AnswerLength), static_cast<double>(output.size() + 100), 10);
  }

  void add_values(std::span<const spec::ValueTrait> values) {
    for (const spec::ValueTrait& trait : values) {
      add(FeatureKind::InputTrait, mix_of(Subject::Value, trait.question, trait.answer, context_));
    }
  }

  Behaviour take() { return std::move(behaviour_); }

 private:
  void add(FeatureKind kind, std::uint64_t hash) {
    behaviour_.features.push_back({static_cast<std::uint32_t>(hash % Feature::kSlots), kind});
  }

  void measure(std::uint64_t what, double value, float weight) {
    if (size_ < SizeClass::Medium) return;
    behaviour_.measures.push_back({measure_key(what, size_), static_cast<float>(value), weight});
  }

  void add_block(std::uint64_t place, const TracePoint& point) {
    // Counts up to 3 stand for themselves, and the rest for their power of 4.
    const std::uint64_t count = point.count < 4 ? point.count : 3 + std::bit_width(point.count) / 2;
    add(FeatureKind::Code, mix_of(Subject::Ran, place));
    add(FeatureKind::Detail, mix_of(Subject::Count, place, count, context_));
    if (point.count > 8)
      measure(mix_of(Subject::Count, place), static_cast<double>(point.count), 2);
  }

  void add_comparison(std::uint64_t place, const TracePoint& point) {
    constexpr std::uint64_t kOrder = TracePoint::Less | TracePoint::Equal | TracePoint::Greater;
    for (std::uint64_t outcome = 1; outcome <= TracePoint::LargeTie; outcome *= 2) {
      if ((point.outcomes & outcome) == 0) continue;
      const bool is_order = (outcome & kOrder) != 0;
      add(is_order ? FeatureKind::Comparison : FeatureKind::Detail,
          is_order ? mix_of(Subject::Outcome, place, outcome)
                   : mix_of(Subject::NearMiss, place, outcome, context_));
    }
    // What never happens in a run is as telling as what does.
    add(FeatureKind::Detail, mix_of(Subject::Outcomes, place, point.outcomes & kOrder, context_));
    if (point.ties > 0) {
      add(FeatureKind::Detail, mix_of(Subject::Ties, place, std::bit_width(point.ties) / 2, size_));
    }
    if (const int width = width_class(point.largest); width > 0) {
      add(FeatureKind::Detail, mix_of(Subject::Magnitude, place, width, answer_kind_));
    }
    if (point.largest >> 24 != 0) {
      measure(mix_of(Subject::Magnitude, place), static_cast<double>(point.largest), 2);
    }
    if (point.ties == 0 && point.gap > 2 && point.gap <= INT64_MAX) {
      behaviour_.gaps.push_back(static_cast<std::int64_t>(point.gap));
    }
  }

  SizeClass size_;
  std::uint64_t answer_kind_;
  std::uint64_t context_;
  Behaviour behaviour_;
};

}  // namespace

std::size_t values_in(std::string_view input) {
  constexpr std::size_t kLongestNumber = 20;
  std::size_t values = 0;
  std::size_t length = 0;
  bool is_number = true;
  for (std::size_t index = 0; index <= input.size(); ++index) {
    const char byte = index < input.size() ? input[index] : ' ';
    if (byte != ' ' && byte != '\n') {
      const bool is_digit = byte >= '0' && byte <= '9';
      is_number = is_number && (is_digit || byte == (length == 0 ? '-' : '.'));
      ++length;
    } else if (length > 0) {
      values += is_number && length <= kLongestNumber ? 1 : length;
      length = 0;
      is_number = true;
    }
  }
  return values;
}

SizeClass size_class(std::size_t values, std::size_t values_at_full_size) {
  if (3 * values >= values_at_full_size) return SizeClass::Full;
  if (values <= 12) return SizeClass::Tiny;
  if (values <= 48) return SizeClass::Small;
  return values <= 600 ? SizeClass::Medium : SizeClass::Large;
}

std::uint32_t total_cost_key(SizeClass size) {
  return measure_key(mix_of(Subject::TotalCost, 0), size);
}

Behaviour behaviour_of(std::span<const Trace> traces, SizeClass size, const AnswerTraits& answer,
                       std::span<const spec::ValueTrait> values) {
  BehaviourBuilder builder(size, answer.kind);
  for (std::size_t program = 0; program < traces.size(); ++program) {
    builder.add_trace(program, traces[program]);
  }
  builder.add_answer(answer, traces.front().output);
  builder.add_values(values);
  return builder.take();
}

}  // namespace gavel
