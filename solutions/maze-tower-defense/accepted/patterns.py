"""Keeps the monsters as a string of digits, and finds runs with regular expressions."""
import re

RUN = re.compile(r"1+|2+|3+")
LONG_RUN = re.compile(r"1{4,}|2{4,}|3{4,}")


def unroll(grid: list[list[str]]) -> str:
    """Peels off the top row and turns the rest, which walks the path from its far end."""
    cells: list[str] = []
    while grid:
        cells += grid[0]
        grid = [list(row) for row in zip(*grid[1:])][::-1]
    return "".join(reversed(cells)).replace("0", "")


def position(direction: int, distance: int) -> int:
    """Where on the path, from 0, the cell at that distance from the tower lies."""
    inner_cells = (2 * distance - 1) ** 2 - 1
    sides_before = (2, 1, 0, 3)[direction]
    return inner_cells + 2 * distance * sides_before + distance - 1


def worth(monsters: str) -> int:
    return sum(kind * monsters.count(str(kind)) for kind in (1, 2, 3))


def main() -> None:
    n, rounds = map(int, input().split())
    monsters = unroll([input().split() for _ in range(n)])
    score = 0
    for _ in range(rounds):
        direction, reach = map(int, input().split())
        before = worth(monsters)
        for distance in range(reach, 0, -1):
            hit = position(direction, distance)
            monsters = monsters[:hit] + monsters[hit + 1:]
        while LONG_RUN.search(monsters):
            monsters = LONG_RUN.sub("", monsters)
        score += before - worth(monsters)
        monsters = "".join(f"{len(run)}{run[0]}" for run in RUN.findall(monsters))[:n * n - 1]
    print(score)


main()
