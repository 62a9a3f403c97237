#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"

namespace gavel {

/// A run of letters, or of digits, in a name of any script.
struct NameWord {
  std::string key;  ///< The same whatever the letter case, width or Unicode normal form.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// "AdaLovelace_hw2" has the words ada, lovelace, hw and 2.
std::vector<NameWord> words_of_name(std::string_view name);

/// The keys of all the words, with nothing between them.
std::string name_key(std::string_view name);
/// "zoe" for "zoë".
std::string without_accents(std::string_view key);

/// The letters and digits of a name, with hyphens for the rest: "Zoë-O-Neil". Never empty.
std::string slug_of(std::string_view name);

/// Where a name mentions one of the problems.
struct ProblemMention {
  std::size_t problem = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Recognises an assignment's problems in the names of files and folders: by id, by the id without
/// a number or letter in front ("maze" for "02-maze"), or by title.
class ProblemNames {
 public:
  explicit ProblemNames(const std::vector<Problem>& problems);

  std::size_t size() const { return count_; }

  /// The problem whose name is the whole of `name`.
  std::optional<std::size_t> named(std::string_view name) const;
  /// The longest run of whole words in `name` that names a problem. Absent if `name` mentions two
  /// problems in separate places.
  std::optional<ProblemMention> find(std::string_view name) const;
  /// The problem that a file's name mentions, or else that the nearest of its folders does.
  std::optional<std::size_t> find_in_path(const fs::path& path) const;
  /// The problem that a student's file is for: the only one, the `known` one, or that of its path.
  std::optional<std::size_t> problem_of(const std::string& name,
                                        std::optional<std::size_t> known) const {
    if (count_ == 1) return 0;
    return known ? known : find_in_path(name);
  }

 private:
  std::size_t count_;
  std::map<std::string, std::size_t> by_key_;
};

/// Every run of up to `kLongestWordRun` neighbouring words of a name, joined into one word.
std::vector<NameWord> word_runs(std::string_view name);
inline constexpr std::size_t kLongestWordRun = 12;

}  // namespace gavel
