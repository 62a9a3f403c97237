#include "judge/authoring/harden/new_tests.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gavel {

std::optional<Test> NewTests::vet(const Test& input) {
  const std::string identity = identity_of(input);
  std::unique_lock lock(mutex_);
  if (const auto known = vetted_.find(identity); known != vetted_.end()) return known->second;
  lock.unlock();
  if (context_.is_out_of_time()) return std::nullopt;
  std::optional<Test> test = input;
  test->name = "new input";
  test->answer.reset();
  const std::optional<Unusable> unusable = context_.referee().complete(*test);
  if (unusable && unusable->cause == Unusable::Cause::Unanswered &&
      has_plain_outputs(context_.problem())) {
    accepted_.blame_reference(*test);
  }
  if (unusable || !accepted_.pass_safely(*test)) test.reset();
  lock.lock();
  return vetted_.emplace(identity, std::move(test)).first->second;
}

std::string NewTests::add(const std::string& label, const Test& vetted, NewTest::Reason reason) {
  const std::lock_guard lock(mutex_);
  for (NewTest& known : proposed_) {
    if (known.group != vetted.group || known.input.hash() != vetted.input->hash()) continue;
    known.reason = std::max(known.reason, reason);
    return known.name;
  }
  std::string name = label;
  for (int copy = 2; std::ranges::count(proposed_, name, &NewTest::name) > 0; ++copy) {
    name = fmt::format("{} {}", label, copy);
  }
  proposed_.push_back({name, vetted.group, *vetted.input, reason});
  tests_.emplace_back(vetted).name = name;
  return name;
}

std::vector<Test> NewTests::tests() {
  const std::lock_guard lock(mutex_);
  return tests_;
}

}  // namespace gavel
