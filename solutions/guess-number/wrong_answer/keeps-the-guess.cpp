// Mistake: a guess that was too low stays in the range, so n itself is never tried.
#include <cstdio>

int main() {
  int low = 1;
  int high = 0;
  if (std::scanf("%d %*d", &high) != 1) return 1;
  for (;;) {
    const int guess = low + (high - low) / 2;
    std::printf("%d\n", guess);
    std::fflush(stdout);

    char reply[16];
    if (std::scanf("%15s", reply) != 1 || reply[0] == 'c') return 0;
    if (reply[0] == 'h') {
      low = guess;
    } else {
      high = guess - 1;
    }
  }
}
