from itertools import groupby

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

n, rounds = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]

path: list[tuple[int, int]] = []
r = c = n // 2
for leg in range(2 * n - 1):
    dr, dc = STEPS[(2 - leg) % 4]
    for _ in range(min(leg // 2 + 1, n - 1)):
        r, c = r + dr, c + dc
        path.append((r, c))

line = [grid[r][c] for r, c in path if grid[r][c]]
score = 0
for _ in range(rounds):
    d, p = map(int, input().split())
    hit = {(n // 2 + STEPS[d][0] * i, n // 2 + STEPS[d][1] * i) for i in range(1, p + 1)}
    before = sum(line)
    line = [monster for monster, cell in zip(line, path) if cell not in hit]
    while True:
        runs = [list(run) for _, run in groupby(line)]
        if all(len(run) < 4 for run in runs):
            break
        line = [monster for run in runs if len(run) < 4 for monster in run]
    score += before - sum(line)
    line = [value for run in runs for value in (len(run), run[0])][: len(path)]
print(score)
