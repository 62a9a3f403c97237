// Wrong on purpose, to show that the tests notice: it allows a stretch of no days.
#include <algorithm>
#include <iostream>

int main() {
  int days = 0;
  std::cin >> days;
  long long best = 0;
  long long best_ending_today = 0;
  for (int day = 0; day < days; ++day) {
    long long profit = 0;
    std::cin >> profit;
    best_ending_today = std::max(best_ending_today + profit, 0LL);
    best = std::max(best, best_ending_today);
  }
  std::cout << best << '\n';
}
