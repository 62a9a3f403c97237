#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "generators/spec/edit/reductions.hpp"

namespace gavel::spec {

/// A valid input as a document and as text, with its complexity.
struct Candidate {
  Block document;
  std::string text;
  Complexity complexity;
};

/// Nothing if `finish` cannot make the document valid.
std::optional<Candidate> make_candidate(const Spec& spec, int group, Block document);

/// Helps the shrinker out of a local minimum. It draws inputs that are smaller than a given one but
/// more than one step away from it: some by random edits of it, some afresh. Where the spec has
/// test cases, each input holds many such smaller inputs as its cases.
class Escapes {
 public:
  Escapes(const Spec& spec, int group, const Candidate& stuck, std::uint64_t seed);

  /// Nothing once new inputs have become hard to find.
  std::optional<Candidate> next();

 private:
  std::optional<Candidate> next_smaller();
  Block edited();
  void draw_fresh();

  const Spec& spec_;
  int group_;
  Candidate stuck_;
  gen::Random random_;
  bool can_generate_ = true;
  std::vector<Block> fresh_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace gavel::spec
