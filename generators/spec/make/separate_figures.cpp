#include "generators/spec/make/separate_figures.hpp"

#include <algorithm>
#include <utility>

#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/polygons.hpp"

namespace gavel::spec {
namespace {

using Ends = std::pair<Point, Point>;

/// The room that the smallest figure takes, with the gap to its neighbours.
Point tile_of(const Figures& figures) {
  if (figures.may_touch) return {1, 1};
  return {2, figures.kind == Figures::Kind::Segments ? 1 : 2};
}

/// How many tiles fit across and up.
Point tiles_in(const Figures& figures, const Point& box) {
  const Int gap = figures.may_touch ? 0 : 1;
  return {(box.x + gap) / tile_of(figures).x, (box.y + gap) / tile_of(figures).y};
}

/// Cuts the box in two again and again, until each part holds one figure.
class BoxCutter {
 public:
  BoxCutter(gen::Random& random, const Figures& figures, std::string shape)
      : random_(random), figures_(figures), shape_(std::move(shape)) {}

  /// `corner` and `size` count tiles, of which the part has at least `count`.
  void cut(const Point& corner, const Point& size, Int count) {
    if (count == 1) return placed_.push_back(figure_in(corner, size));
    bool across = size.x == size.y ? random_.chance(1, 2) : size.x > size.y;
    if (shape_ == "rows" || shape_ == "columns") across = shape_ == "columns";
    if ((across ? size.x : size.y) == 1) across = !across;
    const Int length = across ? size.x : size.y;
    const Int breadth = across ? size.y : size.x;
    const Int first = draw_uniform(random_, {(length + 3) / 4, length - (length + 3) / 4});
    const Interval fitting = {std::max<Int>(1, count - (length - first) * breadth),
                              std::min(count - 1, first * breadth)};
    const Int share = fitting.nearest((count * first + length / 2) / length);
    const Point step = across ? Point{first, 0} : Point{0, first};
    cut(corner, across ? Point{first, size.y} : Point{size.x, first}, share);
    cut(corner + step, size - step, count - share);
  }

  std::vector<Ends> take() { return std::move(placed_); }

 private:
  /// Where a figure starts and ends along one axis of its part.
  Interval span_in(const Interval& part, bool may_be_flat, bool is_long) {
    if (is_long || part.least == part.most) return part;
    const Int least_length = may_be_flat ? 0 : 1;
    const Int start = draw_uniform(random_, {part.least, part.most - least_length});
    if (may_be_flat && shape_ != "random") return {start, start};
    if (shape_ == "tiny") return {start, start + 1};
    return {start, draw_uniform(random_, {start + least_length, part.most})};
  }

  Ends figure_in(const Point& corner, const Point& size) {
    const Point tile = tile_of(figures_);
    const Int gap = figures_.may_touch ? 0 : 1;
    const Interval part_x = {corner.x * tile.x, (corner.x + size.x) * tile.x - gap};
    const Interval part_y = {corner.y * tile.y, (corner.y + size.y) * tile.y - gap};
    // Parts that touch share their borders, so a segment must not run along one.
    const bool segment = figures_.kind == Figures::Kind::Segments;
    const bool may_be_flat = segment && !figures_.may_touch;
    const bool upright = may_be_flat && shape_ == "columns" && part_y.least < part_y.most;
    const Interval x = span_in(part_x, upright, shape_ == "packed" || shape_ == "rows");
    const Interval y = span_in(part_y, may_be_flat, shape_ == "packed" || shape_ == "columns");
    if (segment && random_.chance(1, 2)) return {{x.least, y.most}, {x.most, y.least}};
    return {{x.least, y.least}, {x.most, y.most}};
  }

  gen::Random& random_;
  const Figures& figures_;
  std::string shape_;
  std::vector<Ends> placed_;
};

/// Long segments whose bounding boxes all overlap. With `one_end`, they start at the same point.
std::vector<Ends> slanted_segments(gen::Random& random, const Point& box, std::size_t count,
                                   bool one_end) {
  const Int half = box.y / 2;
  if (box.x < 1 || half + 1 < Int{count}) return {};
  std::vector<Point> starts = distinct_points(random, {0, half}, count);
  std::vector<Point> ends = distinct_points(random, {0, half}, count);
  std::sort(starts.begin(), starts.end());
  std::sort(ends.begin(), ends.end());
  std::vector<Ends> segments;
  segments.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    segments.emplace_back(one_end ? Point{} : starts[index],
                          ends[index] + Point{box.x, box.y - half});
  }
  return segments;
}

std::vector<Ends> sides_of_a_polygon(gen::Random& random, const Point& box, std::size_t count) {
  if (count < 3) return {};
  const std::vector<Point> vertices = make_polygon(random, {}, "star", box, count);
  std::vector<Ends> sides;
  sides.reserve(vertices.size());
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    sides.emplace_back(vertices[index], vertices[(index + 1) % count]);
  }
  return sides;
}

}  // namespace

std::vector<std::string> separate_figure_shapes(const Figures& figures) {
  std::vector<std::string> shapes = {"random", "packed", "rows", "columns", "tiny"};
  if (figures.kind != Figures::Kind::Segments) return shapes;
  shapes.emplace_back("slanted");
  if (figures.may_touch) shapes.insert(shapes.end(), {"fan", "ring"});
  return shapes;
}

Int most_separate_figures(const Figures& figures, const Point& box) {
  const Point tiles = tiles_in(figures, box);
  return tiles.x * tiles.y;
}

std::vector<Point> make_separate_figures(gen::Random& random, const Figures& figures,
                                         const std::string& shape, const Point& box,
                                         std::size_t count) {
  std::vector<Ends> placed;
  if (shape == "ring") placed = sides_of_a_polygon(random, box, count);
  if (shape == "slanted" || shape == "fan") {
    placed = slanted_segments(random, box, count, shape == "fan");
  }
  if (placed.empty() && count > 0 && Int{count} <= most_separate_figures(figures, box)) {
    BoxCutter cutter(random, figures, shape);
    cutter.cut({}, tiles_in(figures, box), count);
    placed = cutter.take();
  }
  if (random.chance(3, 4)) random.shuffle(placed);
  std::vector<Point> points;
  for (const auto& [one, other] : placed) {
    points.push_back(std::min(one, other));
    points.push_back(std::max(one, other));
  }
  return points;
}

}  // namespace gavel::spec
