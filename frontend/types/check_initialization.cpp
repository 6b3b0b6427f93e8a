// Orders the initialisation of a package's variables: next comes the earliest in the source that
// depends on nothing uninitialised, directly or through functions.
//
// Functions may recur, so the references are first reduced to their strongly connected components.
// One that is a cycle and holds a variable or a constant is an error.
#include <algorithm>
#include <queue>
#include <unordered_set>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

class InitializationOrder {
 public:
  InitializationOrder(Checking& checking, PackageState& package, size_t first)
      : checking_(checking),
        package_(package),
        objects_(std::span(package.objects).subspan(first)),
        nodes_(objects_.size()) {
    for (size_t i = 0; i < objects_.size(); ++i) {
      const Initializer* initializer = objects_[i]->declaration->initializer;
      if (initializer == nullptr) {
        add_edges(i, objects_[i], first);
        continue;
      }
      for (const Variable* sharing : initializer->variables) add_edges(i, sharing, first);
    }
  }

  void run() {
    for (size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].visit == 0) find_components_from(i);
    }
    for (size_t i = 0; i < nodes_.size(); ++i) link(i);
    report_cycles();
    emit();
  }

 private:
  static constexpr size_t kNone = SIZE_MAX;

  struct Node {
    std::vector<size_t> edges;
    size_t next_edge = 0;
    size_t visit = 0;   // From 1, in the order of the search.
    size_t lowest = 0;  // The earliest visit that it leads to within an unfinished component.
    size_t component = kNone;
    bool is_reported = false;
  };

  struct Component {
    size_t value = kNone;  // Its earliest variable or constant.
    bool is_cycle = false;
    size_t waiting_for = 0;
    std::vector<size_t> dependents;
  };

  // Objects before `first` came with earlier files, and are initialised already.
  void add_edges(size_t node, const Object* object, size_t first) {
    for (const Object* dependency : state_of(object).dependencies) {
      const size_t order = state_of(dependency).order;
      if (order >= first) nodes_[node].edges.push_back(order - first);
    }
  }

  // Tarjan's algorithm, without recursion.
  void find_components_from(size_t root) {
    std::vector<size_t> unfinished;
    for (std::vector<size_t> path{root}; !path.empty();) {
      Node& node = nodes_[path.back()];
      if (node.visit == 0) {
        node.visit = node.lowest = ++visits_;
        unfinished.push_back(path.back());
      }
      if (node.next_edge == node.edges.size()) {
        if (node.lowest == node.visit) finish_component(unfinished, path.back());
        path.pop_back();
      } else if (const Node& next = nodes_[node.edges[node.next_edge]]; next.visit == 0) {
        path.push_back(node.edges[node.next_edge]);
      } else {
        if (next.component == kNone) node.lowest = std::min(node.lowest, next.lowest);
        ++node.next_edge;
      }
    }
  }

  void finish_component(std::vector<size_t>& unfinished, size_t root) {
    Component& component = components_.emplace_back();
    for (size_t member = kNone; member != root; unfinished.pop_back()) {
      member = unfinished.back();
      nodes_[member].component = components_.size() - 1;
      if (!objects_[member]->is<Function>()) component.value = std::min(component.value, member);
    }
  }

  void link(size_t node) {
    Component& own = components_[nodes_[node].component];
    for (const size_t dependency : nodes_[node].edges) {
      Component& other = components_[nodes_[dependency].component];
      if (&other != &own) {
        ++own.waiting_for;
        other.dependents.push_back(nodes_[node].component);
      } else {
        own.is_cycle = true;
      }
    }
  }

  // Each search may go through the whole package, so only so many are made.
  void report_cycles() {
    constexpr size_t kMaxSearches = 100;
    for (size_t i = 0, searches = 0; i < nodes_.size() && searches < kMaxSearches; ++i) {
      if (objects_[i]->is<Function>() || !components_[nodes_[i].component].is_cycle) continue;
      report_shortest_cycle(i);
      ++searches;
    }
  }

  // Leaves out what passes through a value that has been reported: mending that one mends it too.
  void report_shortest_cycle(size_t start) {
    std::unordered_map<size_t, size_t> reached_from;
    for (std::queue<size_t> queue({start}); !reached_from.contains(start); queue.pop()) {
      if (queue.empty()) return;
      for (const size_t next : nodes_[queue.front()].edges) {
        if (!nodes_[next].is_reported && reached_from.emplace(next, queue.front()).second)
          queue.push(next);
      }
    }
    nodes_[start].is_reported = true;
    std::vector<const Object*> cycle;
    for (size_t node = start; cycle.empty() || node != start;) {
      node = reached_from[node];
      cycle.push_back(objects_[node]);
    }
    std::ranges::reverse(cycle);
    report_cycle(checking_, cycle, true);
  }

  void emit() {
    // Functions and constants have rank 0: nothing initialises them, so they are ready at once.
    using Ranked = std::pair<size_t, size_t>;
    std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> ready;
    const auto release = [&](size_t component) {
      const size_t value = components_[component].value;
      ready.emplace(value != kNone && objects_[value]->is<Variable>() ? value + 1 : 0, component);
    };
    for (size_t i = 0; i < components_.size(); ++i) {
      if (components_[i].waiting_for == 0) release(i);
    }
    std::unordered_set<const Initializer*> emitted{nullptr};
    while (!ready.empty()) {
      const auto [rank, component] = ready.top();
      ready.pop();
      const Initializer* initializer =
          rank > 0 ? objects_[rank - 1]->declaration->initializer : nullptr;
      if (emitted.insert(initializer).second) package_.initialization_order.push_back(initializer);
      for (const size_t dependent : components_[component].dependents) {
        if (--components_[dependent].waiting_for == 0) release(dependent);
      }
    }
  }

  Checking& checking_;
  PackageState& package_;
  std::span<Object* const> objects_;
  std::vector<Node> nodes_;
  std::vector<Component> components_;
  size_t visits_ = 0;
};

}  // namespace

void order_initialization(Checking& checking, PackageState& package, size_t first) {
  InitializationOrder(checking, package, first).run();
}

}  // namespace minigo::types
