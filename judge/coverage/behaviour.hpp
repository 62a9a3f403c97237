#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generators/spec/value_traits.hpp"
#include "judge/coverage/traced_program.hpp"
#include "judge/testdata/answer_traits.hpp"

namespace gavel {

/// A feature counts separately in each size class, because small mistakes seldom show on large
/// inputs, and overflows do not show on small ones.
enum class SizeClass : std::uint8_t { Tiny, Small, Medium, Large, Full };

/// How many values an input holds. Each letter of a word counts as one.
std::size_t values_in(std::string_view input);
SizeClass size_class(std::size_t values, std::size_t values_at_full_size);

/// One thing that an input makes happen, such as "this comparison meets equality".
struct Feature {
  enum class Kind : std::uint8_t {
    Path,    ///< Everything that one program's comparisons did, taken together.
    Detail,  ///< How often a block ran, or what a comparison did at this size and for this answer.
    InputTrait,
    AnswerTrait,
    // The kinds below are essential: tests that lack such a feature need a new test.
    Comparison,  ///< A comparison came out as less, equal or greater.
    Code,        ///< A block ran.
    AnswerKind,  ///< A kind of answer, at full size or below it.
  };
  static constexpr std::uint32_t kSlots = 1 << 22;

  std::uint32_t slot : 22;  ///< A hash of what it is.
  Kind kind : 8;

  bool is_essential() const { return kind >= Kind::Comparison; }
};

/// A quantity that makes a test harder as it grows, such as a block's count or the stack's depth.
struct Measure {
  std::uint32_t key = 0;
  float value = 0;
  float weight = 0;  ///< What a set of tests gains when it doubles the value.
};

/// What the traced programs did with one input.
struct Behaviour {
  std::vector<Feature> features;
  std::vector<Measure> measures;   ///< None for a tiny or small input.
  std::vector<std::int64_t> gaps;  ///< By how much comparisons missed equality.
};

/// The key of the measure that counts all steps of the first program, on inputs of this size.
std::uint32_t total_cost_key(SizeClass size);

/// `traces` holds one trace for each program, always in the same order; the last may be missing.
Behaviour behaviour_of(std::span<const Trace> traces, SizeClass size, const AnswerTraits& answer,
                       std::span<const spec::ValueTrait> values);

}  // namespace gavel
