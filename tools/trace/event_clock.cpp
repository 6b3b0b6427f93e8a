#include "tools/trace/event_clock.h"

#include <chrono>

namespace minigo::tools::trace {

uint64_t read_cycle_counter() {
#if defined(__x86_64__)
  return __builtin_ia32_rdtsc();
#else
  return std::chrono::steady_clock::now().time_since_epoch().count();
#endif
}

void EventClock::start(runtime::Clock& clock, int64_t start, uint64_t exact_events,
                       Counter counter) {
  clock_ = &clock;
  counter_ = counter;
  start_ = start;
  exact_events_ = exact_events;
  first_ = window_ = {clock.now() - start, counter()};
}

// A counter that jumps, as when a thread moves to a processor whose own is not in step, ends the
// burst as a pause does. So no time is ever further out than a window is long.
void EventClock::update() {
  if (clock_ == nullptr) return;
  if (events_ % kWindowEvents == 0) return begin_window();
  if (is_in_burst_) {
    const auto cycles = static_cast<int64_t>(counter_() - window_.cycles);
    const double elapsed = static_cast<double>(cycles) * time_per_cycle_;
    is_in_burst_ = elapsed >= 0 && elapsed < kWindowTime;
    if (is_in_burst_) time_ = window_.time + static_cast<int64_t>(elapsed);
  }
  if (!is_in_burst_) time_ = clock_->now() - start_;
  is_time_fresh_ = is_in_burst_;
}

void EventClock::begin_window() {
  const Reading now = {clock_->now() - start_, counter_()};
  is_in_burst_ = events_ >= exact_events_ && now.time - window_.time < kWindowTime &&
                 now.cycles > first_.cycles;
  if (is_in_burst_) {
    time_per_cycle_ = static_cast<double>(now.time - first_.time) /
                      static_cast<double>(now.cycles - first_.cycles);
  }
  window_ = now;
  time_ = now.time;
  is_time_fresh_ = is_in_burst_;
}

}  // namespace minigo::tools::trace
