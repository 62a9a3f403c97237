#include "generators/spec/make/textbook_tests.hpp"

#include <bit>

namespace gavel::spec {
namespace {

using TextbookTests = std::vector<TextbookTest>;

SettingList each_set_to(const std::vector<std::string>& names, const std::string& setting) {
  SettingList settings;
  for (const std::string& name : names) settings.emplace_back(name, setting);
  return settings;
}

std::string up_to(Int most) { return ".." + to_string({std::max<Int>(most, 1)}) + " max"; }

/// Each shape of each graph, grid and figure. Long paths get the largest weights.
TextbookTests structure_tests(const Outline& outline) {
  TextbookTests tests;
  for (const Subject& structure : outline.structures) {
    std::vector<std::string> shapes = structure.shapes;
    const std::size_t basic = std::min(structure.basic_shapes, shapes.size());
    std::rotate(shapes.begin(), shapes.begin() + basic, shapes.end());
    for (const std::string& shape : shapes) {
      const char* values = shape == "chain" || shape == "diamonds" ? "max" : "uniform";
      tests.push_back({(is_name(structure.name) ? structure.name : "shape") + "-" + shape,
                       {{structure.name, shape}, {"all_values", values}}});
    }
  }
  return tests;
}

/// Strings on which naive matching is slowest and polynomial hashes collide. Of several strings,
/// the one with the lowest bound, or else the last, is taken for the pattern.
TextbookTests text_tests(const Outline& outline, Int cap) {
  if (outline.texts.empty()) return {};
  const Outline::Size* pattern = nullptr;
  Int longest = 0;
  for (const Outline::Size& size : outline.sizes) {
    if (!size.is_text) continue;
    if (pattern == nullptr || size.most <= pattern->most) pattern = &size;
    longest = std::max(longest, std::min(size.most, cap));
  }
  if (pattern == nullptr) return {};
  // A length may be stated as a variable of its own.
  const Range& length = outline.spec.variables[outline.spec.find_variable(pattern->name)].range;
  const int stated = length.least && length.most && length.least->text == length.most->text
                         ? length.most->sole_variable()
                         : -1;
  const auto texts = [&](const std::string& shape, const std::string& of_pattern, Int letters) {
    SettingList settings = each_set_to(outline.texts, shape);
    if (outline.texts.size() == 1) return each_set_to(outline.texts, of_pattern);
    if (stated >= 0) settings.emplace_back(outline.spec.variables[stated].name, up_to(letters));
    return merged(settings,
                  {{pattern->name, (stated < 0 ? up_to(letters) + " " : "") + of_pattern}});
  };
  const Int half = longest / 2;
  const Int power_of_two = std::bit_floor(static_cast<std::uint64_t>(longest / 16 + 1));
  TextbookTests tests = {
      {"one-letter", texts("first_letter", "first_letter", half)},
      {"odd-end", texts("first_letter", "odd_end", half)},
      {"thue-morse", texts("thue_morse", "thue_morse", std::max<Int>(power_of_two, 2048))},
      {"odd-middle", texts("first_letter", "odd_middle", half)},
      {"odd-start", texts("first_letter", "odd_start", half)},
      {"alternating", texts("alternating", "alternating", half)},
      {"two-letters", texts("two_letters", "two_letters", 8)}};
  for (const char* shape : {"first_letter", "uniform", "two_letters", "short_period", "fibonacci",
                            "last_letter", "palindrome", "runs", "odd_end", "sorted"}) {
    tests.push_back({std::string("texts-") + shape, each_set_to(outline.texts, shape)});
  }
  if (std::ranges::count(outline.relations, "piece") == 0) return tests;
  const auto related = [&](const char* relation, const SettingList& settings) {
    return TextbookTest{std::string("texts-") + relation,
                        merged(settings, {{"relation", relation}})};
  };
  tests.insert(tests.begin() + 3, {related("piece", texts("uniform", "uniform", half)),
                                   related("edit", each_set_to(outline.texts, "two_letters"))});
  tests.push_back(related("shuffle", each_set_to(outline.texts, "uniform")));
  return tests;
}

TextbookTests list_tests(const Outline& outline) {
  if (outline.lists.empty()) return {};
  TextbookTests tests;
  for (const char* shape :
       {"uniform",       "max",    "rising", "falling",     "tiny",      "extremes",
        "colliding_cpp", "few",    "high",   "consecutive", "zigzag",    "colliding_python",
        "small",         "min",    "peak",   "primes",      "pool",      "almost_same",
        "many_divisors", "powers", "skewed", "valley",      "two_primes"}) {
    tests.push_back({std::string("values-") + shape, each_set_to(outline.lists, shape)});
  }
  if (outline.lists.size() < 2) return tests;
  // Two coordinates, or two lists that pull in opposite directions.
  const auto pair = [&](const char* name, const char* first, const char* others) {
    return TextbookTest{name,
                        merged(each_set_to(outline.lists, others), {{outline.lists[0], first}})};
  };
  tests.insert(
      tests.begin() + 4,
      {pair("values-opposed", "rising", "falling"), pair("values-convex", "rising", "parabola"),
       pair("values-low-high", "low", "high"), pair("values-high-low", "high", "low")});
  return tests;
}

/// The widest, the shortest and random ranges, and each kind of line nearly alone.
TextbookTests query_tests(const Outline& outline) {
  TextbookTests tests;
  for (const std::string& mix : outline.line_mixes) {
    if (mix.starts_with("only_") || mix == "even") continue;
    tests.push_back(
        {"lines-" + std::to_string(tests.size() + 1), {{"one_of", mix}, {"all_values", "high"}}});
  }
  if (outline.indices.empty()) return tests;
  SettingList widest;
  for (const auto& [name, end] : outline.far_apart) {
    widest.emplace_back(name, end == "low" || end == "min" ? "min" : "max");
  }
  tests.insert(tests.begin(), {"indices-widest", merged(widest, {{"all_values", "max"}})});
  for (const char* shape : {"uniform", "extremes", "low", "high"}) {
    tests.push_back({std::string("indices-") + shape, each_set_to(outline.indices, shape)});
  }
  return tests;
}

/// A parameter in the middle of its range is the worst for a window or a budget.
TextbookTests parameter_tests(const Outline& outline) {
  if (outline.singles.empty() || outline.lists.empty()) return {};
  TextbookTests tests;
  for (const char* shape : {"middle", "max", "min"}) {
    tests.push_back({std::string("parameters-") + shape,
                     merged(each_set_to(outline.singles, shape), {{"all_values", "uniform"}})});
  }
  for (const std::string& relation : outline.relations) {
    if (relation != "sum" && relation != "total" && relation != "copy") continue;
    tests.push_back({"values-" + relation, {{"relation", relation}, {"all_values", "uniform"}}});
  }
  return tests;
}

}  // namespace

std::vector<TextbookTest> textbook_tests_for(const Outline& outline, Int cap) {
  // The kinds take turns, so that each has its best tests among the first. A structure matters
  // most.
  const std::vector<std::pair<TextbookTests, std::size_t>> kinds = {{structure_tests(outline), 3},
                                                                    {text_tests(outline, cap), 2},
                                                                    {query_tests(outline), 1},
                                                                    {list_tests(outline), 2},
                                                                    {parameter_tests(outline), 1}};
  TextbookTests tests;
  std::size_t longest = 0;
  for (const auto& kind : kinds) longest = std::max(longest, kind.first.size());
  for (std::size_t turn = 0; turn < longest; ++turn) {
    for (const auto& [kind, share] : kinds) {
      for (std::size_t index = turn * share; index < std::min((turn + 1) * share, kind.size());
           ++index) {
        tests.push_back({kind[index].name, merged(outline.far_apart, kind[index].settings)});
      }
    }
  }
  return tests;
}

}  // namespace gavel::spec
