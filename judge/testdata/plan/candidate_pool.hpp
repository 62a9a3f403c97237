#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/testdata/answer_traits.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {

/// An input that a default plan may choose, with the reference's answer to it.
struct Candidate {
  Test test;  ///< Its recipe is a request, or nothing for an input that was made by editing.
  AnswerTraits answer;
  /// An input that differs by one step has another answer.
  bool is_near_miss = false;
  bool is_validated = false;
  /// It is already a test, or a validator refused it late. It may still be edited.
  bool is_excluded = false;

  const spec::Request* request() const { return std::get_if<spec::Request>(&test.recipe); }
};

/// Makes, validates and answers the candidates of one default plan. What it holds depends only on
/// what it was given, in what order, and never on how many cores did the work.
class CandidatePool {
 public:
  /// Makes an input on any thread, or gives nothing.
  using Edit = std::function<std::optional<std::string>()>;
  using Proposal = std::variant<spec::Request, Edit>;

  struct Outcome {
    Candidate* candidate = nullptr;  ///< Null if refused. An input seen before has its old outcome.
    std::string refusal;
    bool is_too_large = false;  ///< Another seed cannot help.
  };

  /// When the validator programs see a candidate. With `OnceChosen`, they see most candidates only
  /// after those are chosen, unless they have refused one before.
  enum class Validation { First, OnceChosen };

  /// Each candidate is a copy of `pattern` with another input.
  CandidatePool(Toolchain& toolchain, TestMaker& maker, const Problem& problem, Test pattern);

  /// Makes, validates and answers the proposed inputs, on all cores. Throws UserError if the
  /// reference runs out of time again and again.
  std::vector<Outcome> add(const std::vector<Proposal>& proposals,
                           Validation validation = Validation::OnceChosen);
  /// Validates the chosen candidates that the validators have not seen, and excludes those that are
  /// refused. Returns whether all were valid.
  bool confirm(const std::vector<Candidate*>& chosen);

  std::deque<Candidate>& all() { return candidates_; }
  const spec::Spec& input_spec() const { return *problem_.input_spec; }
  const std::string& group() const { return pattern_.spec_group; }
  /// The reference's CPU time on all candidates so far.
  Duration reference_time() const { return reference_time_; }
  /// Whether each candidate now costs a run of an interpreted validator.
  bool validates_slowly() const;
  /// The failure of the reference on the shortest valid input, if it failed on any.
  std::optional<Diagnostic> reference_failure() const;
  /// Why the first refused input was refused.
  const std::string& first_refusal() const { return first_refusal_; }

 private:
  struct Work;
  void make_input(const Proposal& proposal, Work& work);
  void validate_and_answer(Work& work, bool validates_first);
  std::optional<InputFault> validate(const Test& test);
  Outcome record(Work& work);

  Toolchain& toolchain_;
  TestMaker& maker_;
  const Problem& problem_;
  Test pattern_;
  std::deque<Candidate> candidates_;
  std::map<std::string, Outcome> outcomes_;  ///< By the input's hash.
  Duration reference_time_{};
  std::string first_refusal_;
  /// Validator programs see every candidate at first, and again once they have refused one.
  bool validators_refuse_ = false;
  std::size_t failures_ = 0;
  std::atomic<bool> validator_timed_out_ = false;
  std::size_t time_outs_ = 0;
  std::optional<std::pair<Blob, std::string>> shortest_failure_;
};

}  // namespace gavel
