#include "generators/spec/check/geometry.hpp"

#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace gavel::spec {
namespace {

/// The indices of two figures that break a rule together, the lower one first.
using Clash = std::optional<std::pair<std::size_t, std::size_t>>;

Clash clash_of(std::size_t one, std::size_t other) {
  return std::pair(std::min(one, other), std::max(one, other));
}

std::string counted_from_one(std::size_t index) { return std::to_string(index + 1); }

/// A segment with its ends in the order of points.
struct Segment {
  Point left;
  Point right;

  Segment(const Point& one, const Point& other)
      : left(std::min(one, other)), right(std::max(one, other)) {}

  int side_of(const Point& point) const { return turn(left, right, point); }
  bool has_inside(const Point& point) const {
    return left < point && point < right && side_of(point) == 0;
  }
};

/// Whether two segments share a point that is not an end of both.
bool segments_cross(const Segment& one, const Segment& other) {
  if (one.left == other.left && one.right == other.right) return true;
  if (one.has_inside(other.left) || one.has_inside(other.right)) return true;
  if (other.has_inside(one.left) || other.has_inside(one.right)) return true;
  return one.side_of(other.left) * one.side_of(other.right) < 0 &&
         other.side_of(one.left) * other.side_of(one.right) < 0;
}

/// For two segments that the sweep line meets, and that have not crossed to the left of it.
bool lies_below(const Segment& one, const Segment& other) {
  if (one.left == other.left) return one.side_of(other.right) > 0;
  return one.left < other.left ? one.side_of(other.left) > 0 : other.side_of(one.left) < 0;
}

/// The sweep of Shamos and Hoey: the leftmost crossing is between segments that have been
/// neighbours on the sweep line.
Clash find_crossing(const std::vector<Segment>& segments) {
  // At one point, segments end before others start.
  std::vector<std::tuple<Point, bool, std::size_t>> events;
  events.reserve(2 * segments.size());
  for (std::size_t index = 0; index < segments.size(); ++index) {
    events.emplace_back(segments[index].left, true, index);
    events.emplace_back(segments[index].right, false, index);
  }
  std::sort(events.begin(), events.end());

  const auto below = [&](std::size_t one, std::size_t other) {
    return lies_below(segments[one], segments[other]);
  };
  using SweepLine = std::set<std::size_t, decltype(below)>;
  SweepLine line(below);
  std::vector<SweepLine::iterator> places(segments.size());
  const auto crosses_the_one_below = [&](SweepLine::iterator upper) -> Clash {
    if (upper == line.begin() || upper == line.end()) return std::nullopt;
    const std::size_t lower = *std::prev(upper);
    if (!segments_cross(segments[lower], segments[*upper])) return std::nullopt;
    return clash_of(lower, *upper);
  };
  for (const auto& [point, starts, index] : events) {
    if (!starts) {
      if (const Clash clash = crosses_the_one_below(line.erase(places[index]))) return clash;
      continue;
    }
    const auto [place, is_new] = line.insert(index);
    // Neither is below the other: it starts on that segment, or runs along it.
    if (!is_new) return clash_of(*place, index);
    places[index] = place;
    if (const Clash clash = crosses_the_one_below(place)) return clash;
    if (const Clash clash = crosses_the_one_below(std::next(place))) return clash;
  }
  return std::nullopt;
}

Clash find_equal_points(const std::vector<Point>& points) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t one, std::size_t other) { return points[one] < points[other]; });
  for (std::size_t rank = 1; rank < order.size(); ++rank) {
    if (points[order[rank - 1]] == points[order[rank]]) {
      return clash_of(order[rank - 1], order[rank]);
    }
  }
  return std::nullopt;
}

std::optional<BrokenFigure> check_polygon(const Figures& polygon,
                                          const std::vector<Point>& vertices) {
  const std::size_t count = vertices.size();
  if (count < 3) return BrokenFigure{"a polygon needs at least 3 vertices"};
  if (const Clash same = find_equal_points(vertices)) {
    return BrokenFigure{"this vertex is the same as vertex " + counted_from_one(same->first),
                        same->second};
  }
  std::vector<Segment> sides;
  sides.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    sides.emplace_back(vertices[index], vertices[(index + 1) % count]);
  }
  if (const Clash clash = find_crossing(sides)) {
    return BrokenFigure{
        "the polygon is not simple: the side from this vertex meets that from vertex " +
            counted_from_one(clash->first),
        clash->second};
  }

  const auto turn_at = [&](std::size_t index) {
    return turn(vertices[(index + count - 1) % count], vertices[index],
                vertices[(index + 1) % count]);
  };
  // The leftmost vertex is convex, so it turns as the whole polygon does.
  const int direction =
      turn_at(std::min_element(vertices.begin(), vertices.end()) - vertices.begin());
  for (std::size_t index = 0; index < count; ++index) {
    const int here = turn_at(index);
    if (polygon.no_collinear && here == 0) {
      return BrokenFigure{"this vertex is on a line with its two neighbours", index};
    }
    if (polygon.convex && here == -direction) {
      return BrokenFigure{"the polygon is not convex at this vertex", index};
    }
  }
  if (direction != -polygon.direction) return std::nullopt;
  return BrokenFigure{direction > 0 ? "the vertices are not in clockwise order"
                                    : "the vertices are not in counterclockwise order"};
}

Clash find_meeting_segments(const std::vector<Point>& ends, bool may_touch) {
  if (const Clash same = may_touch ? std::nullopt : find_equal_points(ends)) {
    return clash_of(same->first / 2, same->second / 2);
  }
  std::vector<Segment> segments;
  for (std::size_t index = 0; index < ends.size(); index += 2) {
    segments.emplace_back(ends[index], ends[index + 1]);
  }
  return find_crossing(segments);
}

Clash find_meeting_rectangles(const std::vector<Point>& corners, bool may_touch) {
  // Rectangles that touch overlap once each is one unit wider and higher.
  const Int growth = may_touch ? 0 : 1;
  std::vector<std::tuple<Int, bool, std::size_t>> events;
  for (std::size_t index = 0; index < corners.size() / 2; ++index) {
    events.emplace_back(corners[2 * index].x, true, index);
    events.emplace_back(corners[2 * index + 1].x + growth, false, index);
  }
  std::sort(events.begin(), events.end());
  const auto top_of = [&](std::size_t index) { return corners[2 * index + 1].y + growth; };
  std::map<Int, std::size_t> by_bottom;
  for (const auto& [x, starts, index] : events) {
    const Int bottom = corners[2 * index].y;
    if (!starts) {
      by_bottom.erase(bottom);
      continue;
    }
    const auto above = by_bottom.lower_bound(top_of(index));
    if (above != by_bottom.begin() && top_of(std::prev(above)->second) > bottom) {
      return clash_of(std::prev(above)->second, index);
    }
    by_bottom.emplace(bottom, index);
  }
  return std::nullopt;
}

}  // namespace

std::optional<BrokenFigure> check_figures(const Figures& figures,
                                          const std::vector<Point>& points) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (std::max(magnitude(points[index].x), magnitude(points[index].y)) > kMaxCoordinate) {
      return BrokenFigure{"a coordinate, read without its decimal point, is beyond 10^18",
                          index / figures.points_per_round()};
    }
  }
  if (figures.kind == Figures::Kind::Polygon) return check_polygon(figures, points);
  const bool segments = figures.kind == Figures::Kind::Segments;
  const Clash clash = segments ? find_meeting_segments(points, figures.may_touch)
                               : find_meeting_rectangles(points, figures.may_touch);
  if (!clash) return std::nullopt;
  const std::string noun = segments ? "segment" : "rectangle";
  const std::string verb = !figures.may_touch ? " meets " : segments ? " crosses " : " overlaps ";
  return BrokenFigure{"this " + noun + verb + noun + " " + counted_from_one(clash->first),
                      clash->second};
}

}  // namespace gavel::spec
