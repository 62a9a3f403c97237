#include "generators/spec/make/convex_polygons.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/polygons.hpp"

namespace gavel::spec {
namespace {

/// The corners of the convex polygon with these sides, which add up to zero. Parallel sides merge.
/// The least x and the least y are 0.
std::vector<Point> corners_from_sides(std::vector<Point> sides) {
  std::erase(sides, Point{});
  std::sort(sides.begin(), sides.end(), has_lower_angle);
  std::vector<Point> corners;
  Point here;
  Point least;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    if (index == 0 || has_lower_angle(sides[index - 1], sides[index])) corners.push_back(here);
    here = here + sides[index];
    least = {std::min(least.x, here.x), std::min(least.y, here.y)};
  }
  for (Point& corner : corners) corner = corner - least;
  return corners;
}

/// A random `count` of the corners in their order, which are again in convex position.
std::vector<Point> some_corners(gen::Random& random, const std::vector<Point>& corners,
                                std::size_t count) {
  std::vector<Point> kept;
  if (corners.size() < count) return kept;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    if (random.chance(count - kept.size(), corners.size() - index)) kept.push_back(corners[index]);
  }
  return kept;
}

/// `count` steps that lead from 0 up to `length` and back, as in Valtr's method.
std::vector<Int> steps_there_and_back(gen::Random& random, Int length, std::size_t count) {
  std::vector<Int> stops(count - 2);
  for (Int& stop : stops) stop = draw_uniform(random, {0, length});
  std::sort(stops.begin(), stops.end());
  std::vector<Int> steps;
  Int there = 0;
  Int back = 0;
  for (const Int stop : stops) {
    steps.push_back(random.chance(1, 2) ? stop - std::exchange(there, stop)
                                        : std::exchange(back, stop) - stop);
  }
  steps.push_back(length - there);
  steps.push_back(back - length);
  random.shuffle(steps);
  return steps;
}

/// Half of the sides of a symmetric polygon with up to `count` corners, or one more: the shortest
/// steps of different directions, measured against the box. The first two run along the axes.
std::vector<Point> shortest_sides(const Point& box, Int count) {
  if (box.x < 1 || box.y < 1) return {};
  std::vector<Point> sides = {{1, 0}, {0, 1}};
  Point room = box - Point{1, 1};
  // Of steps with one length, those near the diagonal come first, so that both axes fill evenly.
  using Step = std::tuple<Int, Int, std::int64_t, std::int64_t>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
  const auto offer = [&](std::int64_t x, std::int64_t y) {
    if (x > room.x || y > room.y) return;
    steps.emplace(x * box.y + y * box.x, magnitude(x * box.y - y * box.x), x, y);
  };
  for (offer(1, 1); !steps.empty() && 2 * std::ssize(sides) < count;) {
    const auto [length, slant, x, y] = steps.top();
    steps.pop();
    offer(x, y + 1);
    if (y == 1) offer(x + 1, 1);
    if (std::gcd(x, y) != 1) continue;
    for (const int sign : {1, -1}) {
      if (x > room.x || y > room.y || 2 * std::ssize(sides) >= count) break;
      sides.push_back({sign * x, y});
      room = room - Point{x, y};
    }
  }
  return sides;
}

Int floor_root(Int square) {
  Int root = square;
  if (square > 3) {
    int bits = 0;
    while (square >> bits != 0) ++bits;
    root = Int{1} << ((bits + 1) / 2);
  }
  while (root > 0 && root > square / root) root = (root + square / root) / 2;
  return root;
}

/// Andrew's monotone chain, without points on the sides.
std::vector<Point> convex_hull(std::vector<Point> points) {
  std::sort(points.begin(), points.end());
  std::vector<Point> hull;
  for (int chain = 0; chain < 2; ++chain) {
    const std::size_t start = hull.size();
    for (const Point& point : points) {
      while (hull.size() >= start + 2 && turn(hull[hull.size() - 2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

}  // namespace

bool has_lower_angle(const Point& one, const Point& other) {
  const auto points_down = [](const Point& step) {
    return step.y < 0 || (step.y == 0 && step.x < 0);
  };
  if (points_down(one) != points_down(other)) return points_down(other);
  return turn({}, one, other) > 0;
}

Int most_corners(const Point& box, Int wanted) {
  // A box has room for about 3.5 * (x * y)^(1/3) corners, unless it is very narrow.
  const bool is_roomy = wanted <= std::min({box.x, box.y, power_of_ten(9)}) &&
                        wanted * wanted * wanted / 8 <= box.x * box.y;
  return is_roomy ? wanted : std::min<Int>(wanted, 2 * std::ssize(shortest_sides(box, wanted)));
}

std::vector<Point> random_convex_polygon(gen::Random& random, const Point& box, std::size_t count) {
  // Sides that happen to be parallel merge, so later tries draw some to spare.
  for (const std::size_t drawn : {count, count + count / 16 + 1, 2 * count}) {
    const std::vector<Int> across = steps_there_and_back(random, box.x, drawn);
    const std::vector<Int> up = steps_there_and_back(random, box.y, drawn);
    std::vector<Point> sides(drawn);
    for (std::size_t index = 0; index < drawn; ++index) sides[index] = {across[index], up[index]};
    const std::vector<Point> corners = corners_from_sides(std::move(sides));
    if (corners.size() >= count) return some_corners(random, corners, count);
  }
  return {};
}

std::vector<Point> round_polygon(gen::Random& random, const Point& box, std::size_t count) {
  const Point radii = {box.x / 2, box.y / 2};
  const Int radius = std::max<Int>({radii.x, radii.y, 1});
  const Int per_octant = Int{count} / 6 + 1;
  std::vector<Point> points;
  for (Int step = 0; step < per_octant; ++step) {
    // 70/99 is just below the sine of 45 degrees.
    const Int near = radius * 70 / 99 * step / per_octant;
    const Int far = floor_root(radius * radius - near * near);
    for (const Point& unscaled : {Point{near, far}, Point{far, near}}) {
      const Int x = unscaled.x * radii.x / radius;
      const Int y = unscaled.y * radii.y / radius;
      for (const Point& offset : {Point{x, y}, Point{-x, y}, Point{x, -y}, Point{-x, -y}}) {
        points.push_back(radii + offset);
      }
    }
  }
  return some_corners(random, convex_hull(std::move(points)), count);
}

std::vector<Point> symmetric_polygon(gen::Random& random, const Point& box, std::size_t count) {
  std::vector<Point> sides = shortest_sides(box, count);
  Point extent;
  for (const Point& side : sides) extent = extent + Point{magnitude(side.x), side.y};
  if (extent.x == 0 || extent.y == 0) return {};
  for (Point& side : sides) side = {side.x * (box.x / extent.x), side.y * (box.y / extent.y)};
  sides[0].x += box.x % extent.x;
  sides[1].y += box.y % extent.y;
  for (std::size_t index = sides.size(); index-- > 0;) sides.push_back(sides[index] * -1);
  return some_corners(random, corners_from_sides(std::move(sides)), count);
}

std::vector<Point> arc_polygon(gen::Random& random, const Point& box, std::size_t count) {
  // The corners start at the bottom, so the first half of them rises along the right.
  std::vector<Point> corners = symmetric_polygon(random, box, 2 * count - 2);
  if (!corners.empty()) corners.resize(count);
  return corners;
}

std::vector<Point> thin_polygon(gen::Random& random, const Point& box, std::size_t count) {
  for (Int height = count; height <= box.y / 2; height *= 2) {
    const Point flat = {std::min(box.x, box.y - height), height};
    if (most_corners(flat, count) < Int{count}) continue;
    std::vector<Point> corners = symmetric_polygon(random, flat, count);
    for (Point& corner : corners) corner.y += corner.x;
    return corners;
  }
  return {};
}

std::vector<Point> collinear_polygon(gen::Random& random, const Point& box, std::size_t count) {
  if (box.x < 1 || box.y < 1) return {};
  struct Side {
    Point step;
    Int length = 0;
  };
  const Int leg = std::min(box.x, box.y);
  std::vector<Side> sides = {{{1, 0}, box.x}, {{0, 1}, box.y}, {{-1, 0}, box.x}, {{0, -1}, box.y}};
  if (count == 3 || (Int{count} <= 3 * leg && random.chance(1, 2))) {
    sides = {{{1, 0}, leg}, {{-1, 1}, leg}, {{0, -1}, leg}};
  }
  Int places = 0;
  for (const Side& side : sides) places += side.length - 1;
  const std::size_t extra = count - sides.size();
  if (places < Int{extra}) return {};

  // The places between the corners are numbered along the way round.
  std::vector<Point> chosen = distinct_points(random, {places - 1, 0}, extra);
  std::sort(chosen.begin(), chosen.end());
  std::vector<Point> vertices;
  auto place = chosen.begin();
  Point corner;
  Int passed = 0;
  for (const Side& side : sides) {
    vertices.push_back(corner);
    for (; place != chosen.end() && place->x - passed < side.length - 1; ++place) {
      vertices.push_back(corner + side.step * (place->x - passed + 1));
    }
    passed += side.length - 1;
    corner = corner + side.step * side.length;
  }
  return vertices;
}

}  // namespace gavel::spec
