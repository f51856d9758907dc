"""Keeps the runners by cell, and finds the seeker's route by peeling the grid from outside."""
import sys
from collections import defaultdict
from itertools import cycle

Cell = tuple[int, int]
Runners = defaultdict[Cell, list[Cell]]  # the directions that the runners on each cell face

NEAR = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if abs(x) + abs(y) <= 3]


def way_in(n: int) -> list[Cell]:
    """The cells from (1, 1) to the centre."""
    cells: list[Cell] = []
    low, high = 1, n
    while low < high:
        cells += [(x, low) for x in range(low, high)]
        cells += [(high, y) for y in range(low, high)]
        cells += [(x, high) for x in range(high, low, -1)]
        cells += [(low, y) for y in range(high, low, -1)]
        low, high = low + 1, high - 1
    return cells + [(low, low)]


def flee(runners: Runners, seeker: Cell, n: int) -> None:
    near = [(seeker[0] + x, seeker[1] + y) for x, y in NEAR]
    moving = [(cell, facing) for cell in near for facing in runners.pop(cell, [])]
    for (x, y), (dx, dy) in moving:
        if not (1 <= x + dx <= n and 1 <= y + dy <= n):
            dx, dy = -dx, -dy
        target = (x + dx, y + dy)
        runners[(x, y) if target == seeker else target].append((dx, dy))


def main() -> None:
    n, m, h, k = map(int, sys.stdin.readline().split())
    runners: Runners = defaultdict(list)
    for _ in range(m):
        x, y, d = map(int, sys.stdin.readline().split())
        runners[x, y].append((0, 1) if d == 1 else (1, 0))
    trees = {(int(r), int(c)) for r, c in (sys.stdin.readline().split() for _ in range(h))}

    inwards = way_in(n)
    route = cycle(inwards[:0:-1] + inwards[:-1])
    seeker, ahead = next(route), next(route)
    score = 0
    for turn in range(1, k + 1):
        flee(runners, seeker, n)
        seeker, ahead = ahead, next(route)
        beyond = (2 * ahead[0] - seeker[0], 2 * ahead[1] - seeker[1])
        for cell in {seeker, ahead, beyond} - trees:
            score += turn * len(runners.pop(cell, []))
    print(score)


main()
