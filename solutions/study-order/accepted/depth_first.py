"""Studies a topic after all that it builds on. The order is seldom the reference's."""
import sys


def main() -> None:
    n, m = map(int, input().split())
    sys.setrecursionlimit(n + 100)
    builds_on: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(m):
        before, after = map(int, input().split())
        builds_on[after].append(before)

    studied: dict[int, None] = {}  # a set that keeps its order

    def study(topic: int) -> None:
        if topic not in studied:
            for earlier in builds_on[topic]:
                study(earlier)
            studied[topic] = None

    for topic in range(n, 0, -1):
        study(topic)
    print(*studied)


main()
