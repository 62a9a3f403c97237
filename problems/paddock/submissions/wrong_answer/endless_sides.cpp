// Mistake: a goat in line with a side at the first post counts as on the fence, however far away.

#include <cstdio>
#include <vector>

struct Point {
  long long x = 0, y = 0;
};

long long side(Point a, Point b, Point p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

const char* locate(const std::vector<Point>& posts, Point goat) {
  const int n = static_cast<int>(posts.size());
  const long long first = side(posts[0], posts[1], goat), last = side(posts[n - 1], posts[0], goat);
  if (first < 0 || last < 0) return "outside";
  if (first == 0 || last == 0) return "fence";
  int low = 1, high = n - 1;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    (side(posts[0], posts[middle], goat) > 0 ? low : high) = middle;
  }
  const long long far = side(posts[low], posts[high], goat);
  if (far < 0) return "outside";
  return far == 0 ? "fence" : "inside";
}

int main() {
  int n = 0, q = 0;
  std::scanf("%d %d", &n, &q);
  std::vector<Point> posts(n);
  for (Point& post : posts) std::scanf("%lld %lld", &post.x, &post.y);
  while (q-- > 0) {
    Point goat;
    std::scanf("%lld %lld", &goat.x, &goat.y);
    std::puts(locate(posts, goat));
  }
}
