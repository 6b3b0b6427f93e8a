// Whether goroutines are being held up by the compiler just now.
//
// Programs and their tests often sleep a few milliseconds to let another goroutine get somewhere
// first. Under Go that is ample, but here the other may spend it all on its first calls. So
// time.Sleep, which promises only a least duration, asks this before it returns.
#pragma once

#include <atomic>
#include <chrono>

namespace minigo::vm {

class CompileActivity {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::duration kQuietTime = std::chrono::milliseconds(1);

  // Lives for as long as a goroutine waits for the compiler.
  class Wait {
   public:
    explicit Wait(CompileActivity& activity) : activity_(activity) { ++activity_.waiting_; }
    ~Wait() {
      constexpr auto kShortestThatCounts = std::chrono::microseconds(50);
      const Clock::time_point end = Clock::now();
      if (end - start_ > kShortestThatCounts) activity_.last_end_ = end;
      --activity_.waiting_;
    }
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;

   private:
    CompileActivity& activity_;
    const Clock::time_point start_ = Clock::now();
  };

  bool is_quiet() const { return waiting_ == 0 && Clock::now() - last_end_.load() > kQuietTime; }

 private:
  std::atomic<int> waiting_ = 0;
  std::atomic<Clock::time_point> last_end_{};
};

}  // namespace minigo::vm
