// Mistake: cross products are rounded to doubles, which puts a goat very near the fence on it.

#include <cstdio>
#include <vector>

struct Point {
  double x = 0, y = 0;
};

double side(Point a, Point b, Point p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

const char* locate(const std::vector<Point>& posts, Point goat) {
  const int n = static_cast<int>(posts.size());
  const double first = side(posts[0], posts[1], goat), last = side(posts[n - 1], posts[0], goat);
  if (first < 0 || last < 0) return "outside";
  int low = 1, high = n - 1;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    (side(posts[0], posts[middle], goat) > 0 ? low : high) = middle;
  }
  const double far = side(posts[low], posts[high], goat);
  if (far < 0) return "outside";
  return first == 0 || last == 0 || far == 0 ? "fence" : "inside";
}

int main() {
  int n = 0, q = 0;
  std::scanf("%d %d", &n, &q);
  std::vector<Point> posts(n);
  for (Point& post : posts) std::scanf("%lf %lf", &post.x, &post.y);
  while (q-- > 0) {
    Point goat;
    std::scanf("%lf %lf", &goat.x, &goat.y);
    std::puts(locate(posts, goat));
  }
}
