// The stopped copies of the process from which earlier ticks can be reached.
//
// A copy shares its pages with the others until one of them writes, but it is counted as if it
// shared none. When there are too many, they are thinned so that they lie further apart the further
// they are from the newest, which is near where the user is.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "tools/debug/process.h"

namespace minigo::tools::debug {

class Checkpoints {
 public:
  // The first and the newest are kept whatever their size.
  static constexpr size_t kMostCopies = 32;
  static constexpr uint64_t kMostBytes = uint64_t{1} << 30;

  void add(std::unique_ptr<Process> copy);
  void drop_after(Tick tick) { by_tick_.erase(by_tick_.upper_bound(tick), by_tick_.end()); }

  // The latest that is not after `tick`. There is always one at tick zero.
  Process& at_or_before(Tick tick) const { return *std::prev(by_tick_.upper_bound(tick))->second; }

  size_t count() const { return by_tick_.size(); }
  uint64_t bytes() const;

 private:
  Tick least_useful(Tick newest) const;

  std::map<Tick, std::unique_ptr<Process>> by_tick_;
};

}  // namespace minigo::tools::debug
