#include "generators/spec/make/related_values.hpp"

#include <map>

#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {
namespace {

bool is_plain_number(const Variable& variable) {
  return !variable.is_size && variable.declared && variable.words.empty() && !variable.is_text();
}

/// The values of one test case, by variable.
struct CaseValues {
  std::map<int, std::vector<Value*>> numbers;
  std::map<int, std::vector<std::string*>> texts;
  std::map<int, std::vector<std::vector<Value>*>> arrays;
};

CaseValues values_of_case(const Spec& spec, Block& block) {
  CaseValues found;
  for_each_field(block, [&](const Field& field, std::vector<Value>& values) {
    const Variable& variable = spec.variables[field.variable];
    if (field.size && values.size() > 1) found.arrays[field.variable].push_back(&values);
    for (Value& value : values) {
      if (is_plain_number(variable)) found.numbers[field.variable].push_back(&value);
      if (!value.text.empty()) found.texts[field.variable].push_back(&value.text);
    }
  });
  return found;
}

/// A position among `count`, often one at an end, where loops go wrong and searches end late.
std::size_t position_among(gen::Random& random, std::size_t count) {
  const std::uint64_t roll = random.below(6);
  if (roll > 2 || count < 2) return random.below(count);
  return roll == 0 ? 0 : count - roll;
}

/// What is the same in all test cases of the input.
struct RelationChoice {
  std::string name;
  std::uint64_t seed = 0;  ///< Picks the variables.
};

Int combined(const std::string& relation, const std::vector<Int>& sources, gen::Random& random) {
  const std::size_t first = position_among(random, sources.size());
  const std::size_t second = position_among(random, sources.size());
  const Interval factors = {-power_of_ten(18), power_of_ten(18)};
  if (relation == "sum") return sources[first] + sources[second];
  if (relation == "difference") return magnitude(sources[first] - sources[second]);
  if (relation == "product")
    return factors.nearest(sources[first]) * factors.nearest(sources[second]);
  if (relation != "total") return sources[first];
  // The total of all, of a stretch, or of some.
  constexpr std::size_t kLongest = 1'000'000;
  const std::uint64_t kind = random.below(3);
  const std::size_t begin = kind == 1 ? std::min(first, second) : 0;
  const std::size_t end = kind == 1 ? std::max(first, second) + 1 : sources.size();
  Int total = 0;
  for (std::size_t index = begin; index < std::min(end, begin + kLongest); ++index) {
    if (kind != 2 || random.chance(1, 2)) total += factors.nearest(sources[index]);
  }
  return total;
}

void relate_numbers(const Spec& spec, CaseValues& values, const RelationChoice& choice,
                    gen::Random& random) {
  if (values.numbers.empty()) return;
  gen::Random fixed(choice.seed);
  std::vector<int> variables;
  for (const auto& entry : values.numbers) variables.push_back(entry.first);
  fixed.shuffle(variables);
  // Most often the target is a value that stands alone, and the sources are a list.
  if (fixed.chance(2, 3)) {
    std::ranges::stable_sort(variables, {},
                             [&](int index) { return values.numbers[index].size(); });
  }
  const int target = variables.front();
  const bool from_all = values.numbers[variables.back()].size() == 1;
  std::vector<Int> sources;
  for (const int index : variables) {
    if (from_all ? index == target : index != variables.back()) continue;
    for (const Value* value : values.numbers[index]) {
      const Number number{value->units, spec.variables[index].decimals};
      sources.push_back(number.floor(spec.variables[target].decimals));
    }
  }
  if (sources.empty()) return;

  const std::vector<Value*>& targets = values.numbers[target];
  const bool near_miss = fixed.chance(1, 3);
  const bool every_value =
      targets.size() == 1 || (target != variables.back() && fixed.chance(1, 2));
  // A total takes a walk through the sources, so a long list of targets gets only some.
  Int steps_left = 20'000'000;
  for (Value* value : targets) {
    if (!every_value && random.chance(1, 2)) continue;
    if (choice.name == "total" && (steps_left -= std::ssize(sources)) < 0) break;
    value->units = combined(choice.name, sources, random);
    if (near_miss) value->units += random.chance(1, 2) ? 1 : -1;
  }
}

/// Overwrites `target` with a stretch of `source`, which starts again where it ends.
template <typename Sequence>
void copy_piece(const Sequence& source, Sequence& target, const std::string& relation,
                gen::Random& random) {
  const std::size_t spare = source.size() - std::min(source.size(), target.size());
  const std::size_t start =
      relation == "rotation" ? random.below(source.size()) : position_among(random, spare + 1);
  for (std::size_t index = 0; index < target.size(); ++index) {
    target[index] = source[(start + index) % source.size()];
  }
  if (relation == "shuffle") random.shuffle(target);
  if (relation == "mirror") std::reverse(target.begin(), target.end());
  if (relation == "edit") {
    const std::size_t place = position_among(random, target.size());
    const std::size_t other = random.below(source.size());
    const auto differs = [&](const auto& element) { return element != target[place]; };
    const auto end = source.begin() + std::min(source.size(), other + target.size());
    const auto replacement = std::find_if(source.begin() + other, end, differs);
    if (replacement != end) target[place] = *replacement;
  }
}

/// Makes one variable's sequences from another's, or from its own earlier ones.
template <typename Sequence>
void relate_sequences(const std::map<int, std::vector<Sequence*>>& sequences,
                      const RelationChoice& choice, gen::Random& random) {
  if (sequences.empty()) return;
  gen::Random fixed(choice.seed);
  std::vector<const std::vector<Sequence*>*> lists;
  for (const auto& entry : sequences) lists.push_back(&entry.second);
  fixed.shuffle(lists);
  lists.resize(std::min<std::size_t>(lists.size(), 2));
  if (fixed.chance(3, 4)) {
    std::ranges::stable_sort(lists, {}, [](const auto* list) { return list->front()->size(); });
  }
  const std::vector<Sequence*>& targets = *lists.front();
  const std::vector<Sequence*>& sources = *lists.back();
  const bool from_itself = lists.size() == 1;
  for (std::size_t index = from_itself ? 1 : 0; index < targets.size(); ++index) {
    if (targets.size() > 2 && random.chance(1, 4)) continue;
    const Sequence& source = *sources[random.below(from_itself ? index : sources.size())];
    copy_piece(source, *targets[index], choice.name, random);
  }
}

bool relates_sequences(const std::string& relation) {
  return relation == "piece" || relation == "edit" || relation == "shuffle" ||
         relation == "mirror" || relation == "rotation";
}

void relate_case(const Spec& spec, Block& block, const RelationChoice& choice,
                 gen::Random& random) {
  CaseValues values = values_of_case(spec, block);
  if (!relates_sequences(choice.name)) return relate_numbers(spec, values, choice, random);
  relate_sequences(values.texts, choice, random);
  if (values.texts.empty()) relate_sequences(values.arrays, choice, random);
}

/// How many numbers and how many sequences a test case has. A list counts as two.
void count_values(const Spec& spec, const std::vector<Item>& items, int weight, int& numbers,
                  int& sequences) {
  for (const Item& item : items) {
    if (const Repeat* repeat = item.as<Repeat>()) {
      count_values(spec, repeat->body, repeat == spec.cases() ? 1 : 2, numbers, sequences);
    } else if (const Choice* choice = item.as<Choice>()) {
      count_values(spec, choice->lines, weight, numbers, sequences);
    } else if (const Line* line = item.as<Line>()) {
      for (const Field& field : line->fields) {
        if (field.variable < 0) continue;
        const Variable& variable = spec.variables[field.variable];
        if (is_plain_number(variable)) numbers += field.size ? 2 : weight;
        if (variable.is_text() || field.size) {
          sequences += variable.is_text() && field.size ? 2 : weight;
        }
      }
    }
  }
}

}  // namespace

std::vector<std::string> relations_of(const Spec& spec) {
  int numbers = 0;
  int sequences = 0;
  count_values(spec, spec.items, 1, numbers, sequences);
  std::vector<std::string> names;
  if (numbers > 1) names = {"copy", "sum", "difference", "product", "total"};
  if (sequences > 1) names.insert(names.end(), {"piece", "edit", "shuffle", "mirror", "rotation"});
  return names;
}

std::string relate_values(const Spec& spec, int group, std::string input,
                          const std::string& relation, gen::Random& random) {
  constexpr int kTries = 3;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    Block document = read_document(spec, group, input).value();
    const RelationChoice choice{relation, random.next()};
    if (spec.cases() == nullptr) {
      relate_case(spec, document, choice, random);
    } else {
      for (Block& round : document.back().rounds) relate_case(spec, round, choice, random);
    }
    if (std::optional<std::string> related = finish(spec, group, document)) return *related;
  }
  return input;
}

}  // namespace gavel::spec
