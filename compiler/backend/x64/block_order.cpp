#include "compiler/backend/x64/block_order.h"

#include <algorithm>

namespace minigo::x64 {

std::vector<ir::BlockId> order_blocks(const ir::Function& function, const ir::ControlFlow& flow) {
  std::vector<ir::BlockId> order;
  std::vector<const ir::Loop*> open;  // Those whose headers are waiting.
  for (const ir::BlockId block : flow.order()) {
    const ir::Loop* loop = flow.loop_of(block);
    const bool tests_first = loop != nullptr && loop->header == block &&
                             loop->end > flow.position(block) + 1 &&
                             std::ranges::any_of(function[block].successors, [&](ir::BlockId next) {
                               return !flow.contains(*loop, next) && !function[next].is_cold;
                             });
    if (tests_first) {
      open.push_back(loop);
    } else {
      order.push_back(block);
    }
    for (; !open.empty() && open.back()->end == flow.position(block) + 1; open.pop_back()) {
      order.push_back(open.back()->header);
    }
  }
  std::stable_partition(order.begin(), order.end(),
                        [&](ir::BlockId block) { return !function[block].is_cold; });
  return order;
}

}  // namespace minigo::x64
