#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.hpp"

// Ranks pairs of programs by how alike they are, and collects the evidence. It runs nothing.

namespace gavel {

/// Enough for all pairs of 500 programs.
inline constexpr std::size_t kListedPairLimit = 125'000;
inline constexpr std::size_t kShownPairLimit = 25;
/// A smaller class says too little about what is usual and what is rare.
inline constexpr std::size_t kClassSizeForRarity = 8;

struct ComparedProgram {
  std::string name;
  std::size_t tokens = 0;  ///< How many were compared; 0 if it is all starter code.
  /// The first program that equals it apart from names, layout and what is left out; maybe itself.
  std::size_t same_as = 0;
  bool cut = false;  ///< It is so large that only its start was compared.
};

struct SimilarPair {
  std::size_t a = 0;  ///< An index of a program, and less than `b`.
  std::size_t b = 0;
  double score = 0;  ///< From 0 to 1. It ranks the pairs of one class, and is no probability.
};

struct ListedLine {
  std::string text;
  std::size_t passage = 0;  ///< The number, from 1, of the passage that it belongs to; or 0.
  bool left_out = false;    ///< It is starter code, or is never used.
};

struct ListedFile {
  std::string name;
  std::vector<ListedLine> lines;
};

/// A stretch that both programs have, apart from names, constants and short gaps.
struct SharedPassage {
  std::size_t tokens = 0;
  /// At most how many other programs have it too. Absent if that is not known.
  std::optional<std::size_t> others;
};

struct PairEvidence {
  SimilarPair pair;
  std::vector<SharedPassage> passages;  ///< In the order of the first program.
  /// Names, numbers and strings that both use, and hardly any other program does.
  std::vector<std::string> rare_words;
  std::vector<ListedFile> a_files;
  std::vector<ListedFile> b_files;
};

struct Similarity {
  std::vector<ComparedProgram> programs;  ///< In the order in which they were given.
  std::vector<SimilarPair> pairs;         ///< The highest first, up to `kListedPairLimit`.
  /// The median of the programs' highest scores. Absent in a class too small to have one.
  std::optional<double> usual_score;
  /// For the highest pairs that share a passage. So that one large group does not fill the list, a
  /// pair is passed over if higher ones, or `same_as`, already connect its programs.
  std::vector<PairEvidence> evidence;
};

/// Compares every program with every other, on up to `jobs` threads. `Program::name` says whose it
/// is. `starter` holds the files that all were given.
Similarity compare_programs(const std::vector<Program>& programs,
                            const std::vector<NamedBlob>& starter, int jobs);

/// The problem's attachments, included files and unit tests.
std::vector<NamedBlob> starter_code_of(const Problem& problem);

}  // namespace gavel
