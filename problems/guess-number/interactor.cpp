// Answers guesses at x, allowing as many as halving the range needs in the worst case.
#include <gavel/checker.hpp>

int binary_digits(long long n) {
  return n == 0 ? 0 : 1 + binary_digits(n / 2);
}

int main(int argc, char** argv) {
  gavel::Interactor jury(argc, argv);
  const long long n = jury.input.integer();
  const long long secret = jury.input.integer();
  const int guesses = binary_digits(n);

  jury.send(n, guesses);
  for (int used = 1;; ++used) {
    const long long guess = jury.output.integer(1, n, "a guess");
    if (guess == secret) break;
    if (used == guesses) jury.reject("all ", guesses, " guesses missed ", secret);
    jury.send(secret > guess ? "higher" : "lower");
  }
  jury.send("correct");
  jury.accept();
}
