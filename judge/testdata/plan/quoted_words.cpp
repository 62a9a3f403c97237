#include "judge/testdata/plan/quoted_words.hpp"

#include <algorithm>
#include <set>

#include "generators/random.hpp"
#include "generators/spec/mutate.hpp"
#include "judge/testdata/plan/small_inputs.hpp"
#include "judge/toolchain/source_tokens.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestQuotedWord = 40;
constexpr std::size_t kInputsWithWords = 150;
constexpr Bytes kLongestInputForWords = 600;

std::set<std::string> quoted_in(const Program& program) {
  std::set<std::string> words;
  for (const NamedBlob& file : program.files) {
    const std::string source = file.content.read();
    const Dialect dialect = file.name.ends_with(".py") ? Dialect::Python : Dialect::C;
    for (const SourceToken& token : tokenize(source, dialect)) {
      const std::size_t size = token.text.size();
      if (token.kind != SourceToken::Kind::Text || size < 2 || size > kLongestQuotedWord) continue;
      words.emplace(token.text.substr(1, size - 2));
    }
  }
  return words;
}

bool prints_by_itself(const Test& test, const std::string& word) {
  return test.answer && test.answer->read(kKiB).find(word) != std::string::npos &&
         test.input->read().find(word) == std::string::npos;
}

}  // namespace

std::vector<Candidate*> add_inputs_with_quoted_words(CandidatePool& pool,
                                                     const Program& reference) {
  std::vector<const Test*> bases;
  for (const Candidate& candidate : pool.all()) {
    if (candidate.test.input->size() <= kLongestInputForWords) bases.push_back(&candidate.test);
  }
  std::vector<std::string> words;
  for (const std::string& word : quoted_in(reference)) {
    const auto prints_it = [&](const Test* test) { return prints_by_itself(*test, word); };
    if (spec::may_hold_word(pool.input_spec(), word) && std::ranges::none_of(bases, prints_it)) {
      words.push_back(word);
    }
  }
  if (words.empty() || bases.empty()) return {};

  gen::Random random(gen::seed_of("quoted words"));
  std::vector<CandidatePool::Proposal> proposals;
  while (proposals.size() < kInputsWithWords) {
    const Test* base = random.pick(bases);
    proposals.emplace_back([&, base, seed = random.next()] {
      const std::optional<std::string> text =
          spec::insert_words(pool.input_spec(), base->input->read(), words, seed, pool.group());
      return text && text->size() <= kLongestEditedInput ? text : std::nullopt;
    });
  }
  std::vector<Candidate*> made;
  for (const CandidatePool::Outcome& outcome : pool.add(proposals)) {
    if (outcome.candidate != nullptr && std::ranges::count(made, outcome.candidate) == 0) {
      made.push_back(outcome.candidate);
    }
  }
  return made;
}

}  // namespace gavel
