"""Finds the sum of distances from village 1, then moves that starting point along each road."""
import sys


def main() -> None:
    n = int(sys.stdin.readline())
    roads: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
    for _ in range(n - 1):
        u, v, length = map(int, sys.stdin.readline().split())
        roads[u].append((v, length))
        roads[v].append((u, length))

    order = [(1, 0, 0)]  # a village, its parent, and the length of the road between them
    depth = [0] * (n + 1)
    for village, parent, length in order:
        depth[village] = depth[parent] + length
        order += [(child, village, w) for child, w in roads[village] if child != parent]

    size = [1] * (n + 1)
    for village, parent, _ in reversed(order):
        size[parent] += size[village]

    from_village = [sum(depth)] * (n + 1)
    for village, parent, length in order:
        from_village[village] = from_village[parent] + length * (n - 2 * size[village])
    print(sum(from_village[1:]) // 2)


main()
