// Mistake: the run at the far end never vanishes, however long it is.
#include <cstdio>
#include <cstdlib>
#include <vector>

using Monsters = std::vector<int>;

struct Cell {
  int row = 0;
  int col = 0;
};

struct Run {
  int length = 0;
  int kind = 0;
};

const Cell directions[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};  // right, down, left, up

// The cells from the one left of the tower to the top-left corner.
std::vector<Cell> spiral_path(int size) {
  std::vector<Cell> path;
  Cell cell{size / 2, size / 2};
  Cell facing{0, -1};
  for (int leg = 0;; ++leg) {
    for (int step = 0; step <= leg / 2; ++step) {
      cell = {cell.row + facing.row, cell.col + facing.col};
      if (cell.col < 0) return path;
      path.push_back(cell);
    }
    facing = {-facing.col, facing.row};
  }
}

bool under_attack(Cell cell, int size, Cell direction, int reach) {
  const Cell tower{size / 2, size / 2};
  for (int distance = 1; distance <= reach; ++distance) {
    if (cell.row == tower.row + distance * direction.row &&
        cell.col == tower.col + distance * direction.col) {
      return true;
    }
  }
  return false;
}

// Steps 1 and 2. Returns the points scored.
int attack(Monsters& monsters, const std::vector<Cell>& path, int size, Cell direction, int reach) {
  Monsters survivors;
  int points = 0;
  for (std::size_t i = 0; i < monsters.size(); ++i) {
    if (under_attack(path[i], size, direction, reach)) {
      points += monsters[i];
    } else {
      survivors.push_back(monsters[i]);
    }
  }
  monsters = survivors;
  return points;
}

std::vector<Run> runs_of(const Monsters& monsters) {
  std::vector<Run> runs;
  for (const int kind : monsters) {
    if (runs.empty() || runs.back().kind != kind) runs.push_back({0, kind});
    ++runs.back().length;
  }
  return runs;
}

// One pass of step 3. Returns the points scored.
int remove_long_runs(Monsters& monsters) {
  const std::vector<Run> runs = runs_of(monsters);
  monsters.clear();
  int points = 0;
  for (const Run& run : runs) {
    if (run.length >= 4 && &run != &runs.back()) {
      points += run.length * run.kind;
    } else {
      for (int i = 0; i < run.length; ++i) monsters.push_back(run.kind);
    }
  }
  return points;
}

// Step 4.
Monsters regrow(const Monsters& monsters, std::size_t capacity) {
  Monsters grown;
  for (const Run& run : runs_of(monsters)) {
    grown.push_back(run.length);
    grown.push_back(run.kind);
  }
  while (grown.size() > capacity) grown.pop_back();
  return grown;
}

int read_int() {
  int value;
  if (std::scanf("%d", &value) != 1) std::abort();
  return value;
}

Monsters read_monsters(const std::vector<Cell>& path, int size) {
  std::vector<int> grid(size * size);
  for (int& kind : grid) kind = read_int();
  Monsters monsters;
  for (const Cell cell : path) {
    const int kind = grid[cell.row * size + cell.col];
    if (kind != 0) monsters.push_back(kind);
  }
  return monsters;
}

int main() {
  const int size = read_int();
  const int rounds = read_int();
  const std::vector<Cell> path = spiral_path(size);
  Monsters monsters = read_monsters(path, size);

  int score = 0;
  for (int round = 0; round < rounds; ++round) {
    const Cell direction = directions[read_int()];
    const int reach = read_int();
    score += attack(monsters, path, size, direction, reach);
    while (const int points = remove_long_runs(monsters)) score += points;
    monsters = regrow(monsters, path.size());
  }
  std::printf("%d\n", score);
}
