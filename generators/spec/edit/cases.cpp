#include "generators/spec/cases.hpp"

#include <algorithm>

#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {
namespace {

bool same_values(const Block& left, const Block& right) {
  return std::ranges::equal(left, right, [](const Part& one, const Part& other) {
    return one.fields == other.fields && one.rows == other.rows &&
           std::ranges::equal(one.rounds, other.rounds, same_values);
  });
}

/// Nothing if the document is valid only after `finish` has changed it.
std::optional<std::string> text_as_it_is(const Spec& spec, int group, const Block& document) {
  Block finished = document;
  std::optional<std::string> text = finish(spec, group, finished);
  return same_values(finished, document) ? text : std::nullopt;
}

}  // namespace

Block with_cases(const Spec& spec, const Block& model, std::vector<Block> cases) {
  Block document;
  if (model.size() == 2) {
    document.push_back(model[0]);
    document[0].fields[0][0].units = std::ssize(cases);
  }
  document.push_back({.item = &spec.items.back(), .rounds = std::move(cases)});
  return document;
}

std::vector<std::string> split_cases(const Spec& spec, const std::string& input,
                                     const std::string& group) {
  const int group_index = spec.find_group(group);
  const std::optional<Block> document = read_document(spec, group_index, input);
  if (!document || spec.cases() == nullptr) return {};
  std::vector<std::string> singles;
  for (const Block& round : document->back().rounds) {
    auto text = text_as_it_is(spec, group_index, with_cases(spec, *document, {round}));
    if (text) singles.push_back(std::move(*text));
  }
  return singles;
}

std::size_t count_cases(const Spec& spec, const std::string& input, const std::string& group) {
  if (spec.cases() == nullptr) return 1;
  const std::optional<Block> document = read_document(spec, spec.find_group(group), input);
  return document ? document->back().rounds.size() : 1;
}

std::optional<std::string> joined_cases(const Spec& spec, std::span<const std::string> inputs,
                                        const std::string& group) {
  if (spec.cases() == nullptr) return std::nullopt;
  const int group_index = spec.find_group(group);
  std::optional<Block> document;
  std::vector<Block> cases;
  for (const std::string& input : inputs) {
    document = read_document(spec, group_index, input);
    if (!document) return std::nullopt;
    std::ranges::move(document->back().rounds, std::back_inserter(cases));
  }
  if (!document) return std::nullopt;
  return text_as_it_is(spec, group_index, with_cases(spec, *document, std::move(cases)));
}

std::vector<std::string> pack_cases(const Spec& spec, const std::vector<std::string>& inputs,
                                    const std::string& group) {
  if (spec.cases() == nullptr) return inputs;
  const int group_index = spec.find_group(group);
  std::vector<std::string> packs;
  std::vector<Block> packed;
  for (const std::string& input : inputs) {
    const std::optional<Block> document = read_document(spec, group_index, input);
    if (!document) continue;
    const std::vector<Block>& cases = document->back().rounds;
    packed.insert(packed.end(), cases.begin(), cases.end());
    auto joined = text_as_it_is(spec, group_index, with_cases(spec, *document, packed));
    if (joined && !packs.empty()) {
      packs.back() = std::move(*joined);
    } else {
      packs.push_back(input);
      packed = cases;
    }
  }
  return packs;
}

}  // namespace gavel::spec
