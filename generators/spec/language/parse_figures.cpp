#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

/// The first `count` variables of the line: x, y, x, y.
std::vector<int> read_coordinates(const Spec& spec, const Node& line, Repeat& repeat,
                                  std::size_t count) {
  std::vector<int> coordinates;
  for (const Field* field : single_values_in(repeat)) {
    if (coordinates.size() < count &&
        spec.variables[field->variable].kind <= Variable::Kind::Real) {
      coordinates.push_back(field->variable);
    }
  }
  if (std::set(coordinates.begin(), coordinates.end()).size() < count) {
    fail_at(line, "this line needs " + std::to_string(count) + " different variables of numbers",
            count == 2 ? "Write line: x y." : "Write line: x1 y1 x2 y2.");
  }
  for (std::size_t index = 2; index < count; ++index) {
    const Variable& first = spec.variables[coordinates[index - 2]];
    const Variable& second = spec.variables[coordinates[index]];
    if (first.decimals == second.decimals) continue;
    fail_at(line, first.name + " and " + second.name + " differ in their decimals",
            "Give both the same.");
  }
  return coordinates;
}

void read_polygon_properties(const Node& node, Figures& polygon) {
  const auto is =
      properties_of(node, {"simple", "convex", "no_collinear", "clockwise", "counterclockwise"});
  polygon.convex = is.contains("convex");
  polygon.no_collinear = is.contains("no_collinear");
  if (is.contains("clockwise") && is.contains("counterclockwise")) {
    fail_at(node, "a polygon is clockwise or counterclockwise", "Leave out both to allow either.");
  }
  if (is.contains("clockwise")) polygon.direction = -1;
  if (is.contains("counterclockwise")) polygon.direction = 1;
}

}  // namespace

Item parse_figures(Spec& spec, const Node& node, Figures::Kind kind) {
  const bool polygon = kind == Figures::Kind::Polygon;
  const bool segments = kind == Figures::Kind::Segments;
  const std::string key = polygon ? "polygon" : segments ? "segments" : "rectangles";
  allow_keys(node, {key, "line", "is", "name"});
  Repeat repeat{.count = read_amount(spec, *find_key(node, key))};
  const Node& line = need_key(node, "line", polygon ? "x y" : "x1 y1 x2 y2");
  repeat.body.push_back(parse_line(spec, line));
  Figures figures{kind, key, read_coordinates(spec, line, repeat, polygon ? 2 : 4)};
  if (const Node* name = find_key(node, "name")) figures.name = symbols_of(*name);

  if (polygon) {
    read_polygon_properties(node, figures);
  } else {
    const auto compare = [&](std::size_t axis, const std::string& sign) {
      return spec.variables[figures.coordinates[axis]].name + sign +
             spec.variables[figures.coordinates[axis + 2]].name;
    };
    const std::string rule = segments ? compare(0, " != ") + " or " + compare(1, " != ")
                                      : compare(0, " < ") + " and " + compare(1, " < ");
    spec.conditions.push_back({parse_expression(rule, line.place, names_in(spec))});
    const auto is = properties_of(node, {"disjoint", segments ? "no_crossing" : "no_overlap"});
    if (is.empty()) return {node.place, std::move(repeat)};
    figures.may_touch = !is.contains("disjoint");
  }
  repeat.figures = std::move(figures);
  return {node.place, std::move(repeat)};
}

}  // namespace gavel::spec
