// The trusted solution: it writes the expected outputs.
#include <iostream>

int main() {
  int count = 0;
  std::cin >> count;
  long long sum = 0;
  for (int i = 0; i < count; ++i) {
    long long value = 0;
    std::cin >> value;
    sum += value;
  }
  std::cout << sum << '\n';
}
