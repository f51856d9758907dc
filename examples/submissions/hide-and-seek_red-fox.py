STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

n, m, h, k = map(int, input().split())
runners = [tuple(map(int, input().split())) for _ in range(m)]
trees = {(x, y) for x, y in (map(int, input().split()) for _ in range(h))}

outward = [leg % 4 for leg in range(2 * n) for _ in range(leg // 2 + 1)][: n * n - 1]
route = outward + [(way + 2) % 4 for way in reversed(outward)]


def flee(x: int, y: int, way: int) -> tuple[int, int, int]:
    if abs(x - sx) + abs(y - sy) > 3:
        return x, y, way
    if not (1 <= x + STEPS[way][0] <= n and 1 <= y + STEPS[way][1] <= n):
        way = (way + 2) % 4
    nx, ny = x + STEPS[way][0], y + STEPS[way][1]
    return (x, y, way) if (nx, ny) == (sx, sy) else (nx, ny, way)


sx = sy = (n + 1) // 2
score = 0
for turn in range(1, k + 1):
    runners = [flee(*runner) for runner in runners]
    dx, dy = STEPS[route[(turn - 1) % len(route)]]
    sx, sy = sx + dx, sy + dy
    dx, dy = STEPS[route[turn % len(route)]]
    seen = {(sx + i * dx, sy + i * dy) for i in range(3)} - trees
    free = [runner for runner in runners if runner[:2] not in seen]
    score += turn * (len(runners) - len(free))
    runners = free
print(score)
