// Takes topics as they become ready, which is when no rule holds them back any more.
#include <cstdio>
#include <cstdlib>
#include <vector>

int read_int() {
  int value;
  if (std::scanf("%d", &value) != 1) std::abort();
  return value;
}

int main() {
  const int topics = read_int();
  const int rules = read_int();
  std::vector<std::vector<int>> later(topics + 1);
  std::vector<int> waits_for(topics + 1);
  for (int rule = 0; rule < rules; ++rule) {
    const int before = read_int();
    const int after = read_int();
    later[before].push_back(after);
    ++waits_for[after];
  }

  std::vector<int> order;
  for (int topic = 1; topic <= topics; ++topic) {
    if (waits_for[topic] == 0) order.push_back(topic);
  }
  for (int week = 0; week < topics; ++week) {
    for (const int topic : later[order[week]]) {
      if (--waits_for[topic] == 0) order.push_back(topic);
    }
    std::printf("%d%c", order[week], week + 1 < topics ? ' ' : '\n');
  }
}
