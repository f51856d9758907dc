import sys
from itertools import combinations

Cell = tuple[int, int]


def kills(enemies: set[Cell], archers: tuple[int, ...], rows: int, reach: int) -> int:
    alive = set(enemies)
    for wall in range(rows, 0, -1):
        shot = set()
        for archer in archers:
            targets = [(wall - r + abs(c - archer), c, r) for r, c in alive if r < wall]
            if targets and min(targets)[0] <= reach:
                _, c, r = min(targets)
                shot.add((r, c))
        alive -= shot
    return len(enemies) - len(alive)


sys.stdin = open("input.txt")
n, m, d = map(int, input().split())
board = {(r, c) for r in range(n) for c, cell in enumerate(input().split()) if cell == "1"}
print(max(kills(board, archers, n, d) for archers in combinations(range(m), 3)))
