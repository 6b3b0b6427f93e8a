// A vector clock says, for each goroutine, up to which of its moments it is known to have happened.
//
// It is an immutable tree whose copies share their nodes. So a copy is free, and a join skips
// every part that the two clocks have in common, which keeps 100,000 goroutines affordable.
#pragma once

#include <cstdint>
#include <memory>

namespace minigo::tools {

class VectorClock {
 public:
  uint32_t get(uint32_t goroutine) const;
  void set(uint32_t goroutine, uint32_t moment);  // Never to an earlier one.

  // Takes the later of the two moments for every goroutine.
  void join(const VectorClock& other);

 private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;

  static Tree with(const Tree& tree, uint32_t path, uint32_t place, uint32_t moment);
  static Tree joined(const Tree& left, const Tree& right);

  Tree root_;
};

}  // namespace minigo::tools
