#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

/// One value is an upper limit, and a range has both ends or only the upper one.
Sum read_sum(const Spec& spec, const Node& entry) {
  Expression term = parse_expression(entry.key, entry.key_place, names_in(spec));
  Range range = read_range(spec, entry);
  if (!range.most) {
    fail_at(entry, "the sum of " + term.text + " needs an upper limit", "Write it as 1..10^9.");
  }
  if (entry.text.find("..") == std::string::npos) range.least.reset();
  return {std::move(term), std::move(*range.most), std::move(range.least)};
}

RequiredRound read_required_round(const Spec& spec, const Node& node, const Repeat& repeat) {
  const Choice* choice = repeat.body.size() == 1 ? repeat.body[0].as<Choice>() : nullptr;
  if (choice == nullptr) return {text_of(node), read_condition(spec, node)};
  std::vector<std::string> openings;
  for (const Item& line : choice->lines) {
    const std::string& opening = line.as<Line>()->fields[0].literal;
    if (text_of(node) == opening || node.text == "'" + opening + "'") return {opening};
    openings.push_back(opening);
  }
  fail_at(node, "no line of one_of begins with " + in_quotes(node.text),
          "Name a line by its first word: " + listed(openings, " or ") + ".");
}

}  // namespace

void read_round_rules(Spec& spec, const Node& node, Repeat& repeat) {
  const auto read_names = [&](const char* key, std::vector<int>& variables) {
    const Node* names = find_key(node, key);
    if (names == nullptr) return;
    for (const std::string& name : words_of(*names)) {
      variables.push_back(names_in(spec)(name, names->place));
    }
  };
  read_names("distinct", repeat.distinct);
  read_names("sorted", repeat.sorted);
  read_names("covers", repeat.covers);
  for (const int variable : repeat.covers) {
    if (spec.variables[variable].kind == Variable::Kind::Word) continue;
    fail_at(*find_key(node, "covers"), "covers needs a variable that lists its values",
            "Declare it as {one_of: [A, B, C]}.");
  }
  if (const Node* required = find_key(node, "at_least_one")) {
    for (const Node* entry : one_or_many(*required)) {
      repeat.at_least_one.push_back(read_required_round(spec, *entry, repeat));
    }
  }
  if (const Node* pairs = find_key(node, "pairs")) repeat.pairs = read_condition(spec, *pairs);
  if (const Node* other = find_key(node, "against")) repeat.against = read_condition(spec, *other);
  const Node* sums = find_key(node, "sum");
  if (sums == nullptr) return;
  for (const Node& entry : entries_of(*sums)) {
    repeat.sums.push_back(static_cast<int>(spec.sums.size()));
    spec.sums.push_back(read_sum(spec, entry));
  }
}

}  // namespace gavel::spec
