#include <stdio.h>
#include <stdlib.h>

static const int dx[4] = {-1, 0, 1, 0}, dy[4] = {0, 1, 0, -1};
static int n, m, h, k, tree[101][101], x[9801], y[9801], way[9801], caught[9801], route[20000];

/* The way of each step, out to the corner and back. */
static void plan_route(void) {
  int steps = 0;
  for (int leg = 0; steps < n * n - 1; leg++) {
    for (int i = 0; i <= leg / 2 && steps < n * n - 1; i++) route[steps++] = leg % 4;
  }
  for (int i = 0; i < steps; i++) route[2 * steps - 1 - i] = (route[i] + 2) % 4;
}

static int inside(int row, int column) {
  return 1 <= row && row <= n && 1 <= column && column <= n;
}

static void flee(int i, int sx, int sy) {
  if (abs(x[i] - sx) + abs(y[i] - sy) > 3) return;
  if (!inside(x[i] + dx[way[i]], y[i] + dy[way[i]])) way[i] = (way[i] + 2) % 4;
  if (x[i] + dx[way[i]] == sx && y[i] + dy[way[i]] == sy) return;
  x[i] += dx[way[i]];
  y[i] += dy[way[i]];
}

int main(void) {
  scanf("%d %d %d %d", &n, &m, &h, &k);
  for (int i = 0; i < m; i++) scanf("%d %d %d", &x[i], &y[i], &way[i]);
  for (int i = 0, row, column; i < h; i++) {
    scanf("%d %d", &row, &column);
    tree[row][column] = 1;
  }
  plan_route();
  int lap = 2 * (n * n - 1), sx = (n + 1) / 2, sy = sx, score = 0;
  for (int turn = 1; turn <= k; turn++) {
    for (int i = 0; i < m; i++) flee(i, sx, sy);
    sx += dx[route[(turn - 1) % lap]];
    sy += dy[route[(turn - 1) % lap]];
    for (int ahead = 0; ahead < 3; ahead++) {
      int row = sx + ahead * dx[route[turn % lap]], column = sy + ahead * dy[route[turn % lap]];
      if (!inside(row, column) || tree[row][column]) break;
      for (int i = 0; i < m; i++) {
        if (caught[i] || x[i] != row || y[i] != column) continue;
        caught[i] = 1;
        score += turn;
      }
    }
  }
  printf("%d\n", score);
}
