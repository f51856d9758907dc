// Mistake: of two equally near enemies, the archer shoots the one on the right.
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Board {
  int rows = 0;
  int cols = 0;
  std::vector<int> cells;

  int& at(int row, int col) { return cells[row * cols + col]; }
};

struct Target {
  bool found = false;
  int row = 0;
  int col = 0;
};

// The enemy that the archer below column `archer` shoots.
Target aim(Board& board, int archer, int range) {
  Target target;
  int nearest = range + 1;
  for (int col = board.cols - 1; col >= 0; --col) {
    for (int row = 0; row < board.rows; ++row) {
      const int distance = board.rows - row + std::abs(col - archer);
      if (board.at(row, col) == 1 && distance < nearest) {
        nearest = distance;
        target = {true, row, col};
      }
    }
  }
  return target;
}

// Returns how many enemies die in one turn.
int shoot(Board& board, const int (&archers)[3], int range) {
  Target targets[3];
  for (int i = 0; i < 3; ++i) targets[i] = aim(board, archers[i], range);
  int kills = 0;
  for (const Target& target : targets) {
    if (!target.found) continue;
    kills += board.at(target.row, target.col);
    board.at(target.row, target.col) = 0;
  }
  return kills;
}

void move_enemies_down(Board& board) {
  for (int col = 0; col < board.cols; ++col) {
    for (int row = board.rows - 1; row > 0; --row) board.at(row, col) = board.at(row - 1, col);
    board.at(0, col) = 0;
  }
}

int play(Board board, const int (&archers)[3], int range) {
  int kills = 0;
  for (int turn = 0; turn < board.rows; ++turn) {
    kills += shoot(board, archers, range);
    move_enemies_down(board);
  }
  return kills;
}

int read_int() {
  int value;
  if (std::scanf("%d", &value) != 1) std::abort();
  return value;
}

int main() {
  Board board;
  board.rows = read_int();
  board.cols = read_int();
  const int range = read_int();
  board.cells.resize(board.rows * board.cols);
  for (int& cell : board.cells) cell = read_int();

  int best = 0;
  for (int left = 0; left < board.cols; ++left) {
    for (int middle = left + 1; middle < board.cols; ++middle) {
      for (int right = middle + 1; right < board.cols; ++right) {
        const int kills = play(board, {left, middle, right}, range);
        if (kills > best) best = kills;
      }
    }
  }
  std::printf("%d\n", best);
}
