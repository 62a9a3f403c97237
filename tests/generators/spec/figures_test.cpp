#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "generators/spec/check/geometry.hpp"
#include "generators/spec/generate.hpp"
#include "generators/spec/make/polygons.hpp"
#include "generators/spec/make/separate_figures.hpp"
#include "generators/spec/validate.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

using FigureKind = Figures::Kind;

bool lies_on(const Point& point, const Point& from, const Point& to) {
  return turn(from, to, point) == 0 && std::min(from, to) <= point && point <= std::max(from, to);
}

/// Compares two segments directly, as a twin of the sweep.
bool segments_clash(const Point& a, const Point& b, const Point& c, const Point& d,
                    bool may_share_an_end) {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
  if (std::minmax(a, b) == std::minmax(c, d)) return true;
  const auto touches = [&](const Point& end, const Point& from, const Point& to) {
    return lies_on(end, from, to) && !(may_share_an_end && (end == from || end == to));
  };
  return touches(a, c, d) || touches(b, c, d) || touches(c, a, b) || touches(d, a, b);
}

bool any_two_clash(const Figures& figures, const std::vector<Point>& points) {
  const bool polygon = figures.kind == FigureKind::Polygon;
  const std::size_t step = polygon ? 1 : 2;
  for (std::size_t one = 0; one < points.size(); one += step) {
    for (std::size_t other = 0; other < one; other += step) {
      const Point& a = points[one];
      const Point& b = points[(one + 1) % points.size()];
      const Point& c = points[other];
      const Point& d = points[other + 1];
      if (figures.kind == FigureKind::Rectangles) {
        const Int overlap = std::min(std::min(b.x, d.x) - std::max(a.x, c.x),
                                     std::min(b.y, d.y) - std::max(a.y, c.y));
        if (overlap >= (figures.may_touch ? 1 : 0)) return true;
      } else if ((polygon && a == c) || segments_clash(a, b, c, d, polygon || figures.may_touch)) {
        return true;
      }
    }
  }
  return false;
}

std::vector<Figures> separate_kinds() {
  std::vector<Figures> kinds;
  for (const FigureKind kind : {FigureKind::Segments, FigureKind::Rectangles}) {
    for (const bool may_touch : {false, true}) {
      kinds.push_back({.kind = kind, .coordinates = {0, 1, 2, 3}, .may_touch = may_touch});
    }
  }
  return kinds;
}

TEST(Figures, TheSweepAgreesWithComparingAllPairs) {
  std::vector<Figures> kinds = separate_kinds();
  kinds.push_back({.coordinates = {0, 1}});
  gen::Random random(1);
  for (const Figures& figures : kinds) {
    std::set<bool> outcomes;
    for (int trial = 0; trial < 2000; ++trial) {
      std::vector<Point> points;
      for (auto left = random.between(2, 4); left > 0; --left) {
        std::vector<Point> two = distinct_points(random, {5, 5}, 2);
        if (figures.kind == FigureKind::Rectangles) {
          two[1] = two[0] + Point{1 + two[1].x / 3, 1 + two[1].y / 3};
        }
        points.insert(points.end(), two.begin(), two.end());
      }
      const bool clash = any_two_clash(figures, points);
      ASSERT_EQ(check_figures(figures, points).has_value(), clash) << trial;
      outcomes.insert(clash);
    }
    EXPECT_EQ(outcomes.size(), 2);
  }
}

std::vector<Point> boxes_to_try() {
  return {{1, 1}, {2, 2}, {3, 3}, {1, 9}, {30, 2}, {12, 17}, {900, 900}, {kMaxCoordinate, 40}};
}

bool all_inside(const std::vector<Point>& points, const Point& box) {
  return std::ranges::all_of(points, [&](const Point& point) {
    return Interval{0, box.x}.contains(point.x) && Interval{0, box.y}.contains(point.y);
  });
}

TEST(Figures, PolygonsOfEveryShapeFitUpToTheStatedCount) {
  gen::Random random(2);
  for (const int rules : {0, 1, 2, 3}) {
    const Figures polygon{.coordinates = {0, 1},
                          .convex = rules % 2 == 1,
                          .no_collinear = rules >= 2,
                          .direction = rules % 3 - 1};
    for (const std::string& shape : polygon_shapes(polygon)) {
      for (const Point& box : boxes_to_try()) {
        const auto most = static_cast<std::size_t>(most_vertices(polygon, box, 60));
        for (const std::size_t count : {std::size_t{3}, std::max(most - 1, std::size_t{3}), most}) {
          SCOPED_TRACE(::testing::Message() << rules << shape << count << to_string({box.x}));
          const std::vector<Point> vertices = make_polygon(random, polygon, shape, box, count);
          ASSERT_EQ(vertices.size(), count);
          EXPECT_TRUE(all_inside(vertices, box));
          EXPECT_FALSE(check_figures(polygon, vertices));
        }
      }
    }
  }
}

TEST(Figures, SegmentsAndRectanglesOfEveryShapeFitUpToTheStatedCount) {
  gen::Random random(3);
  for (const Figures& figures : separate_kinds()) {
    for (const std::string& shape : separate_figure_shapes(figures)) {
      for (const Point& box : boxes_to_try()) {
        const auto most =
            static_cast<std::size_t>(std::min<Int>(most_separate_figures(figures, box), 40));
        for (const std::size_t count : {std::size_t{1}, most}) {
          const std::vector<Point> ends = make_separate_figures(random, figures, shape, box, count);
          ASSERT_EQ(ends.size(), 2 * count) << shape;
          EXPECT_TRUE(all_inside(ends, box)) << shape;
          EXPECT_FALSE(any_two_clash(figures, ends)) << shape;
          for (std::size_t end = 0; end < ends.size(); end += 2) {
            EXPECT_TRUE(ends[end] < ends[end + 1]) << shape;
          }
        }
      }
    }
  }
}

/// The points of a generated input "n, then n lines x y".
std::vector<Point> generated_points(const std::string& item, const std::string& subject,
                                    const std::string& shape, const std::string& sizes = "200",
                                    const std::string& bounds = "-10^9..10^9") {
  const auto spec = spec_of("{vars: {n: " + sizes + ", x: " + bounds + ", y: " + bounds +
                            "}, input: [n, {" + item + ", line: x y}]}");
  std::istringstream text(generate(
      *spec, {1, "", {{subject, shape}, {"all_sizes", "max"}, {"all_values", "uniform"}}}));
  std::vector<Point> points;
  std::int64_t x = 0;
  text >> x;
  for (std::int64_t y = 0; text >> x >> y;) points.push_back({x, y});
  return points;
}

int count_turns(const std::vector<Point>& vertices, int direction) {
  int count = 0;
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    const int here = turn(vertices[index], vertices[(index + 1) % vertices.size()],
                          vertices[(index + 2) % vertices.size()]);
    count += here == direction ? 1 : 0;
  }
  return count;
}

TEST(Figures, ShapesAreWhatTheirNamesSay) {
  const auto polygon = [](const std::string& shape) {
    return generated_points("polygon: n, is: counterclockwise", "polygon", shape);
  };
  for (const char* shape : {"convex", "round", "symmetric", "arc", "thin"}) {
    EXPECT_EQ(count_turns(polygon(shape), 1), 200) << shape;
  }
  EXPECT_GE(count_turns(polygon("collinear"), 0), 196);
  EXPECT_EQ(count_turns(polygon("comb"), -1), 98);
  EXPECT_EQ(count_turns(polygon("spiral"), -1), 98);
  for (const Point& vertex : polygon("round")) {
    const Int square = vertex.x * vertex.x + vertex.y * vertex.y;
    EXPECT_TRUE(magnitude(square - power_of_ten(18)) < 2 * power_of_ten(9));
  }
  for (const Point& vertex : polygon("thin")) {
    EXPECT_TRUE(magnitude(magnitude(vertex.x) - magnitude(vertex.y)) < 10'000);
  }
}

TEST(Figures, PointsLieOnALineOrInConvexPosition) {
  const std::vector<Point> line =
      generated_points("points: n, is: distinct", "points", "collinear");
  EXPECT_EQ(count_turns(line, 0), 200);

  std::vector<Point> convex = generated_points("points: n, is: sorted", "points", "convex");
  std::sort(convex.begin() + 1, convex.end(),
            [&](const Point& one, const Point& other) { return turn(convex[0], one, other) > 0; });
  EXPECT_EQ(count_turns(convex, 1), 200);

  for (const char* shape : {"convex", "round", "thin", "border", "lattice", "clusters"}) {
    EXPECT_EQ(generated_points("points: n, is: distinct", "points", shape, "90", "0..9").size(),
              90);
  }
}

TEST(Figures, TheLargestPolygonIsTheLargestWithRoom) {
  const std::string item = "polygon: n, is: [convex, no_collinear]";
  EXPECT_EQ(generated_points(item, "polygon", "random", "3..10^5", "0..3").size(), 8);
  EXPECT_GT(generated_points(item, "polygon", "random", "3..10^5", "0..1000").size(), 345);
  EXPECT_THAT([&] { generated_points(item, "polygon", "random", "9", "0..3"); },
              ::testing::ThrowsMessage<SpecError>(::testing::HasSubstr("no room for 9 vertices")));
}

}  // namespace
}  // namespace gavel::spec
