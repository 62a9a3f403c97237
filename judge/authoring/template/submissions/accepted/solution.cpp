#include <algorithm>
#include <iostream>
#include <limits>

int main() {
  int days = 0;
  std::cin >> days;
  long long best = std::numeric_limits<long long>::min();
  long long best_ending_today = 0;
  for (int day = 0; day < days; ++day) {
    long long profit = 0;
    std::cin >> profit;
    best_ending_today = std::max(best_ending_today, 0LL) + profit;
    best = std::max(best, best_ending_today);
  }
  std::cout << best << '\n';
}
