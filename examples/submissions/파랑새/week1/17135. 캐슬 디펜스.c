#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n, m, d, start[15][15], board[15][15];

/* 쏠 적의 칸 번호. 없으면 0. */
static int aim(int wall, int archer) {
  int target = 0, nearest = d + 1;
  for (int c = 0; c < m; c++) {
    for (int r = 0; r < wall; r++) {
      int distance = wall - r + abs(c - archer);
      if (!board[r][c] || distance >= nearest) continue;
      nearest = distance;
      target = r * m + c;
    }
  }
  return target;
}

static int play(int a, int b, int c) {
  int kills = 0;
  memcpy(board, start, sizeof board);
  for (int wall = n; wall > 0; wall--) {
    int targets[3] = {aim(wall, a), aim(wall, b), aim(wall, c)};
    for (int i = 0; i < 3; i++) {
      if (targets[i] == 0) continue;
      kills += board[targets[i] / m][targets[i] % m];
      board[targets[i] / m][targets[i] % m] = 0;
    }
  }
  return kills;
}

int main(void) {
  scanf("%d %d %d", &n, &m, &d);
  for (int i = 0; i < n * m; i++) scanf("%d", &start[i / m][i % m]);
  int best = 0;
  for (int a = 0; a < m; a++) {
    for (int b = a + 1; b < m; b++) {
      for (int c = b + 1; c < m; c++) {
        int kills = play(a, b, c);
        if (kills > best) best = kills;
      }
    }
  }
  printf("%d\n", best);
}
