// Reads a count, then that many integers in 1..10^9.
#include <cstdio>

int main() {
  int count = 0;
  if (std::scanf("%d", &count) != 1) return 1;
  for (int i = 0; i < count; ++i) {
    int value = 0;
    if (std::scanf("%d", &value) != 1 || value < 1 || value > 1'000'000'000) return 1;
  }
}
