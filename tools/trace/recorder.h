// Keeps the last events of a run, and the state of the machine before the first of them.
//
// The records are in one queue under one lock. The runtime reports an event before it lets go of
// the goroutine, so cause comes before effect. The oldest go to the opening, a block at a time.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/events/event.h"
#include "runtime/sched/spin_lock.h"
#include "tools/trace/event_clock.h"
#include "tools/trace/locator.h"
#include "tools/trace/object_table.h"
#include "tools/trace/opening.h"
#include "tools/trace/record_queue.h"
#include "tools/trace/recording.h"

namespace minigo::tools::trace {

class Recorder final : public runtime::EventSink {
 public:
  explicit Recorder(uint32_t limit) : limit_(limit) {}

  // Nothing after a ProgramEnd is kept. Otherwise busy goroutines would push the cause of a panic
  // out of the queue while its traceback is printed.
  void record(const runtime::Event& event) override;
  // For an event that has already been copied out.
  void keep(const Record& record);

  // From any thread. No event's time is earlier than the last call before it: see event_clock.h.
  void tick();

  // From any thread, once, while the machine still exists.
  Recording stop();

  // Null until the first goroutine is created.
  vm::Machine* machine() const { return machine_.load(); }

 private:
  void attach(vm::Machine& machine);
  Record& push(EventKind kind);
  void drop_past_limit();

  const uint32_t limit_;
  std::atomic<vm::Machine*> machine_ = nullptr;

  alignas(runtime::kCacheLine) runtime::SpinLock lock_;  // Guards the rest.
  bool has_ended_ = false;
  EventClock clock_;
  RecordQueue records_;
  Locator locator_;
  ObjectTable objects_;
  Opening opening_;
};

}  // namespace minigo::tools::trace
