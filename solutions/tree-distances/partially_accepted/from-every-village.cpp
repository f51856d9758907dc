// Walks the whole tree from every village: quadratic, so fast enough only for the small group.
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Road {
  int to = 0;
  int length = 0;
};

using Tree = std::vector<std::vector<Road>>;  // the roads from each village

long long sum_of_distances(const Tree& tree, int village, int parent, long long distance) {
  long long sum = distance;
  for (const Road& road : tree[village]) {
    if (road.to != parent) sum += sum_of_distances(tree, road.to, village, distance + road.length);
  }
  return sum;
}

int read_int() {
  int value;
  if (std::scanf("%d", &value) != 1) std::abort();
  return value;
}

Tree read_tree() {
  Tree tree(read_int());
  for (std::size_t road = 1; road < tree.size(); ++road) {
    const int u = read_int() - 1;
    const int v = read_int() - 1;
    const int length = read_int();
    tree[u].push_back({v, length});
    tree[v].push_back({u, length});
  }
  return tree;
}

int main() {
  const Tree tree = read_tree();
  long long both_ways = 0;
  for (std::size_t start = 0; start < tree.size(); ++start) {
    both_ways += sum_of_distances(tree, start, -1, 0);
  }
  std::printf("%lld\n", both_ways / 2);
}
