// Guesses the middle of the numbers that are still possible.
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
      low = guess + 1;
    } else {
      high = guess - 1;
    }
  }
}
