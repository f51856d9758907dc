"""Settles the binary digits of x, from the highest down."""


def main() -> None:
    n, guesses = map(int, input().split())
    below = 0  # x is known to be greater than this
    for digit in reversed(range(guesses)):
        guess = below + 2**digit
        if guess > n:
            continue
        print(guess, flush=True)
        reply = input()
        if reply == "correct":
            return
        if reply == "higher":
            below = guess


main()
