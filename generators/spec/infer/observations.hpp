#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "generators/spec/infer/layout.hpp"
#include "generators/spec/infer/test_lines.hpp"

namespace gavel::spec::inference {

/// Something that occurs many times: a test, a repeat's round, an array's element, a kind of line.
/// Its occurrences in all tests are numbered in reading order.
struct Scope {
  int parent = kNoId;
  /// For each occurrence of the parent, and one more: the first occurrence of this scope in it.
  std::vector<std::uint32_t> starts;
  std::uint32_t size = 0;
};

/// All that the tests hold in one slot: one value for each occurrence of its scope.
struct Series {
  enum class Type { Integer, Real, Text };

  Type type = Type::Integer;
  int scope = kNoId;
  int decimals = 0;  ///< The most that a value has.
  int least_decimals = kMaxDecimals;
  /// Numbers are counted in units of 10^-scale. Further decimals are cut off.
  int scale = 0;
  int scale_limit = 9;
  std::vector<std::int64_t> values;  ///< Of text: the lengths.
  std::vector<std::string_view> words;
  Interval seen{kEndless, -kEndless};  ///< Holds all values, also before they were cut off.
  bool has_spare_blanks = false;       ///< Before or between the words of an array.

  void add(std::int64_t value) {
    values.push_back(value);
    if (value < seen.least) seen.least = value;
    if (value > seen.most) seen.most = value;
  }
  bool is_text() const { return type == Type::Text; }
  bool is_constant() const { return seen.least == seen.most; }
};

/// The occurrences `begin` to `end - 1` of a scope.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  template <typename Value>
  std::span<const Value> of(const std::vector<Value>& all) const {
    return std::span(all).subspan(begin, size());
  }
};

/// What the tests hold, sorted by the ids of a layout. The tests must outlive it.
class Observations {
 public:
  explicit Observations(const Layout& layout);

  const Series& series(int id) const { return series_[id]; }
  const Scope& scope(int id) const { return scopes_[id]; }
  /// The ids of all series, in reading order.
  const std::vector<int>& order() const { return order_; }
  /// Whether `outer` is `inner`, or holds it.
  bool encloses(int outer, int inner) const;
  /// The occurrences of `inner` within one occurrence of `outer`, which encloses it.
  Stretch within(int inner, int outer, std::size_t occurrence) const {
    return {first_within(inner, outer, occurrence), first_within(inner, outer, occurrence + 1)};
  }
  /// The occurrences of a scope, in one stretch for each occurrence of its parent.
  std::vector<Stretch> stretches(int id) const;
  /// The value of `id`, whose scope encloses `inner`, at each occurrence of `inner`.
  std::vector<std::int64_t> spread(int id, int inner) const;

  // A reader calls these. It begins a scope once in each occurrence of the parent.
  void begin(int id) { scopes_[id].starts.push_back(scopes_[id].size); }
  void occur(int id, std::size_t times = 1) {
    scopes_[id].size += static_cast<std::uint32_t>(times);
  }
  /// Returns the word as an integer, or `kNoInteger`.
  std::int64_t add(int id, std::string_view word) {
    const std::int64_t value =
        series_[id].type == Series::Type::Integer ? read_integer(word) : kNoInteger;
    if (value == kNoInteger) {
      add_other(id, word);
    } else {
      series_[id].add(value);
    }
    return value;
  }
  void add_count(int id, std::size_t count);
  void note_spare_blanks(int id) { series_[id].has_spare_blanks = true; }
  /// Follows the last test.
  void finish();

  /// Whether a word has widened the type of its series, so that all must be read again.
  bool is_stale() const { return is_stale_; }
  void treat_as_text(int id);
  /// Forgets the values and keeps the types.
  void restart();

 private:
  void add_other(int id, std::string_view word);
  std::size_t first_within(int inner, int outer, std::size_t occurrence) const {
    if (inner == outer) return occurrence;
    return scopes_[inner].starts[first_within(scopes_[inner].parent, outer, occurrence)];
  }

  std::vector<Series> series_;
  std::vector<Scope> scopes_;
  std::vector<int> order_;
  bool is_stale_ = false;
};

}  // namespace gavel::spec::inference
