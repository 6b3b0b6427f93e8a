#include "tools/network/fault_injector.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::tools::network {
namespace {

constexpr size_t kMostLinesKept = 8;

bool one_in(runtime::Random& random, uint32_t count) { return random.below(count) == 0; }

}  // namespace

runtime::Random FaultInjector::new_generator() {
  return runtime::Random(runtime::Random(runtime::Random(seed_).next() + ++generators_).next());
}

// Headers and length prefixes are at the start, so half of the cuts fall within a few bytes.
size_t FaultInjector::read_size(runtime::Random& random, size_t count) const {
  constexpr size_t kFewBytes = 8;
  if (!faults_.short_reads || count <= 1 || !one_in(random, 3)) return count;
  const size_t most = one_in(random, 2) ? std::min(count - 1, kFewBytes) : count - 1;
  return 1 + random.below(static_cast<uint32_t>(most));
}

// From 1 to 256 ms: enough to reorder messages, and too little for a sound timeout.
int64_t FaultInjector::delay(runtime::Random& random) const {
  return faults_.delays && one_in(random, 4) ? runtime::kMillisecond << random.below(9) : 0;
}

// Most connections are spared, so that a retry can succeed. Most others are reset early.
std::optional<uint32_t> FaultInjector::writes_before_reset(runtime::Random& random) const {
  if (!faults_.resets || !one_in(random, 6)) return std::nullopt;
  return random.below(1U << random.below(6));
}

void FaultInjector::after(runtime::M& m, int64_t nanoseconds,
                          std::function<void(runtime::M&)> action) {
  Alarm& alarm = alarms_.emplace_back();
  alarm.owner = this;
  alarm.action = std::move(action);
  alarm.fire = [](runtime::M& on, runtime::Timer& timer, int64_t) {
    auto& due = static_cast<Alarm&>(timer);
    due.action(on);
    due.owner->alarms_.remove_if([&](const Alarm& each) { return &each == &due; });
  };
  runtime::add_timer(m, {m.scheduler.clock().after(nanoseconds), &alarm, nullptr});
}

void FaultInjector::log(std::string line) {
  ++line_count_;
  if (last_lines_.size() == kMostLinesKept) last_lines_.pop_front();
  last_lines_.push_back(std::move(line));
}

std::string FaultInjector::report() const {
  if (line_count_ == 0) return "";
  std::string text =
      line_count_ == last_lines_.size()
          ? "The faults that the seed injected:\n"
          : fmt::format("The last of {} faults that the seed injected:\n", line_count_);
  for (const std::string& line : last_lines_) text += "  " + line + '\n';
  return text;
}

}  // namespace minigo::tools::network
