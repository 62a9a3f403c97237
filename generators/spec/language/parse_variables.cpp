#include <charconv>

#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

/// "a-z0-9_": a dash between two characters spans them.
Alphabet read_alphabet(const Node& node) {
  const std::string& text = text_of(node);
  Alphabet alphabet;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char first = text[index];
    const bool span = index + 2 < text.size() && text[index + 1] == '-';
    if (span) index += 2;
    if (first < ' ' || first > text[index] || text[index] > '~') {
      fail_at(node, in_quotes(text) + " is not a set of printable ASCII characters",
              "Write characters and rising spans, as in a-zA-Z_. A dash of its own goes last.");
    }
    for (char symbol = first; symbol <= text[index]; ++symbol) alphabet.add(symbol);
  }
  if (alphabet.symbols.empty()) fail_at(node, "no characters are given", "Write them, as in a-z.");
  return alphabet;
}

Range closed_range(const Spec& spec, const Node& node) {
  Range range = read_range(spec, node);
  if (!range.least || !range.most) {
    fail_at(node, "the range " + in_quotes(range.text) + " needs both ends",
            "Give the lowest and the highest value, as in 1..10^9.");
  }
  return range;
}

void read_integer(const Spec& spec, const Node& node, Variable& variable) {
  variable.range = closed_range(spec, node);
  for (const Expression* end : variable.range.ends()) {
    if (!end->constant || end->constant->decimals == 0) continue;
    fail_at(node, "an integer's bound has decimals",
            "For a real number, write {real: " + variable.range.text + ", decimals: 0..6}.");
  }
}

void read_traits(const Node& node, Variable& variable) {
  const std::vector<std::string> names(kTraitNames.begin(), kTraitNames.end());
  const std::set<std::string> given = properties_of(node, names);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (given.contains(names[index])) variable.traits.push_back(static_cast<Trait>(index));
  }
}

void read_real(const Spec& spec, const Node& node, Variable& variable) {
  allow_keys(node, {"real", "decimals"});
  variable.kind = Variable::Kind::Real;
  variable.range = closed_range(spec, *find_key(node, "real"));
  const Node& decimals = need_key(node, "decimals", "0..6");
  const Range range = read_range(spec, decimals);
  const Interval places =
      range.is_constant() ? range.interval({}).within({0, kEndless}) : Interval{};
  if (places.empty() || places.most > kMaxDecimals) {
    fail_at(decimals, "decimals must be a constant within 0.." + std::to_string(kMaxDecimals),
            "Write how many digits may follow the point, as in 2 or 0..6.");
  }
  variable.least_decimals = static_cast<int>(places.least);
  variable.decimals = static_cast<int>(places.most);
}

void read_words(const Node& node, Variable& variable) {
  variable.kind = Variable::Kind::Word;
  for (const Node* item : one_or_many(node)) {
    const std::string& word = symbols_of(*item);
    if (std::find(variable.words.begin(), variable.words.end(), word) != variable.words.end()) {
      fail_at(*item, in_quotes(word) + " is listed twice", "Remove one.");
    }
    variable.words.push_back(word);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc() && *end == '\0') variable.meanings.push_back({number});
  }
  if (variable.words.empty()) fail_at(node, "no words are given", "List them: [L, R].");
  if (variable.meanings.size() != variable.words.size()) variable.meanings.clear();
}

void read_string(const Spec& spec, const Node& node, Variable& variable) {
  allow_keys(node, {"string", "length", "first", "last"});
  variable.kind = Variable::Kind::String;
  variable.range = closed_range(spec, need_key(node, "length", "1..100"));
  variable.alphabet = read_alphabet(*find_key(node, "string"));
  const Node* first = find_key(node, "first");
  variable.first = first != nullptr ? read_alphabet(*first) : variable.alphabet;
  const Node* last = find_key(node, "last");
  if (last == nullptr) return;
  variable.last = read_alphabet(*last);
  if ((variable.last.members & ~variable.alphabet.members).any()) {
    fail_at(*last, "last has characters that the string lacks", "Add them under \"string\".");
  }
}

void read_brackets(const Spec& spec, const Node& node, Variable& variable) {
  allow_keys(node, {"brackets", "length"});
  variable.kind = Variable::Kind::String;
  variable.range = closed_range(spec, need_key(node, "length", "2..100"));
  variable.traits = {Trait::Even};
  const Node& pairs = *find_key(node, "brackets");
  variable.brackets = symbols_of(pairs);
  for (const char symbol : variable.brackets) variable.alphabet.add(symbol);
  if (variable.brackets.size() % 2 != 0 || variable.alphabet.symbols != variable.brackets) {
    fail_at(pairs, in_quotes(pairs.text) + " is not pairs of different symbols",
            "Write each opening bracket and then its closing one, as in \"()[]\".");
  }
  variable.first = variable.alphabet;
}

void read_digits(const Spec& spec, const Node& node, Variable& variable) {
  allow_keys(node, {"digits", "is"});
  variable.kind = Variable::Kind::Digits;
  variable.range = closed_range(spec, *find_key(node, "digits"));
  const std::set<std::string> is = properties_of(node, {"signed", "positive"});
  if (is.size() > 1) fail_at(node, "a number cannot be signed and positive", "Choose one.");
  variable.may_be_negative = is.contains("signed");
  for (char digit = '0'; digit <= '9'; ++digit) {
    variable.alphabet.add(digit);
    if (digit != '0' || !is.contains("positive")) variable.first.add(digit);
  }
}

void read_variable(const Spec& spec, const Node& node, Variable& variable) {
  if (node.kind != Node::Kind::Map) {
    read_integer(spec, node, variable);
  } else if (const Node* range = find_key(node, "integer")) {
    allow_keys(node, {"integer", "is"});
    read_integer(spec, *range, variable);
    read_traits(node, variable);
  } else if (find_key(node, "real") != nullptr) {
    read_real(spec, node, variable);
  } else if (const Node* words = find_key(node, "one_of")) {
    allow_keys(node, {"one_of"});
    read_words(*words, variable);
  } else if (find_key(node, "string") != nullptr) {
    read_string(spec, node, variable);
  } else if (find_key(node, "brackets") != nullptr) {
    read_brackets(spec, node, variable);
  } else if (find_key(node, "digits") != nullptr) {
    read_digits(spec, node, variable);
  } else {
    fail_at(node, in_quotes(node.key) + " has no type",
            "Write a range such as 1..100, or a map with integer, real, string, brackets, digits "
            "or one_of.");
  }
}

void add_variable(Spec& spec, const std::string& name, Place place) {
  const std::set<std::string> reserved = {"and", "or", "not", "require", "all_sizes", "all_values"};
  if (!is_name(name) || reserved.contains(name)) {
    throw SpecError(place, in_quotes(name) + " cannot name a variable",
                    "Use letters, digits and _, one name to an entry. Inside {...}, put a value "
                    "that holds a comma in quotes.");
  }
  if (spec.variables.size() == kMaxVariables) {
    throw SpecError(place, "there are more than " + std::to_string(kMaxVariables) + " variables",
                    "Use arrays and repeats.");
  }
  spec.variables.push_back({.name = name, .place = place});
}

}  // namespace

void parse_variables(Spec& spec, const Node& vars) {
  // Names first, since a bound may use a variable that is declared further down.
  for (const Node& entry : entries_of(vars)) add_variable(spec, entry.key, entry.key_place);
  for (const Node& entry : entries_of(vars)) {
    read_variable(spec, entry, spec.variables[spec.find_variable(entry.key)]);
  }
}

int numbered_variable(Spec& spec, const std::string& name, Place place) {
  if (spec.find_variable(name) < 0) {
    add_variable(spec, name, place);
    spec.variables.back().declared = false;
  }
  const int index = spec.find_variable(name);
  if (spec.variables[index].kind != Variable::Kind::Integer) {
    throw SpecError(place, in_quotes(name) + " must be an integer here", "Use another variable.");
  }
  return index;
}

}  // namespace gavel::spec
