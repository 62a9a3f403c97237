#include "generators/spec/make/polygons.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "generators/spec/make/convex_polygons.hpp"
#include "generators/spec/make/draw.hpp"

namespace gavel::spec {
namespace {

using Vertices = std::vector<Point>;

Int points_in(const Point& box) { return (box.x + 1) * (box.y + 1); }

Point any_point(gen::Random& random, const Point& box) {
  return {draw_uniform(random, {0, box.x}), draw_uniform(random, {0, box.y})};
}

/// From the leftmost point to the rightmost below the line between them, and back above it.
void order_in_two_chains(Vertices& points, const Point& /*box*/) {
  std::sort(points.begin(), points.end());
  const auto side_of = [left = points.front(), right = points.back()](const Point& point) {
    return turn(left, right, point);
  };
  // The points on that line must not be in the only chain that leaves it.
  const bool has_upper =
      std::ranges::any_of(points, [&](auto& point) { return side_of(point) > 0; });
  const auto upper = std::stable_partition(points.begin() + 1, points.end(), [&](auto& point) {
    return side_of(point) < (has_upper ? 1 : 0);
  });
  std::reverse(upper, points.end());
}

void order_round_the_centre(Vertices& points, const Point& box) {
  const Point centre = {box.x / 2, box.y / 2};
  // The points of one ray keep this order. The centre itself has no angle, and comes first.
  std::sort(points.begin(), points.end());
  const auto others = std::stable_partition(points.begin(), points.end(),
                                            [&](const Point& point) { return point == centre; });
  std::stable_sort(others, points.end(), [&](const Point& one, const Point& other) {
    return has_lower_angle(one - centre, other - centre);
  });
}

/// Random points in the given order. With `no_collinear`, straight vertices are drawn again.
Vertices polygon_through_random_points(gen::Random& random, const Figures& polygon,
                                       const Point& box, std::size_t count,
                                       void (*order)(Vertices&, const Point&)) {
  constexpr int kPasses = 12;
  if (points_in(box) < Int{count}) return {};
  Vertices points = distinct_points(random, box, count);
  order(points, box);
  if (!polygon.no_collinear) return points;
  std::set<Point> used(points.begin(), points.end());
  for (int pass = 0; pass < kPasses; ++pass) {
    bool has_moved = false;
    for (std::size_t index = 0; index < count; ++index) {
      Point& here = points[index];
      if (turn(points[(index + count - 1) % count], here, points[(index + 1) % count]) != 0) {
        continue;
      }
      has_moved = true;
      const Point other = any_point(random, box);
      if (used.insert(other).second) used.erase(std::exchange(here, other));
    }
    if (!has_moved) break;
    order(points, box);
  }
  return points;
}

/// Tall teeth side by side, so that a horizontal line crosses almost every side.
Vertices comb_polygon(gen::Random& random, const Point& box, std::size_t count) {
  const Int teeth = Int{count} - 2;
  if (teeth < 2 || box.x < teeth - 1 || box.y < 2) return {};
  const Int play = (box.y - 2) / 8;
  Vertices vertices = {{box.x, 0}, {0, 0}};
  for (Int tooth = 0; tooth < teeth; ++tooth) {
    const Int offset = draw_uniform(random, {0, play});
    vertices.push_back({box.x * tooth / (teeth - 1), tooth % 2 == 0 ? box.y - offset : 1 + offset});
  }
  return vertices;
}

/// A corridor that winds outwards from the centre of the box.
Vertices spiral_polygon(const Point& box, std::size_t count) {
  constexpr std::array<Point, 4> kCorners = {{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const std::size_t bends = (count + 1) / 2;
  const Point centre = {box.x / 2, box.y / 2};
  const Point unit = {centre.x / Int{bends + 2}, centre.y / Int{bends + 2}};
  if (unit.x == 0 || unit.y == 0) return {};
  const auto at = [&](std::size_t bend, std::size_t distance) {
    const Point& corner = kCorners[bend % kCorners.size()];
    return centre + Point{corner.x * unit.x, corner.y * unit.y} * Int{bend + distance};
  };
  Vertices vertices;
  for (std::size_t bend = 0; bend < bends; ++bend) vertices.push_back(at(bend, 3));
  for (std::size_t bend = bends; vertices.size() < count;) vertices.push_back(at(--bend, 1));
  return vertices;
}

/// Empty, or against the rules, if the shape does not fit.
Vertices polygon_of_shape(gen::Random& random, const Figures& polygon, const std::string& shape,
                          const Point& box, std::size_t count) {
  if (shape == "round") return round_polygon(random, box, count);
  if (shape == "symmetric") return symmetric_polygon(random, box, count);
  if (shape == "arc") return arc_polygon(random, box, count);
  if (shape == "thin") return thin_polygon(random, box, count);
  if (shape == "collinear") return collinear_polygon(random, box, count);
  if (shape == "comb") return comb_polygon(random, box, count);
  if (shape == "spiral") return spiral_polygon(box, count);
  if (shape == "convex" || polygon.convex) return random_convex_polygon(random, box, count);
  return polygon_through_random_points(
      random, polygon, box, count, shape == "star" ? order_round_the_centre : order_in_two_chains);
}

/// Mirrors the polygon at random, gives it the direction that it must have, and starts it anywhere.
void disguise(gen::Random& random, const Figures& polygon, const Point& box, Vertices& vertices) {
  const bool mirror_x = random.chance(1, 2);
  const bool mirror_y = random.chance(1, 2);
  for (Point& vertex : vertices) {
    vertex = {mirror_x ? box.x - vertex.x : vertex.x, mirror_y ? box.y - vertex.y : vertex.y};
  }
  std::rotate(vertices.begin(), std::min_element(vertices.begin(), vertices.end()), vertices.end());
  const int direction = turn(vertices.back(), vertices[0], vertices[1]);
  if (polygon.direction == 0 ? random.chance(1, 2) : direction != polygon.direction) {
    std::reverse(vertices.begin() + 1, vertices.end());
  }
  if (random.chance(1, 4)) return;
  const auto start = static_cast<std::ptrdiff_t>(random.below(vertices.size()));
  std::rotate(vertices.begin(), vertices.begin() + start, vertices.end());
}

}  // namespace

std::vector<Point> distinct_points(gen::Random& random, const Point& box, std::size_t count) {
  Vertices points;
  if (points_in(box) <= INT64_MAX) {
    const auto last = static_cast<std::int64_t>(points_in(box) - 1);
    for (const std::int64_t code : random.distinct(count, 0, last)) {
      points.push_back({code % (box.x + 1), code / (box.x + 1)});
    }
    return points;
  }
  for (std::set<Point> used; points.size() < count;) {
    const Point point = any_point(random, box);
    if (used.insert(point).second) points.push_back(point);
  }
  return points;
}

std::vector<std::string> polygon_shapes(const Figures& polygon) {
  std::vector<std::string> shapes = {"random", "round", "symmetric", "arc", "thin"};
  if (!polygon.no_collinear) shapes.emplace_back("collinear");
  if (!polygon.convex) shapes.insert(shapes.end(), {"convex", "star", "comb", "spiral"});
  return shapes;
}

Int most_vertices(const Figures& polygon, const Point& box, Int wanted) {
  if (box.x < 1 || box.y < 1) return 0;
  if (!polygon.no_collinear) {
    return std::min(wanted, polygon.convex ? 2 * (box.x + box.y) : points_in(box));
  }
  const Int in_a_comb = polygon.convex || std::min(box.x, box.y) < 2 ? 0 : std::max(box.x, box.y);
  if (in_a_comb >= wanted) return wanted;
  // Among sparse random points, few are on a line with their neighbours.
  const Int at_random = polygon.convex ? 0 : std::min(wanted, points_in(box) / 64);
  return std::max({in_a_comb, at_random, most_corners(box, wanted)});
}

std::vector<Point> make_polygon(gen::Random& random, const Figures& polygon,
                                const std::string& shape, const Point& box, std::size_t count) {
  const std::vector<std::string> known = polygon_shapes(polygon);
  Figures either_way = polygon;
  either_way.direction = 0;
  std::vector<std::string> tries = {shape};
  for (const char* other : {"random", "star", "comb", "symmetric", "collinear"}) {
    if (other != shape && std::ranges::count(known, other) > 0) tries.emplace_back(other);
  }
  for (const std::string& tried : tries) {
    // Only a comb needs more room along one axis than along the other.
    const bool lies_on_its_side = tried == "comb" && std::min(box.x, box.y) < Int{count}
                                      ? box.y > box.x
                                      : random.chance(1, 2);
    Vertices vertices = polygon_of_shape(random, polygon, tried,
                                         lies_on_its_side ? Point{box.y, box.x} : box, count);
    for (Point& vertex : vertices) {
      if (lies_on_its_side) std::swap(vertex.x, vertex.y);
    }
    if (vertices.empty()) continue;
    // The check takes coordinates on both sides of zero, up to half of the largest box.
    Vertices centred = vertices;
    for (Point& vertex : centred) vertex = vertex - Point{box.x / 2, box.y / 2};
    if (check_figures(either_way, centred)) continue;
    disguise(random, polygon, box, vertices);
    return vertices;
  }
  return {};
}

}  // namespace gavel::spec
