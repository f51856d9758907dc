"""Mistake: a topic that waits for fewer others need not come earlier."""


def main() -> None:
    n, m = map(int, input().split())
    waits_for = [0] * (n + 1)
    for _ in range(m):
        _, after = map(int, input().split())
        waits_for[after] += 1
    print(*sorted(range(1, n + 1), key=lambda topic: waits_for[topic]))


main()
