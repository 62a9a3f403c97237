#include "judge/testdata/plan/large_inputs.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "generators/random.hpp"

namespace gavel {
namespace {

using Outcomes = std::vector<CandidatePool::Outcome>;

/// An outcome for each request. One that is refused is drawn again with another seed, and then with
/// free values, since values that all lie at one end are what a validator most often refuses.
Outcomes add_with_redraws(CandidatePool& pool, std::span<const spec::NamedRequest> requests) {
  constexpr int kDraws = 4;
  constexpr int kFirstFreeDraw = 2;
  Outcomes outcomes(requests.size());
  for (int draw = 0; draw < kDraws; ++draw) {
    std::vector<CandidatePool::Outcome*> open;
    std::vector<CandidatePool::Proposal> proposals;
    for (std::size_t index = 0; index < requests.size(); ++index) {
      CandidatePool::Outcome& outcome = outcomes[index];
      if (outcome.candidate != nullptr || outcome.is_too_large) continue;
      spec::Request request = requests[index].request;
      request.seed += draw;
      if (draw >= kFirstFreeDraw) {
        std::erase_if(request.settings, [](auto& one) { return one.first == "all_values"; });
      }
      open.push_back(&outcome);
      proposals.emplace_back(std::move(request));
    }
    // When most are refused, the cause is a rule that another seed does not meet either.
    if (draw % 2 == 1 && open.size() > std::max<std::size_t>(4, requests.size() / 2)) continue;
    const Outcomes drawn = pool.add(proposals, CandidatePool::Validation::First);
    for (std::size_t index = 0; index < open.size(); ++index) *open[index] = drawn[index];
  }
  return outcomes;
}

/// For each kind of answer, the requests that gave it: from the longest inputs, and from those with
/// the largest answers.
std::map<std::string, std::vector<spec::Request>> requests_by_kind(CandidatePool& pool,
                                                                   std::size_t count) {
  constexpr std::size_t kMostKinds = 5;
  std::map<std::string, std::vector<const Candidate*>> by_kind;
  for (const Candidate& candidate : pool.all()) {
    const spec::Request* request = candidate.request();
    if (request != nullptr && request->size > 0 && !candidate.is_excluded) {
      by_kind[candidate.answer.kind].push_back(&candidate);
    }
  }
  while (by_kind.size() > kMostKinds) {
    by_kind.erase(
        std::ranges::min_element(by_kind, {}, [](auto& one) { return one.second.size(); }));
  }
  std::map<std::string, std::vector<spec::Request>> requests;
  for (auto& [kind, longest] : by_kind) {
    std::ranges::stable_sort(longest, std::greater(),
                             [](const Candidate* one) { return one->test.input->size(); });
    std::vector<const Candidate*> largest = longest;
    std::ranges::stable_sort(largest, std::greater(), [](const Candidate* one) {
      return one->answer.first_number.value_or(0);
    });
    std::set<const Candidate*> seen;
    for (std::size_t rank = 0; rank < longest.size() && seen.size() < count / by_kind.size();
         ++rank) {
      for (const Candidate* one : {longest[rank], largest[rank]}) {
        if (seen.insert(one).second) requests[kind].push_back(*one->request());
      }
    }
  }
  return requests;
}

}  // namespace

NamedInputs add_named_inputs(CandidatePool& pool, const std::vector<spec::NamedRequest>& requests,
                             std::size_t most) {
  NamedInputs inputs;
  std::set<const Candidate*> seen;
  // Requests that are refused, or that repeat an input, make room for later ones.
  for (std::size_t next = 0; next < requests.size() && inputs.made.size() < most;) {
    const std::size_t made_before = inputs.made.size();
    const std::size_t count = std::min(requests.size() - next, most - made_before);
    for (const auto& outcome : add_with_redraws(pool, std::span(requests).subspan(next, count))) {
      const std::string& name = requests[next++].name;
      if (outcome.candidate == nullptr) {
        if (inputs.left_out.empty()) inputs.first_refusal = outcome.refusal;
        inputs.left_out.push_back(name);
      } else if (!outcome.candidate->is_excluded && seen.insert(outcome.candidate).second) {
        inputs.made.push_back({name, outcome.candidate});
      }
    }
    if (inputs.made.size() == made_before) break;
  }
  return inputs;
}

std::vector<Candidate*> add_large_inputs(CandidatePool& pool, const spec::Candidates& requests,
                                         std::size_t count) {
  std::vector<Candidate*> large;
  const auto add = [&](const std::vector<CandidatePool::Proposal>& proposals) {
    for (const CandidatePool::Outcome& outcome : pool.add(proposals)) {
      if (outcome.candidate != nullptr && std::ranges::count(large, outcome.candidate) == 0) {
        large.push_back(outcome.candidate);
      }
    }
  };
  const auto by_kind = requests_by_kind(pool, count / 2);
  std::vector<CandidatePool::Proposal> proposals;
  for (const spec::NamedRequest& named : requests.combinations(count / 2)) {
    proposals.emplace_back(named.request);
  }
  for (const auto& [kind, of_kind] : by_kind) {
    for (const spec::Request& request : of_kind)
      proposals.emplace_back(requests.at_full_size(request));
  }
  add(proposals);

  // A kind of answer that hardly survives full size is tried at the sizes in between.
  for (const std::int64_t size : {10'000, 1000, 200, 50}) {
    proposals.clear();
    for (const auto& entry : by_kind) {
      const auto is_of_kind = [&](const Candidate* one) { return one->answer.kind == entry.first; };
      if (std::ranges::count_if(large, is_of_kind) >= 3) continue;
      for (spec::Request request : entry.second) {
        request.size = size;
        if (requests.bytes_at(size) < requests.bytes_at(0)) proposals.emplace_back(request);
      }
    }
    add(proposals);
  }
  return large;
}

}  // namespace gavel
