// A binary search among the diagonals from the first post, in O(log n) for each goat.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// Positive if `point` is left of the line from `from` to `to`, and zero if it is on that line.
std::int64_t side(Point from, Point to, Point point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

std::string_view locate(const std::vector<Point>& posts, Point goat) {
  const Point hub = posts.front();
  const std::int64_t first_side = side(hub, posts[1], goat);
  const std::int64_t last_side = side(posts.back(), hub, goat);
  if (first_side < 0 || last_side < 0) return "outside";

  // The goat is in the wedge that ends at the first diagonal which it is not left of.
  const auto wedge_end = std::partition_point(
      posts.begin() + 2, posts.end() - 1, [&](Point post) { return side(hub, post, goat) > 0; });
  const std::int64_t far_side = side(*(wedge_end - 1), *wedge_end, goat);
  if (far_side < 0) return "outside";
  return first_side == 0 || last_side == 0 || far_side == 0 ? "fence" : "inside";
}

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  int post_count = 0;
  int goat_count = 0;
  std::cin >> post_count >> goat_count;
  std::vector<Point> posts(post_count);
  for (Point& post : posts) std::cin >> post.x >> post.y;
  for (int i = 0; i < goat_count; ++i) {
    Point goat;
    std::cin >> goat.x >> goat.y;
    std::cout << locate(posts, goat) << '\n';
  }
}
