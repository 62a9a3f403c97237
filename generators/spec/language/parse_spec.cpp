#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

void parse_conditions(Spec& spec, const Node& list, int group) {
  if (list.kind == Node::Kind::Null) return;
  for (const Node* text : one_or_many(list)) {
    spec.conditions.push_back({read_condition(spec, *text), group});
  }
}

void parse_group(Spec& spec, const Node& node) {
  Subtask group{node.key, std::vector<std::optional<Range>>(spec.variables.size())};
  for (const Node& entry : entries_of(node)) {
    if (entry.key == "require") {
      parse_conditions(spec, entry, static_cast<int>(spec.groups.size()));
      continue;
    }
    const int variable = names_in(spec)(entry.key, entry.key_place);
    if (spec.variables[variable].kind == Variable::Kind::Word) {
      fail_at(entry, in_quotes(entry.key) + " lists its values, and has no range to tighten",
              "If they are numbers, give the group a condition under \"require\".");
    }
    group.ranges[variable] = read_range(spec, entry);
  }
  spec.groups.push_back(std::move(group));
}

void parse_answer_promise(Spec& spec, const Node& node) {
  allow_keys(node, {"never", "numbers"});
  if (const Node* never = find_key(node, "never")) {
    spec.answer.never_place = never->place;
    for (const Node* line : one_or_many(*never)) {
      const std::string& text = text_of(*line);
      if (text.find_first_not_of(" \t\r") == text.npos || text.find('\n') != text.npos) {
        fail_at(*line, "each entry of never must be one line of text", "Write never: [-1, NO].");
      }
      spec.answer.never.push_back(text);
    }
  }
  if (const Node* numbers = find_key(node, "numbers")) {
    spec.answer.numbers = read_range(spec, *numbers);
    if (!spec.answer.numbers->is_constant()) {
      fail_at(*numbers, "the answer's range cannot use variables", "Write it as 0..10^18.");
    }
  }
}

}  // namespace

std::shared_ptr<const Spec> parse_spec(const Node& root) {
  const Node* version = find_key(root, "version");
  if (version != nullptr && text_of(*version) != "1") {
    fail_at(*version, "version " + in_quotes(version->text) + " of input.yaml is unknown",
            "This Gavel reads version 1. A later file needs a later Gavel.");
  }
  allow_keys(root, {"version", "vars", "require", "input", "groups", "answer"});
  auto spec = std::make_shared<Spec>();
  if (const Node* vars = find_key(root, "vars")) parse_variables(*spec, *vars);
  spec->items = parse_items(*spec, need_key(root, "input", "[n, \"a[n]\"]"), 0);
  if (const Node* conditions = find_key(root, "require")) {
    parse_conditions(*spec, *conditions, kNoGroup);
  }
  if (const Node* groups = find_key(root, "groups")) {
    for (const Node& group : entries_of(*groups)) parse_group(*spec, group);
  }
  if (const Node* answer = find_key(root, "answer")) parse_answer_promise(*spec, *answer);
  resolve(*spec);
  return spec;
}

}  // namespace gavel::spec
