// Mistake: each goat is compared with every side.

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
  bool on_fence = false;
  for (int i = 0, before = n - 1; i < n; before = i++) {
    const long long turn = side(posts[before], posts[i], goat);
    if (turn < 0) return "outside";
    if (turn == 0) on_fence = true;
  }
  return on_fence ? "fence" : "inside";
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
