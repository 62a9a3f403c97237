// A Fenwick tree: a change and a question each take O(log n).

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

/// Totals of prefixes of the days 1..n, whose entries start at zero.
class FenwickTree {
 public:
  explicit FenwickTree(int days) : totals_(days + 1) {}

  void add(int day, std::int64_t amount) {
    for (; day < std::ssize(totals_); day += lowest_bit(day)) totals_[day] += amount;
  }

  std::int64_t total_up_to(int day) const {
    std::int64_t total = 0;
    for (; day > 0; day -= lowest_bit(day)) total += totals_[day];
    return total;
  }

 private:
  static int lowest_bit(int number) { return number & -number; }

  /// totals_[i] covers the lowest_bit(i) days that end with day i.
  std::vector<std::int64_t> totals_;
};

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  int days = 0;
  int events = 0;
  std::cin >> days >> events;
  std::vector<std::int64_t> entries(days + 1);
  FenwickTree tree(days);
  for (int day = 1; day <= days; ++day) {
    std::cin >> entries[day];
    tree.add(day, entries[day]);
  }

  for (int event = 0; event < events; ++event) {
    std::string kind;
    std::cin >> kind;
    if (kind == "SET") {
      int day = 0;
      std::int64_t entry = 0;
      std::cin >> day >> entry;
      tree.add(day, entry - entries[day]);
      entries[day] = entry;
    } else {
      int first = 0;
      int last = 0;
      std::cin >> first >> last;
      std::cout << tree.total_up_to(last) - tree.total_up_to(first - 1) << '\n';
    }
  }
}
