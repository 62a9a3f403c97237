// Divide and conquer over where the roof falls. While the cave-in lies in one half of a range of
// cells, the other half is safe, and is joined up in a union-find structure that can undo.

#include <cstdio>
#include <vector>

constexpr int kStride = 402;  // A ring of rock surrounds the map.
constexpr int kCells = kStride * kStride;

struct Question {
  int index;
  int from;
  int to;
};

char map[kCells];
std::vector<Question> questions_at[kCells];
std::vector<bool> answers;

bool standing[kCells];
int leader[kCells];
int members[kCells];
std::vector<int> merged;

int find(int cell) {
  while (leader[cell] != cell) cell = leader[cell];
  return cell;
}

void add(int cell) {
  standing[cell] = true;
  leader[cell] = cell;
  members[cell] = 1;
  for (const int next : {cell - kStride, cell - 1, cell + 1, cell + kStride}) {
    if (!standing[next]) continue;
    int small = find(cell), large = find(next);
    if (small == large) continue;
    if (members[small] > members[large]) std::swap(small, large);
    leader[small] = large;
    members[large] += members[small];
    merged.push_back(small);
  }
}

void undo_until(std::size_t merges) {
  for (; merged.size() > merges; merged.pop_back()) {
    const int small = merged.back();
    members[leader[small]] -= members[small];
    leader[small] = small;
  }
}

/// Answers for the cave-ins at falls[begin..end), when every other tunnel cell is standing.
void solve(const std::vector<int>& falls, int begin, int end) {
  if (end - begin == 1) {
    for (const auto& [index, from, to] : questions_at[falls[begin]]) {
      answers[index] = standing[from] && standing[to] && find(from) == find(to);
    }
    return;
  }
  const int cuts[] = {begin, (begin + end) / 2, end};
  for (const int half : {0, 1}) {
    const std::size_t merges = merged.size();
    for (int safe = cuts[1 - half]; safe < cuts[2 - half]; ++safe) {
      if (map[falls[safe]] == '.') add(falls[safe]);
    }
    solve(falls, cuts[half], cuts[half + 1]);
    undo_until(merges);
    for (int safe = cuts[1 - half]; safe < cuts[2 - half]; ++safe) standing[falls[safe]] = false;
  }
}

int read_cell() {
  int row = 0, column = 0;
  std::scanf("%d %d", &row, &column);
  return row * kStride + column;
}

int main() {
  int rows = 0, count = 0;
  std::scanf("%d %*d %d", &rows, &count);
  for (int row = 1; row <= rows; ++row) std::scanf("%400s", &map[row * kStride + 1]);
  for (int index = 0; index < count; ++index) {
    const Question question = {index, read_cell(), read_cell()};
    questions_at[read_cell()].push_back(question);
  }

  std::vector<int> falls;
  for (int cell = 0; cell < kCells; ++cell) {
    if (!questions_at[cell].empty()) {
      falls.push_back(cell);
    } else if (map[cell] == '.') {
      add(cell);
    }
  }
  answers.resize(count);
  solve(falls, 0, falls.size());
  for (const bool answer : answers) std::puts(answer ? "yes" : "no");
}
