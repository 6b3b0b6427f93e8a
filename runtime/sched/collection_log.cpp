#include "runtime/sched/collection_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "runtime/events/event.h"
#include "runtime/sched/clock.h"

namespace minigo::runtime {
namespace {

// As Go has it: two digits, unless that would round off whole milliseconds.
std::string milliseconds(int64_t nanoseconds) {
  if (nanoseconds < kMicrosecond) return "0";
  const int decimals = nanoseconds >= 10 * kMillisecond   ? 0
                       : nanoseconds >= kMillisecond      ? 1
                       : nanoseconds >= kMillisecond / 10 ? 2
                                                          : 3;
  return fmt::format("{:.{}f}", static_cast<double>(nanoseconds) / kMillisecond, decimals);
}

}  // namespace

void CollectionLog::add(CollectionRecord& record) {
  const std::lock_guard lock(mutex_);
  record.number = ++count_;
  totals_.forced += record.is_forced ? 1 : 0;
  totals_.pauses += record.pauses();
  totals_.processor_time +=
      std::accumulate(record.marking.begin(), record.marking.end(), record.pauses() * record.procs);
  if (recent_.size() == kCapacity) recent_.pop_front();
  recent_.push_back(record);
}

std::string CollectionLog::trace_line(const CollectionRecord& record) const {
  const auto marking = [&](MarkRole role) {
    return milliseconds(record.marking[static_cast<size_t>(role)]);
  };
  const auto megabytes = [](uint64_t bytes) { return bytes >> 20; };
  const CollectionSizes& sizes = record.sizes;
  return fmt::format(
      "gc {} @{:.3f}s {}%: {}+{}+{} ms clock, {}+{}/{}/{}+{} ms cpu, {}->{}->{} MB, {} MB goal, "
      "{} MB stacks, {} MB globals, {} P{}",
      record.number, static_cast<double>(record.start) / kSecond,
      100 * totals().processor_time / std::max<int64_t>(record.end * record.procs, 1),
      milliseconds(record.first_pause), milliseconds(record.end - record.start - record.pauses()),
      milliseconds(record.later_pauses), milliseconds(record.first_pause * record.procs),
      marking(MarkRole::Assist), marking(MarkRole::Periodic), marking(MarkRole::Idle),
      milliseconds(record.later_pauses * record.procs), megabytes(sizes.at_start),
      megabytes(sizes.at_end), megabytes(sizes.live), megabytes(sizes.goal),
      megabytes(sizes.stacks), megabytes(sizes.globals), record.procs,
      record.is_forced ? " (forced)" : "");
}

CollectionLog::Totals CollectionLog::totals() const {
  const std::lock_guard lock(mutex_);
  return totals_;
}

std::deque<CollectionRecord> CollectionLog::recent() const {
  const std::lock_guard lock(mutex_);
  return recent_;
}

}  // namespace minigo::runtime
