#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

std::string subject(const Node& node) { return node.key.empty() ? "this" : in_quotes(node.key); }

void limit_length(const Node& node) {
  if (node.items.size() <= kMaxListLength) return;
  fail_at(node, subject(node) + " has more than " + std::to_string(kMaxListLength) + " entries",
          "Use arrays and repeats.");
}

}  // namespace

void fail_at(const Node& node, const std::string& message, std::string remedy) {
  const bool empty = node.kind == Node::Kind::Null && node.key_place.line > 0;
  throw SpecError(empty ? node.key_place : node.place, message, std::move(remedy));
}

const Node* find_key(const Node& map, std::string_view key) {
  for (const Node& entry : entries_of(map)) {
    if (entry.key == key) return &entry;
  }
  return nullptr;
}

const Node& need_key(const Node& map, std::string_view key, std::string_view example) {
  if (const Node* entry = find_key(map, key)) return *entry;
  fail_at(map, in_quotes(key) + " is missing",
          "Add it, as in " + std::string(key) + ": " + std::string(example));
}

void allow_keys(const Node& map, const std::vector<std::string>& known) {
  for (const Node& entry : entries_of(map)) {
    if (std::find(known.begin(), known.end(), entry.key) != known.end()) continue;
    const std::string cut_value =
        "Inside {...}, YAML ends a value at a comma: put the value in quotes, or a list in [...]. ";
    throw SpecError(entry.key_place, "unknown key " + in_quotes(entry.key),
                    (entry.kind == Node::Kind::Null ? cut_value : "") + "The keys here are " +
                        listed(known) + ".");
  }
}

const std::string& text_of(const Node& node) {
  if (node.kind == Node::Kind::Null) {
    fail_at(node, subject(node) + " has no value",
            "Put symbols such as # ~ ! & and the word null in quotes, and write an empty line as "
            "\"\".");
  }
  if (node.kind != Node::Kind::Scalar) {
    fail_at(node, subject(node) + " must be a single value",
            "Write a range as 1..100, and put text that holds brackets or a colon in quotes.");
  }
  return node.text;
}

const std::vector<Node>& entries_of(const Node& node) {
  if (node.kind != Node::Kind::Map && node.kind != Node::Kind::Null) {
    fail_at(node, subject(node) + " must be a map",
            "Write \"key: value\" pairs, with a space after each colon.");
  }
  limit_length(node);
  return node.items;
}

std::vector<const Node*> one_or_many(const Node& node) {
  if (node.kind != Node::Kind::List) return {&node};
  limit_length(node);
  std::vector<const Node*> nodes;
  for (const Node& item : node.items) nodes.push_back(&item);
  return nodes;
}

std::vector<std::string> words_of(const Node& node) {
  std::vector<std::string> words;
  for (const Node* part : one_or_many(node)) {
    const std::string& text = text_of(*part);
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t end = std::min(text.find_first_of(" ,\t", start), text.size());
      if (end > start) words.push_back(text.substr(start, end - start));
      start = end + 1;
    }
  }
  return words;
}

std::set<std::string> properties_of(const Node& map, const std::vector<std::string>& known) {
  const Node* node = find_key(map, "is");
  if (node == nullptr) return {};
  const std::vector<std::string> words = words_of(*node);
  for (const std::string& word : words) {
    if (std::find(known.begin(), known.end(), word) != known.end()) continue;
    fail_at(*node, "unknown property " + in_quotes(word),
            "The properties here are " + listed(known) +
                ". A program in input_validators/ can check any other.");
  }
  return {words.begin(), words.end()};
}

const std::string& symbols_of(const Node& node) {
  const std::string& text = text_of(node);
  const auto is_visible = [](char symbol) { return symbol > ' ' && symbol <= '~'; };
  if (text.empty() || !std::all_of(text.begin(), text.end(), is_visible)) {
    fail_at(node, in_quotes(text) + " must be printable ASCII without spaces",
            "Write the characters side by side, as in \".#\".");
  }
  return text;
}

std::string listed(const std::vector<std::string>& words, const std::string& last) {
  std::string text;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > 0) text += index + 1 == words.size() ? last : ", ";
    text += words[index];
  }
  return text;
}

NameLookup names_in(const Spec& spec) {
  return [&spec](const std::string& name, Place place) {
    const int index = spec.find_variable(name);
    if (index >= 0) return index;
    throw SpecError(place, "unknown variable " + in_quotes(name),
                    "Declare it under \"vars\"; letter case matters. In a line, write a literal "
                    "word in single quotes: \"'ASK' x\".");
  };
}

Expression read_amount(const Spec& spec, const Node& node) {
  if (text_of(node).find("..") != std::string::npos) {
    fail_at(node, subject(node) + " must be one value, not a range",
            "Give the range to a variable under \"vars\", and name that here.");
  }
  return *read_range(spec, node).least;
}

Expression read_condition(const Spec& spec, const Node& node) {
  Expression condition = parse_expression(text_of(node), node.place, names_in(spec));
  if (!condition.is_condition()) {
    fail_at(node, in_quotes(node.text) + " is not a condition", "Compare two values: a + b <= n.");
  }
  return condition;
}

Range read_range(const Spec& spec, const Node& node) {
  return parse_range(text_of(node), node.place, names_in(spec));
}

}  // namespace gavel::spec
