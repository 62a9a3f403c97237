#include "generators/spec/make/figure_columns.hpp"

#include <algorithm>
#include <array>

#include "generators/spec/make/point_sets.hpp"
#include "generators/spec/make/polygons.hpp"
#include "generators/spec/make/separate_figures.hpp"

namespace gavel::spec {
namespace {

/// The points `corner` + `step` * p, for each integer point p from (0, 0) to `box`.
struct Window {
  Point corner;
  Point box;
  Int step = 1;
};

/// The values that both ends of a figure may take along an axis, 0 for x or 1 for y.
Interval room_along(const Draft& draft, const std::vector<int>& coordinates, std::size_t axis,
                    Values values) {
  const auto bounds = [&](int variable) {
    const Interval allowed = draft.spec.allowed(variable, draft.settings.group, values);
    return draft.settings.variables[variable]
        .narrow(allowed, values, draft.spec.variables[variable].decimals)
        .within({-kMaxCoordinate, kMaxCoordinate});
  };
  const Interval first = bounds(coordinates[axis]);
  if (coordinates.size() == 2) return first;
  // The second end's bounds may follow the first, as in x2: x1+1..10^9.
  const Variable& start = draft.spec.variables[coordinates[axis]];
  values.of[coordinates[axis]] = start.meaning(first.most);
  const Int most = bounds(coordinates[axis + 2]).most;
  values.of[coordinates[axis]] = start.meaning(first.least);
  return first.within({bounds(coordinates[axis + 2]).least - 1, most});
}

Window whole_window(const Draft& draft, const std::vector<int>& coordinates) {
  const Interval x = room_along(draft, coordinates, 0, draft.values);
  const Interval y = room_along(draft, coordinates, 1, draft.values);
  return {{x.least, y.least}, {x.most - x.least, y.most - y.least}};
}

Int room_for_figures(const Figures& figures, const Point& box, Int wanted) {
  if (box.x < 0 || box.y < 0) return 0;
  if (figures.kind == Figures::Kind::Polygon) return most_vertices(figures, box, wanted);
  return std::min(wanted, most_separate_figures(figures, box));
}

/// The part of the whole window that the setting or the distribution of x asks for: small or
/// large coordinates get a box that is just wide enough to be `roomy`.
Window choose_window(ValueChooser& chooser, int x, const Window& whole,
                     const std::function<bool(const Point&)>& roomy) {
  const Distribution& distribution = chooser.distribution_of(x);
  const Aim aim = chooser.aim_of(x);
  const bool is_low = aim == Aim::Min;
  const bool is_small = aim == Aim::Free && distribution.style == Style::Small;
  const bool is_high = aim == Aim::Free && distribution.style == Style::Large;
  if (!is_low && !is_small && !is_high) return whole;

  const Int step = is_small ? distribution.step : 1;
  const Point widest = {whole.box.x / step, whole.box.y / step};
  for (Int side = is_low ? 1 : distribution.spread; side < std::max(widest.x, widest.y);
       side *= 2) {
    const Point box = {std::min(side, widest.x), std::min(side, widest.y)};
    if (!roomy(box)) continue;
    const Point last = whole.corner + whole.box - box * step;
    if (!is_small) return {is_low ? whole.corner : last, box};
    const Point around_zero = {Interval{whole.corner.x, last.x}.nearest(-box.x / 2 * step),
                               Interval{whole.corner.y, last.y}.nearest(-box.y / 2 * step)};
    return {around_zero, box, step};
  }
  return whole;
}

/// `points` has one point for every two coordinates of each round.
void add_coordinate_columns(const std::vector<int>& coordinates, const Window& window,
                            const std::vector<Point>& points, std::vector<Column>& columns) {
  const std::size_t per_round = coordinates.size() / 2;
  for (std::size_t index = 0; index < coordinates.size(); ++index) {
    Column column{coordinates[index]};
    for (std::size_t point = index / 2; point < points.size(); point += per_round) {
      const Point placed = window.corner + points[point] * window.step;
      column.units.push_back(index % 2 == 0 ? placed.x : placed.y);
    }
    columns.push_back(std::move(column));
  }
}

/// Turns segments round at random, where the bounds and conditions of their line allow it.
void turn_segments_round(Draft& draft, const Repeat& repeat, std::vector<Column>& columns) {
  const auto keeps_rules = [&](std::size_t round, std::size_t shift) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const int variable = columns[index].variable;
      const Int units = columns[(index + shift) % columns.size()].units[round];
      if (!draft.allowed(variable).contains(units)) return false;
      draft.values.of[variable] = draft.spec.variables[variable].meaning(units);
    }
    return draft.conditions_hold(repeat.body[0]);
  };
  for (std::size_t round = 0; round < columns[0].units.size(); ++round) {
    if (!keeps_rules(round, 2) || (keeps_rules(round, 0) && draft.random.chance(1, 2))) continue;
    std::swap(columns[0].units[round], columns[2].units[round]);
    std::swap(columns[1].units[round], columns[3].units[round]);
  }
}

}  // namespace

std::vector<std::string> figure_shapes(const Figures& figures) {
  return figures.kind == Figures::Kind::Polygon ? polygon_shapes(figures)
                                                : separate_figure_shapes(figures);
}

Interval possible_figure_counts(const Draft& draft, const Figures& figures, Interval counts) {
  const auto has_fixed_bounds = [&](int variable) {
    const Range* tighter = draft.spec.group_range(draft.settings.group, variable);
    const std::optional<Range>& wanted = draft.settings.variables[variable].range;
    return draft.spec.variables[variable].range.is_constant() &&
           (tighter == nullptr || tighter->is_constant()) && (!wanted || wanted->is_constant());
  };
  const std::vector<int> first_point = {figures.coordinates[0], figures.coordinates[1]};
  if (!std::ranges::all_of(first_point, has_fixed_bounds)) return counts;
  const Point box = whole_window(draft, first_point).box;
  return {counts.least, counts.nearest(room_for_figures(figures, box, counts.most))};
}

bool plan_figures(Draft& draft, ValueChooser& chooser, const Item& item, Int count,
                  std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  const Figures& figures = *repeat.figures;
  const bool is_polygon = figures.kind == Figures::Kind::Polygon;
  if (is_polygon && count < 3) return draft.unmet(item.place, "a polygon needs 3 vertices");
  if (count == 0) return true;
  const auto no_room = [&] {
    return draft.unmet(item.place, "found no room for " + to_string({count}) +
                                       (is_polygon ? " vertices" : " figures") +
                                       " within the bounds of their coordinates");
  };
  const auto is_roomy = [&](const Point& box) {
    return room_for_figures(figures, box, count) == count;
  };
  const Window whole = whole_window(draft, figures.coordinates);
  if (!is_roomy(whole.box)) return no_room();
  const Window window = choose_window(chooser, figures.coordinates[0], whole, is_roomy);

  // Further rules, such as a limit on a figure's length, may leave only one of the shapes.
  constexpr int kAttemptsWithShape = 4;
  std::string shape = draft.settings.of(figures.name).shape;
  if (shape.empty() || draft.attempt >= kAttemptsWithShape) {
    shape = draft.random.chance(1, 4) ? "random" : draft.random.pick(figure_shapes(figures));
  }
  const auto size = static_cast<std::size_t>(count);
  const std::vector<Point> points =
      is_polygon ? make_polygon(draft.random, figures, shape, window.box, size)
                 : make_separate_figures(draft.random, figures, shape, window.box, size);
  // The work counts, so that a polygon that never fits is not built for each of many attempts.
  constexpr std::size_t kWastePerPoint = 100;
  if (points.empty()) {
    draft.can_waste(kWastePerPoint * size);
    return no_room();
  }
  add_coordinate_columns(figures.coordinates, window, points, columns);
  if (is_polygon) {
    draft.polygon = points;
    for (Point& vertex : draft.polygon) vertex = window.corner + vertex * window.step;
  }
  if (figures.kind == Figures::Kind::Segments) turn_segments_round(draft, repeat, columns);
  return true;
}

void plan_points(Draft& draft, ValueChooser& chooser, const Repeat& repeat, Int count,
                 std::vector<Column>& columns) {
  // A shape takes no notice of conditions, so it gives way to them.
  constexpr int kAttemptsWithShape = 2;
  const std::string& shape = draft.settings.of("points").shape;
  if (repeat.point.empty() || shape.empty() || draft.attempt >= kAttemptsWithShape) return;
  const Window whole = whole_window(draft, repeat.point);
  if (whole.box.x < 0 || whole.box.y < 0) return;
  const Window window = choose_window(chooser, repeat.point[0], whole, [&](const Point& box) {
    return std::min(box.x, box.y) >= count && box.x * box.y >= count * count * count / 8;
  });
  const std::vector<Point> points = make_point_set(
      draft.random, shape, window.box, static_cast<std::size_t>(count), !repeat.distinct.empty());
  if (!points.empty()) add_coordinate_columns(repeat.point, window, points, columns);
}

}  // namespace gavel::spec
