// The shape of a function's graph: an order for its blocks, their dominators, and its loops. It is
// a snapshot, which a change of edges outdates.
#pragma once

#include <span>
#include <vector>

#include "compiler/ir/function.h"

namespace minigo::ir {

// The blocks that can be reached, each before its successors unless the edge closes a cycle.
std::vector<BlockId> reverse_postorder(const Function& function);

struct Loop {
  BlockId header;
  const Loop* parent = nullptr;
  int depth = 1;
  uint32_t end = 0;  // Its blocks run from the header's position up to this one.
};

class ControlFlow {
 public:
  explicit ControlFlow(const Function& function);

  // A reverse postorder in which each loop's blocks lie together.
  std::span<const BlockId> order() const { return order_; }
  uint32_t position(BlockId block) const { return nodes_[block].position; }
  bool is_reachable(BlockId block) const { return position(block) != kUnreachable; }

  // Block a dominates b if every path to b goes through a.
  BlockId dominator(BlockId block) const { return nodes_[block].dominator; }
  std::span<const BlockId> dominated_by(BlockId block) const { return nodes_[block].children; }
  bool dominates(BlockId a, BlockId b) const {
    return nodes_[a].entered <= nodes_[b].entered && nodes_[b].left <= nodes_[a].left;
  }

  // Calls `enter` and later `leave` for each block, around those that it dominates.
  template <typename Enter, typename Leave>
  void walk_dominator_tree(Enter enter, Leave leave) const {
    std::vector<std::pair<BlockId, size_t>> path{{BlockId::Entry, 0}};
    for (enter(BlockId::Entry); !path.empty();) {
      auto& [block, next] = path.back();
      if (next == dominated_by(block).size()) {
        leave(block);
        path.pop_back();
      } else {
        enter(path.emplace_back(dominated_by(block)[next++], 0).first);
      }
    }
  }

  // The innermost, or null.
  const Loop* loop_of(BlockId block) const { return nodes_[block].loop; }
  int depth_of(BlockId block) const { return loop_of(block) ? loop_of(block)->depth : 0; }
  bool contains(const Loop& loop, BlockId block) const {
    return position(block) >= position(loop.header) && position(block) < loop.end;
  }
  const std::deque<Loop>& loops() const { return loops_; }  // Inner ones first.

  // Whether an edge leads back to it. Every cycle has such a block.
  bool starts_cycle(BlockId block) const { return nodes_[block].starts_cycle; }
  // With `goto`, a cycle can have several ways in. It is then no Loop.
  bool has_irregular_cycle() const { return has_irregular_cycle_; }

 private:
  static constexpr uint32_t kUnreachable = UINT32_MAX;

  struct Node {
    uint32_t position = kUnreachable;
    BlockId dominator = BlockId::None;
    BlockIds children;
    uint32_t entered = 0, left = 0;
    Loop* loop = nullptr;
    bool starts_cycle = false;
  };

  void set_order(std::vector<BlockId> order);
  void find_dominators();
  BlockId common_dominator(BlockId a, BlockId b) const;
  void find_loop(BlockId header);
  void gather_loops();

  const Function& function_;
  std::vector<BlockId> order_;
  Table<BlockId, Node> nodes_;
  std::deque<Loop> loops_;
  bool has_irregular_cycle_ = false;
};

}  // namespace minigo::ir
