#pragma once

#include <set>
#include <string>
#include <string_view>

#include "generators/spec/tidy.hpp"
#include "judge/base/hash.hpp"
#include "judge/model/problem.hpp"

namespace gavel {

/// The inputs of a problem's secret tests, which a counterexample for a student must not repeat.
class SecretInputs {
 public:
  explicit SecretInputs(const Problem& problem) {
    for (const Test& test : problem.tests) {
      if (!test.sample && test.input) hashes_.insert(hash_of_words(test.input->read()));
    }
  }

  /// Whether the input is one of them, spare white space aside.
  bool contains(std::string_view input) const { return hashes_.contains(hash_of_words(input)); }

 private:
  static std::string hash_of_words(std::string_view input) {
    return hash_of(spec::without_spare_space(input));
  }

  std::set<std::string> hashes_;
};

}  // namespace gavel
