// Mistake: the total is kept in 32 bits.
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Road {
  int to = 0;
  int length = 0;
};

using Tree = std::vector<std::vector<Road>>;  // the roads from each village

struct Subtree {
  int villages = 1;
  unsigned total = 0;  // what its roads add to the answer
};

Subtree explore(const Tree& tree, int village, int parent) {
  const int all_villages = tree.size();
  Subtree subtree;
  for (const Road& road : tree[village]) {
    if (road.to == parent) continue;
    const Subtree below = explore(tree, road.to, village);
    const long long pairs =
        static_cast<long long>(below.villages) * (all_villages - below.villages);
    subtree.villages += below.villages;
    subtree.total += below.total + pairs * road.length;
  }
  return subtree;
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
  std::printf("%u\n", explore(read_tree(), 0, -1).total);
}
