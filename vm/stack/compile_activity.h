// Whether the goroutines that one has started are being held up by the compiler just now.
//
// Programs and their tests often start a goroutine and sleep a few milliseconds to let it get
// somewhere. Under Go that is ample, but here the child may spend it all on its first calls. So
// time.Sleep, which promises only a least duration, asks this before it returns.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

namespace minigo::vm {

class CompileActivity {
  // Of the children of one goroutine. A newer parent may take the entry over.
  struct Children {
    std::atomic<uint64_t> parent = 0;
    std::atomic<int> waiting = 0;
    std::atomic<std::chrono::steady_clock::time_point> last_end{};
  };

 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::duration kQuietTime = std::chrono::milliseconds(1);

  // Lives for as long as a goroutine waits for the compiler.
  class Wait {
   public:
    Wait(CompileActivity& activity, uint64_t parent) : children_(activity.entry_for(parent)) {
      children_.parent = parent;
      ++children_.waiting;
    }
    ~Wait() {
      constexpr auto kShortestThatCounts = std::chrono::microseconds(50);
      const Clock::time_point end = Clock::now();
      if (end - start_ > kShortestThatCounts) children_.last_end = end;
      --children_.waiting;
    }
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;

   private:
    Children& children_;
    const Clock::time_point start_ = Clock::now();
  };

  bool is_quiet(uint64_t parent) {
    const Children& children = entry_for(parent);
    return children.parent != parent ||
           (children.waiting == 0 && Clock::now() - children.last_end.load() > kQuietTime);
  }

 private:
  Children& entry_for(uint64_t parent) { return entries_[parent % entries_.size()]; }

  std::array<Children, 61> entries_;
};

}  // namespace minigo::vm
