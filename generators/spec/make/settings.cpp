#include "generators/spec/make/settings.hpp"

#include "generators/spec/generate.hpp"
#include "generators/spec/language/syntax.hpp"
#include "generators/spec/make/figure_columns.hpp"
#include "generators/spec/make/fitted_edges.hpp"
#include "generators/spec/make/graph_layouts.hpp"
#include "generators/spec/make/number_shapes.hpp"
#include "generators/spec/make/point_sets.hpp"
#include "generators/spec/make/related_values.hpp"
#include "generators/spec/make/text_shapes.hpp"

namespace gavel::spec {
namespace {

using Names = std::vector<std::string>;

Names value_shapes() {
  return {"uniform", "small", "large", "skewed", "extremes", "few", "same", "sorted", "reversed"};
}
Names text_shapes() { return {"uniform", "few", "same", "periodic", "palindrome", "fibonacci"}; }
Names tree_shapes() { return {"random", "deep", "path", "star", "caterpillar", "binary", "broom"}; }

Subject with_shapes(Subject subject, const Names& further) {
  subject.basic_shapes = subject.shapes.size();
  subject.shapes.insert(subject.shapes.end(), further.begin(), further.end());
  return subject;
}

Names number_shape_names() {
  Names names;
  for (const NumberShape& shape : number_shapes()) names.push_back(shape.name);
  return names;
}

/// The ways to mix the kinds of line of every `one_of`.
Names line_mixes(const Spec& spec) {
  Names mixes;
  for_each_item(spec.items, [&](const Item& item) {
    if (item.as<Choice>() == nullptr) return;
    if (mixes.empty()) mixes = {"even", "in_turn", "in_blocks", "in_blocks_backwards"};
    for (const Item& line : item.as<Choice>()->lines) {
      for (const char* share : {"only_", "mostly_"}) {
        const std::string mix = share + line.as<Line>()->fields[0].literal;
        if (std::ranges::count(mixes, mix) == 0) mixes.push_back(mix);
      }
    }
  });
  return mixes;
}

Subject subject_of_graph(const Spec& spec, const Repeat& repeat) {
  const Graph& graph = *repeat.graph;
  Names shapes = graph.tree ? tree_shapes() : Names{"random", "sparse", "dense", "path", "star"};
  if (graph.no_sinks) {
    shapes.insert(shapes.end(), {"cycle", "short_cycles"});
  } else if (graph.directed) {
    shapes.emplace_back("dag");
  }
  Names further = graph_layouts(graph);
  if (has_edge_conditions(spec, repeat)) further.emplace_back(kFittedShape);
  return with_shapes({graph.name, shapes, false}, further);
}

Subject subject_of_variable(const Variable& variable, int index) {
  if (!variable.brackets.empty()) {
    // The shapes of other strings are balanced afterwards.
    Names further = matching_text_shapes();
    for (const std::string& shape : text_shapes()) {
      if (shape != "uniform") further.push_back(shape);
    }
    return with_shapes({variable.name, bracket_shapes(), true, index}, further);
  }
  return variable.is_text()
             ? with_shapes({variable.name, text_shapes(), true, index}, matching_text_shapes())
             : with_shapes({variable.name, value_shapes(), true, index}, number_shape_names());
}

void add_subjects(const Spec& spec, const Item& item, std::vector<Subject>& subjects) {
  if (const Grid* grid = item.as<Grid>()) {
    if (!grid->wall.empty()) {
      subjects.push_back({grid->name,
                          {"open", "scattered", "dense", "perfect", "spiral", "snake", "stairs",
                           "rooms", "sealed"},
                          false});
    }
    for (const Grid::Count& count : grid->counts) subjects.push_back({count.symbols});
    if (grid->fill.size() > 1) subjects.push_back({grid->fill.substr(1)});
  } else if (const Repeat* repeat = item.as<Repeat>()) {
    if (repeat->graph) subjects.push_back(subject_of_graph(spec, *repeat));
    if (repeat->figures) {
      subjects.push_back({repeat->figures->name, figure_shapes(*repeat->figures), false});
    }
    const auto is_points = [](const Subject& other) {
      return other.name == "points" && other.variable < 0;
    };
    if (!repeat->point.empty() && std::ranges::none_of(subjects, is_points)) {
      subjects.push_back(with_shapes({"points", {}, false}, point_set_shapes()));
    }
  } else if (const Line* line = item.as<Line>()) {
    if (!line->fields.empty() && line->fields[0].parents) {
      subjects.push_back({"tree", tree_shapes(), false});
    }
  }
}

bool has_shape(const Subject& subject, const std::string& word) {
  return std::find(subject.shapes.begin(), subject.shapes.end(), word) != subject.shapes.end();
}

/// "max", "2..5", "sorted", or several of them: "..5 sorted", "..5 max".
Setting read_setting(const Spec& spec, const Subject& subject, std::string text) {
  Setting setting;
  const std::size_t last_word = text.rfind(' ') + 1;
  const std::string word = text.substr(last_word);
  const std::size_t rank = std::ranges::find(subject.shapes, word) - subject.shapes.begin();
  const bool names_variable =
      subject.variable >= 0 && rank >= subject.basic_shapes && spec.find_variable(word) >= 0;
  if (rank < subject.shapes.size() && !names_variable) {
    setting.shape = word;
    text.erase(text.find_last_not_of(' ', last_word - 1) + 1);
    if (last_word == 0) return setting;
  }
  const bool wildcard = subject.name == "all_sizes" || subject.name == "all_values";
  Names options = subject.has_range ? Names{"min", "max"} : Names{};
  if (subject.has_range && !wildcard) options.emplace_back("a value or a range such as ..10");
  options.insert(options.end(), subject.shapes.begin(), subject.shapes.end());
  const std::string remedy = "Use " + listed(options, " or ") + ".";
  const std::string subject_name = in_quotes(subject.name);

  const bool aims_within_range = subject.variable >= 0 && text.ends_with(" max") &&
                                 text.find("..") != std::string::npos &&
                                 spec.find_variable("max") < 0;
  if (aims_within_range) {
    setting.aim = Aim::Max;
    text.erase(text.rfind(' '));
  }
  if (subject.has_range && (text == "min" || text == "max")) {
    setting.aim = text == "min" ? Aim::Min : Aim::Max;
  } else if (!subject.has_range || wildcard || (is_name(text) && spec.find_variable(text) < 0)) {
    throw SpecError({}, subject_name + " cannot be " + in_quotes(text), remedy);
  } else {
    try {
      setting.range = parse_range(text, {}, names_in(spec));
    } catch (const SpecError& error) {
      throw SpecError({}, "in the setting of " + subject_name + ": " + error.what(), remedy);
    }
  }
  return setting;
}

/// A word's setting may name one of its words.
std::string word_as_index(const Variable& variable, const std::string& text) {
  const auto word = std::find(variable.words.begin(), variable.words.end(), text);
  if (word != variable.words.end()) return std::to_string(word - variable.words.begin());
  if (variable.words.empty() || is_name(text)) return text;
  throw SpecError({}, in_quotes(variable.name) + " cannot be " + in_quotes(text),
                  "Use " + listed(variable.words, " or ") + ".");
}

void check_range(const Spec& spec, const Settings& settings, int index) {
  const Variable& variable = spec.variables[index];
  const std::optional<Range>& wanted = settings.variables[index].range;
  if (!wanted) return;
  for (const Expression* end : wanted->ends()) {
    if (!end->uses(Operation::Primed) && !end->uses(Operation::Reaches)) continue;
    throw SpecError({}, in_quotes(end->text) + " cannot be a setting",
                    "Use numbers and variables.");
  }
  if (!wanted->is_constant()) return;
  for (const Range* range : {&variable.range, spec.group_range(settings.group, index)}) {
    if (range == nullptr) continue;
    Range fixed = *range;
    if (fixed.least && !fixed.least->constant) fixed.least.reset();
    if (fixed.most && !fixed.most->constant) fixed.most.reset();
    const Interval allowed = fixed.interval({}, variable.decimals);
    if (!allowed.within(wanted->interval({}, variable.decimals)).empty()) continue;
    throw SpecError(
        {}, variable.name + " cannot be " + wanted->text + ": input.yaml allows " + range->text,
        "Choose values in that range, or min or max.");
  }
}

/// Big enough for any comparison of sizes, and small enough to square.
constexpr Int kHeaviest = power_of_ten(18);

Int assume(const Spec& spec, const Settings& settings, int index, Int cap, Values& values) {
  const Variable& variable = spec.variables[index];
  const Setting& setting = settings.variables[index];
  const Interval allowed =
      setting.narrow(spec.allowed(index, settings.group, values), values, variable.decimals);
  const Aim aim = setting.steers() || !variable.is_size ? setting.aim : settings.all_sizes.aim;
  const bool capped = aim == Aim::Free && (variable.is_size || cap == 0);
  const Int units = allowed.nearest(aim == Aim::Min ? -kHeaviest : capped ? cap : kHeaviest);
  if (variable.kind != Variable::Kind::Word) values.of[index] = variable.meaning(units);
  return variable.is_text() ? std::clamp<Int>(units, 1, kHeaviest) : 1;
}

Int weigh_item(const Spec& spec, const Settings& settings, const Item& item, Int cap,
               Values& values) {
  const auto amount = [&](const Expression& expression) {
    return std::clamp<Int>(expression.value(values).floor(), 0, kHeaviest);
  };
  if (const Grid* grid = item.as<Grid>()) return amount(grid->rows) * amount(grid->columns);
  if (const Choice* choice = item.as<Choice>()) {
    return weigh(spec, settings, choice->lines, cap, values) / std::ssize(choice->lines);
  }
  if (const Repeat* repeat = item.as<Repeat>()) {
    if (repeat->end != Repeat::End::Count) {
      assume(spec, settings, repeat->count.sole_variable(), cap, values);
    }
    const Int rounds = amount(repeat->count);
    return rounds * weigh(spec, settings, repeat->body, cap, values);
  }
  Int weight = 0;
  for (const Field& field : item.as<Line>()->fields) {
    if (field.variable < 0) continue;
    const Int count = field.size ? amount(*field.size) : 1;
    weight += std::min(kHeaviest, count * assume(spec, settings, field.variable, cap, values));
  }
  return weight;
}

}  // namespace

const Setting& Settings::of(const std::string& name) const {
  static const Setting free;
  const auto found = others.find(name);
  return found == others.end() ? free : found->second;
}

std::vector<Subject> subjects_of(const Spec& spec) {
  std::vector<Subject> subjects;
  for (int index = 0; index < std::ssize(spec.variables); ++index) {
    subjects.push_back(subject_of_variable(spec.variables[index], index));
  }
  for_each_item(spec.items, [&](const Item& item) { add_subjects(spec, item, subjects); });
  subjects.push_back({"all_sizes"});
  subjects.push_back(with_shapes({"all_values", value_shapes()}, number_shape_names()));
  for (const auto& [name, shapes] :
       {std::pair{"one_of", line_mixes(spec)}, {"relation", relations_of(spec)}}) {
    if (!shapes.empty()) subjects.push_back(with_shapes({name, {}, false}, shapes));
  }
  return subjects;
}

Settings read_settings(const Spec& spec, const Request& request) {
  Settings settings{spec.find_group(request.group), std::vector<Setting>(spec.variables.size())};
  if (request.settings.empty()) return settings;
  const std::vector<Subject> subjects = subjects_of(spec);
  for (const auto& [name, text] : request.settings) {
    // A grid may share its name with a variable or with its symbols: then the shape decides.
    const Subject* subject = nullptr;
    Names names;
    for (const Subject& known : subjects) {
      names.push_back(known.name);
      if (known.name == name && (subject == nullptr || has_shape(known, text))) subject = &known;
    }
    if (subject == nullptr) {
      throw SpecError({}, "input.yaml has nothing named " + in_quotes(name),
                      "Its names are " + listed(names) + ".");
    }
    if (const int index = subject->variable; index >= 0) {
      settings.variables[index] =
          read_setting(spec, *subject, word_as_index(spec.variables[index], text));
      check_range(spec, settings, index);
    } else {
      settings.others[name] = read_setting(spec, *subject, text);
    }
  }
  settings.all_sizes = settings.of("all_sizes");
  settings.all_values = settings.of("all_values");
  return settings;
}

void check_request(const Spec& spec, const Request& request) { read_settings(spec, request); }

Int weigh(const Spec& spec, const Settings& settings, const std::vector<Item>& items, Int cap,
          Values& values) {
  Int weight = 0;
  for (const Item& item : items) {
    try {
      weight = std::min(kHeaviest, weight + weigh_item(spec, settings, item, cap, values));
    } catch (const SpecError&) {
      // The assumed values need not keep the conditions that guard an expression.
      ++weight;
    }
  }
  return weight;
}

}  // namespace gavel::spec
