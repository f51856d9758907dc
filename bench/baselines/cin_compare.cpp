// Compares standard input with a file, word by word.
#include <fstream>
#include <iostream>
#include <string>

int main(int /*argc*/, char** argv) {
  std::ios::sync_with_stdio(false);
  std::ifstream answer(argv[1]);
  std::string expected;
  std::string got;
  while (answer >> expected) {
    if (!(std::cin >> got) || got != expected) return 1;
  }
  return std::cin >> got ? 1 : 0;
}
