// Mistake: a tree also hides the cells behind it.
#include <cstdio>
#include <cstdlib>
#include <vector>

// A cell of the grid, or a step from one cell to the next.
struct Cell {
  int row = 0;
  int col = 0;
};

Cell operator+(Cell a, Cell b) {
  return {a.row + b.row, a.col + b.col};
}

Cell operator-(Cell a, Cell b) {
  return {a.row - b.row, a.col - b.col};
}

bool operator==(Cell a, Cell b) {
  return a.row == b.row && a.col == b.col;
}

struct Runner {
  Cell cell;
  Cell facing;
  bool caught = false;
};

struct Field {
  int size = 0;
  std::vector<Runner> runners;
  std::vector<Cell> trees;
};

bool inside(Cell cell, int size) {
  return cell.row >= 1 && cell.row <= size && cell.col >= 1 && cell.col <= size;
}

// From the centre to the top-left corner and back, stopping one step short of the centre.
std::vector<Cell> round_trip(int size) {
  Cell cell{(size + 1) / 2, (size + 1) / 2};
  Cell facing{-1, 0};
  std::vector<Cell> route;
  for (int leg = 0; inside(cell, size); ++leg) {
    for (int step = 0; step <= leg / 2 && inside(cell, size); ++step) {
      route.push_back(cell);
      cell = cell + facing;
    }
    facing = {facing.col, -facing.row};
  }
  for (int i = size * size - 2; i > 0; --i) route.push_back(route[i]);
  return route;
}

void flee(Runner& runner, Cell seeker, int size) {
  const Cell gap = runner.cell - seeker;
  if (std::abs(gap.row) + std::abs(gap.col) > 3) return;
  if (!inside(runner.cell + runner.facing, size)) {
    runner.facing = {-runner.facing.row, -runner.facing.col};
  }
  const Cell target = runner.cell + runner.facing;
  if (target == seeker) return;
  runner.cell = target;
}

bool has_tree(const Field& field, Cell cell) {
  for (const Cell tree : field.trees) {
    if (tree == cell) return true;
  }
  return false;
}

// Returns how many runners the seeker catches.
int look(Field& field, Cell seeker, Cell facing) {
  int caught = 0;
  for (int distance = 0; distance < 3; ++distance) {
    const Cell seen{seeker.row + distance * facing.row, seeker.col + distance * facing.col};
    if (has_tree(field, seen)) break;
    for (Runner& runner : field.runners) {
      if (!runner.caught && runner.cell == seen) {
        runner.caught = true;
        ++caught;
      }
    }
  }
  return caught;
}

int play(Field& field, int turns) {
  const std::vector<Cell> route = round_trip(field.size);
  Cell seeker = route.front();
  int score = 0;
  for (int turn = 1; turn <= turns; ++turn) {
    for (Runner& runner : field.runners) flee(runner, seeker, field.size);
    seeker = route[turn % route.size()];
    const Cell facing = route[(turn + 1) % route.size()] - seeker;
    score += turn * look(field, seeker, facing);
  }
  return score;
}

int read_int() {
  int value;
  if (std::scanf("%d", &value) != 1) std::abort();
  return value;
}

int main() {
  Field field;
  field.size = read_int();
  field.runners.resize(read_int());
  field.trees.resize(read_int());
  const int turns = read_int();
  for (Runner& runner : field.runners) {
    runner.cell = {read_int(), read_int()};
    runner.facing = read_int() == 1 ? Cell{0, 1} : Cell{1, 0};
  }
  for (Cell& tree : field.trees) tree = {read_int(), read_int()};
  std::printf("%d\n", play(field, turns));
}
