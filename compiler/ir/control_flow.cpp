#include "compiler/ir/control_flow.h"

#include <algorithm>
#include <ranges>

namespace minigo::ir {
namespace {

// What is visited first ends up last, so each list is read from its end.
template <typename SuccessorsOf>
std::vector<BlockId> order_by_search(const Function& function, SuccessorsOf successors_of) {
  std::vector<BlockId> order;
  Table<BlockId, bool> seen(function.block_count());
  std::vector<std::pair<BlockId, std::span<const BlockId>>> path;
  path.emplace_back(BlockId::Entry, successors_of(BlockId::Entry));
  while (!path.empty()) {
    auto& [block, rest] = path.back();
    if (rest.empty()) {
      order.push_back(block);
      path.pop_back();
      continue;
    }
    const BlockId next = rest.back();
    rest = rest.first(rest.size() - 1);
    if (seen[next]) continue;
    seen[next] = true;
    path.emplace_back(next, successors_of(next));
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace

std::vector<BlockId> reverse_postorder(const Function& function) {
  return order_by_search(function, [&](BlockId block) {
    return std::span<const BlockId>(function[block].successors);
  });
}

ControlFlow::ControlFlow(const Function& function)
    : function_(function), nodes_(function.block_count()) {
  set_order(reverse_postorder(function));
  find_dominators();
  for (size_t i = order_.size(); i-- > 0;) find_loop(order_[i]);
  if (!loops_.empty()) gather_loops();
  for (const BlockId block : order_) {
    for (const BlockId successor : function[block].successors) {
      if (position(successor) > position(block)) continue;
      nodes_[successor].starts_cycle = true;
      has_irregular_cycle_ = has_irregular_cycle_ || !dominates(successor, block);
    }
  }
}

void ControlFlow::set_order(std::vector<BlockId> order) {
  order_ = std::move(order);
  for (uint32_t i = 0; i < order_.size(); ++i) nodes_[order_[i]].position = i;
}

// The iterative method of Cooper, Harvey and Kennedy.
void ControlFlow::find_dominators() {
  nodes_[BlockId::Entry].dominator = BlockId::Entry;
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : order().subspan(1)) {
      BlockId found = BlockId::None;
      const BlockIds& predecessors = function_[block].predecessors;
      // Later ones lie deeper in the tree, so starting with them keeps each climb short.
      for (auto each = predecessors.rbegin(); each != predecessors.rend(); ++each) {
        if (dominator(*each) == BlockId::None) continue;
        found = found == BlockId::None ? *each : common_dominator(found, *each);
      }
      changed |= std::exchange(nodes_[block].dominator, found) != found;
    }
  }
  for (const BlockId block : order().subspan(1)) nodes_[dominator(block)].children.push_back(block);
  uint32_t clock = 0;
  walk_dominator_tree([&](BlockId block) { nodes_[block].entered = ++clock; },
                      [&](BlockId block) { nodes_[block].left = ++clock; });
}

BlockId ControlFlow::common_dominator(BlockId a, BlockId b) const {
  while (a != b) {
    while (position(a) > position(b)) a = dominator(a);
    while (position(b) > position(a)) b = dominator(b);
  }
  return a;
}

// Walks back from the edges that return to `header`. Inner loops are known, and count as one step.
void ControlFlow::find_loop(BlockId header) {
  std::vector<BlockId> pending;
  for (const BlockId predecessor : function_[header].predecessors) {
    if (is_reachable(predecessor) && dominates(header, predecessor)) pending.push_back(predecessor);
  }
  if (pending.empty()) return;
  Loop& loop = loops_.emplace_back(Loop{header});
  nodes_[header].loop = &loop;
  while (!pending.empty()) {
    BlockId block = pending.back();
    pending.pop_back();
    if (Loop* outermost = nodes_[block].loop) {
      while (outermost->parent != nullptr) outermost = nodes_[outermost->parent->header].loop;
      if (outermost == &loop) continue;
      outermost->parent = &loop;
      block = outermost->header;
    } else {
      nodes_[block].loop = &loop;
    }
    for (const BlockId predecessor : function_[block].predecessors) {
      if (is_reachable(predecessor)) pending.push_back(predecessor);
    }
  }
}

// Searching a loop's exits as if they were its header's last successors puts them after all of it.
void ControlFlow::gather_loops() {
  for (size_t i = loops_.size(); i-- > 0;) {
    if (loops_[i].parent != nullptr) loops_[i].depth = loops_[i].parent->depth + 1;
  }
  Table<BlockId, BlockIds> successors(function_.block_count());
  for (const BlockId block : order_) successors[block] = function_[block].successors;
  for (const BlockId block : order_) {
    for (const BlockId successor : function_[block].successors) {
      const Loop* kept = loop_of(successor);
      for (const Loop* left = loop_of(block); left != nullptr; left = left->parent) {
        while (kept != nullptr && kept->depth > left->depth) kept = kept->parent;
        if (kept == left) break;
        successors[left->header].push_back(successor);
      }
    }
  }
  set_order(order_by_search(
      function_, [&](BlockId block) { return std::span<const BlockId>(successors[block]); }));
  for (const BlockId block : order_) {
    if (Loop* loop = nodes_[block].loop) loop->end = position(block) + 1;
  }
  for (const Loop& loop : loops_) {
    Loop* parent = loop.parent != nullptr ? nodes_[loop.parent->header].loop : nullptr;
    if (parent != nullptr) parent->end = std::max(parent->end, loop.end);
  }
}

}  // namespace minigo::ir
