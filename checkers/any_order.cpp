// Compares two files as multisets of lines, in bounded memory. A line's hash is a polynomial in one
// random point, and a file's fingerprint the product of (a second random point + hash) over its
// lines. Different multisets give different polynomials, so no output can be made to collide: the
// fingerprints agree by chance only, about once in 2^61 / size times.

#include <algorithm>
#include <random>
#include <unordered_map>

#include "checkers/bytes.hpp"
#include "checkers/excerpt.hpp"
#include "checkers/modes.hpp"

namespace gavel::check {
namespace {

constexpr std::uint64_t kPrime = (std::uint64_t{1} << 61) - 1;
/// So many different lines of the answer are remembered, for the message's sake alone.
constexpr std::size_t kRememberedLines = 20'000;

/// (first * second + addend) modulo `kPrime`, for arguments below it.
std::uint64_t multiply_add(std::uint64_t first, std::uint64_t second, std::uint64_t addend) {
  const __uint128_t whole = static_cast<__uint128_t>(first) * second + addend;
  const auto sum = static_cast<std::uint64_t>((whole & kPrime) + (whole >> 61));
  return sum >= kPrime ? sum - kPrime : sum;
}

std::uint64_t random_point() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(0, kPrime - 1)(device);
}

struct HashedLine {
  std::uint64_t hash = 0;
  std::size_t number = 0;
  Excerpt excerpt;
};

/// Reads the lines that are not blank, each as its tokens with one space between them.
class LineHasher {
 public:
  LineHasher(Window& window, bool case_sensitive)
      : window_(window), case_sensitive_(case_sensitive) {
    window_.skip(Run::Gap);
  }

  std::optional<HashedLine> next() {
    static const std::uint64_t kLinePoint = random_point();
    if (window_.at_end()) return std::nullopt;
    HashedLine line = {.number = window_.place().line};
    while (true) {
      const std::string_view piece = window_.ahead(Run::Token);
      window_.skip(piece.size());
      if (piece.empty()) {
        window_.skip(Run::Gap);
        if (window_.at_end() || window_.place().line != line.number) break;
      }
      add(line, piece.empty() ? " " : piece);
    }
    fingerprint_ = multiply_add(fingerprint_, (kLinePoint + line.hash) % kPrime, 0);
    ++count_;
    return line;
  }

  std::uint64_t fingerprint() const { return fingerprint_; }
  std::size_t count() const { return count_; }

 private:
  void add(HashedLine& line, std::string_view piece) const {
    static const std::uint64_t kBytePoint = random_point();
    line.excerpt.add_after(piece);
    for (const char byte : piece) {
      const auto value = static_cast<unsigned char>(case_sensitive_ ? byte : folded(byte));
      line.hash = multiply_add(line.hash, kBytePoint, value + 1);
    }
  }

  Window& window_;
  bool case_sensitive_;
  std::uint64_t fingerprint_ = 1;
  std::size_t count_ = 0;
};

/// Ticks the output's lines off against the answer's, as far as those are remembered.
class Checklist {
 public:
  void expect(const HashedLine& line) {
    if (entries_.size() == kRememberedLines && !entries_.contains(line.hash)) {
      complete_ = false;
      return;
    }
    ++entries_.try_emplace(line.hash, Entry{line}).first->second.missing;
  }

  std::optional<Difference> tick(const HashedLine& line) {
    const auto entry = entries_.find(line.hash);
    const bool known = entry != entries_.end();
    if (known ? entry->second.missing-- > 0 : !complete_) return std::nullopt;
    return Difference{"line " + std::to_string(line.number) + ": got " + line.excerpt.text() +
                          (known ? " more often than expected" : ", which is not expected"),
                      known ? entry->second.first.number : 0, line.number};
  }

  std::optional<Difference> first_missing() const {
    const HashedLine* line = nullptr;
    for (const auto& [hash, entry] : entries_) {
      if (entry.missing > 0 && (!line || entry.first.number < line->number)) line = &entry.first;
    }
    if (!line) return std::nullopt;
    return Difference{"a line is missing: " + line->excerpt.text(), line->number, 0};
  }

 private:
  struct Entry {
    HashedLine first;
    std::size_t missing = 0;
  };

  std::unordered_map<std::uint64_t, Entry> entries_;
  bool complete_ = true;
};

}  // namespace

std::optional<Difference> compare_any_order(Window& answer, Window& output, bool case_sensitive) {
  Checklist checklist;
  LineHasher expected(answer, case_sensitive);
  while (const std::optional<HashedLine> line = expected.next()) checklist.expect(*line);
  LineHasher got(output, case_sensitive);
  while (const std::optional<HashedLine> line = got.next()) {
    if (std::optional<Difference> difference = checklist.tick(*line)) return difference;
  }
  if (std::optional<Difference> difference = checklist.first_missing()) return difference;
  if (expected.count() != got.count()) {
    return Difference{"expected " + std::to_string(expected.count()) + " lines, got " +
                      std::to_string(got.count())};
  }
  if (expected.fingerprint() == got.fingerprint()) return std::nullopt;
  return Difference{"the lines are not those of the answer, in any order"};
}

}  // namespace gavel::check
