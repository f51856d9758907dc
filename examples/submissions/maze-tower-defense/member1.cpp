#include <algorithm>
#include <cstdio>
#include <vector>

using Line = std::vector<int>;

const int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};
int n, rounds, place[25][25], score;

void number_path() {
  int r = n / 2, c = n / 2, next = 0;
  for (int leg = 0; next < n * n - 1; ++leg) {
    const int way = (2 + 3 * leg) % 4;
    for (int i = 0; i <= leg / 2 && next < n * n - 1; ++i)
      place[r += dr[way]][c += dc[way]] = next++;
  }
}

int run_length(const Line& line, std::size_t first) {
  std::size_t last = first;
  while (last < line.size() && line[last] == line[first]) ++last;
  return static_cast<int>(last - first);
}

Line explode(const Line& line) {
  Line left;
  for (std::size_t i = 0; i < line.size(); i += run_length(line, i)) {
    const int length = run_length(line, i);
    if (length >= 4) {
      score += length * line[i];
    } else {
      left.insert(left.end(), length, line[i]);
    }
  }
  return left;
}

Line describe(const Line& line) {
  Line pairs;
  for (std::size_t i = 0; i < line.size(); i += run_length(line, i)) {
    pairs.insert(pairs.end(), {run_length(line, i), line[i]});
  }
  pairs.resize(n * n - 1);
  return pairs;
}

int main() {
  std::scanf("%d %d", &n, &rounds);
  number_path();
  Line line(n * n - 1);
  for (int i = 0, monster; i < n * n; ++i) {
    std::scanf("%d", &monster);
    if (monster != 0) line[place[i / n][i % n]] = monster;
  }
  for (int way, range; rounds-- > 0 && std::scanf("%d %d", &way, &range) == 2;) {
    for (int i = 1; i <= range; ++i) {
      int& monster = line[place[n / 2 + i * dr[way]][n / 2 + i * dc[way]]];
      score += monster;
      monster = 0;
    }
    line.erase(std::remove(line.begin(), line.end(), 0), line.end());
    line = describe(explode(line));
  }
  std::printf("%d\n", score);
}
