#include "generators/spec/make/point_sets.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/polygons.hpp"

namespace gavel::spec {
namespace {

std::vector<Point> points_on_a_line(gen::Random& random, const Point& box, std::size_t count) {
  constexpr std::array<Point, 6> kSteps = {{{1, 0}, {0, 1}, {1, 1}, {1, 1}, {2, 1}, {2, 3}}};
  const Point step = random.pick(kSteps);
  const Int last = std::min(step.x > 0 ? box.x / step.x : kEndless,  //
                            step.y > 0 ? box.y / step.y : kEndless);
  const Point room = box - step * last;
  const Point start = {draw_uniform(random, {0, room.x}), draw_uniform(random, {0, room.y})};
  const bool falls = random.chance(1, 2);
  std::vector<Point> points =
      distinct_points(random, {last, 0}, static_cast<std::size_t>(std::min<Int>(count, last + 1)));
  for (Point& point : points) {
    point = start + step * point.x;
    if (falls) point.y = box.y - point.y;
  }
  return points;
}

/// Rows and columns at equal distances, where very many distances and angles are equal.
std::vector<Point> lattice_points(const Point& box, std::size_t count) {
  Int side = 1;
  while (side * side < Int{count}) ++side;
  const Int step = std::max<Int>(1, std::min(box.x, box.y) / std::max<Int>(1, side - 1));
  std::vector<Point> points;
  for (Int index = 0; index < Int{count}; ++index) {
    const Point point = Point{index % side, index / side} * step;
    if (point.x <= box.x && point.y <= box.y) points.push_back(point);
  }
  return points;
}

/// Crowds in the four corners of the box.
std::vector<Point> clustered_points(gen::Random& random, const Point& box, std::size_t count) {
  Int side = 1;
  while (side * side < 2 * Int{count}) ++side;
  if (2 * side >= std::min(box.x, box.y)) return {};
  std::vector<Point> points = distinct_points(random, {side, side}, count);
  for (Point& point : points) {
    if (random.chance(1, 2)) point.x = box.x - point.x;
    if (random.chance(1, 2)) point.y = box.y - point.y;
  }
  return points;
}

/// Up to `count` different points.
std::vector<Point> points_of_shape(gen::Random& random, const std::string& shape, const Point& box,
                                   std::size_t count) {
  if (shape == "collinear") return points_on_a_line(random, box, count);
  if (shape == "lattice") return lattice_points(box, count);
  if (shape == "clusters") return clustered_points(random, box, count);
  const Figures outline{.convex = true, .no_collinear = shape != "border"};
  const auto vertices = static_cast<std::size_t>(most_vertices(outline, box, count));
  if (vertices < 3) return {};
  const std::string name = shape == "border" ? "collinear" : shape == "convex" ? "random" : shape;
  return make_polygon(random, outline, name, box, vertices);
}

}  // namespace

std::vector<std::string> point_set_shapes() {
  return {"convex", "round", "thin", "border", "collinear", "lattice", "clusters"};
}

std::vector<Point> make_point_set(gen::Random& random, const std::string& shape, const Point& box,
                                  std::size_t count, bool distinct) {
  if (distinct && (box.x + 1) * (box.y + 1) < Int{count}) return {};
  std::vector<Point> points = points_of_shape(random, shape, box, count);
  const std::size_t shaped = points.size();
  if (distinct && shaped < count) {
    const std::set<Point> used(points.begin(), points.end());
    for (const Point& point : distinct_points(random, box, count)) {
      if (points.size() < count && !used.contains(point)) points.push_back(point);
    }
  }
  while (shaped > 0 && points.size() < count) points.push_back(points[random.below(shaped)]);
  random.shuffle(points);
  return points;
}

}  // namespace gavel::spec
