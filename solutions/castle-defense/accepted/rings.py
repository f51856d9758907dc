"""The enemies stay put and the archers walk up, searching outwards ring by ring."""
from itertools import combinations

Cell = tuple[int, int]


def cells_in_range(reach: int) -> list[Cell]:
    """Offsets (up, right) from an archer, nearest first and leftmost first."""
    return [
        (distance - abs(right), right)
        for distance in range(1, reach + 1)
        for right in range(1 - distance, distance)
    ]


def count_kills(sights: list[list[list[Cell]]], archers: tuple[int, ...]) -> int:
    dead: set[Cell] = set()
    for sight in sights:
        targets = []
        for archer in archers:
            for enemy in sight[archer]:
                if enemy not in dead:
                    targets.append(enemy)
                    break
        dead.update(targets)
    return len(dead)


def main() -> None:
    rows, cols, reach = map(int, input().split())
    enemies = {
        (row, col)
        for row in range(rows)
        for col, cell in enumerate(input().split())
        if cell == "1"
    }
    offsets = cells_in_range(reach)
    # sights[turn][col] lists the enemies that an archer there could shoot, best first.
    sights = [
        [
            [(row - up, col + right) for up, right in offsets if (row - up, col + right) in enemies]
            for col in range(cols)
        ]
        for row in range(rows, 0, -1)
    ]
    print(max(count_kills(sights, archers) for archers in combinations(range(cols), 3)))


main()
