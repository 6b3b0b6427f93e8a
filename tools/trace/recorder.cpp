#include "tools/trace/recorder.h"

#include <mutex>

#include "runtime/gc/collection.h"
#include "vm/machine/machine.h"

namespace minigo::tools::trace {
namespace {

// The goroutine whose code caused the event. Moving a goroutine about leaves it on the same line.
const runtime::G* actor_of(const runtime::Event& event) {
  switch (event.kind) {
    case EventKind::Create:
    case EventKind::Ready:
      return event.other;
    case EventKind::QueueRunnext:
    case EventKind::QueueLocal:
    case EventKind::QueueGlobal:
    case EventKind::Steal:
    case EventKind::End:
      return nullptr;
    default:
      return event.g;
  }
}

uint64_t id_of(const runtime::G* g) { return g == nullptr ? 0 : g->id; }

}  // namespace

// It writes each field where the record is kept. Copying a whole one would wait for those stores.
void Recorder::record(const runtime::Event& event) {
  const std::lock_guard guard(lock_);
  if (has_ended_) return;
  if (machine() == nullptr && event.g != nullptr) [[unlikely]]
    attach(vm::Machine::of(*event.g));
  vm::Machine* const machine = this->machine();
  const auto* actor = static_cast<const vm::Goroutine*>(actor_of(event));
  const Location location =
      actor != nullptr ? locator_.locate(*actor, machine->code()) : Location{};

  Record& record = push(event.kind);
  record.time = clock_.time_of(event.kind);
  record.value = event.value;
  record.object = objects_.find(event, location, machine);
  record.site = location.site;
  record.library_call = location.library_call;
  record.g = id_of(event.g);
  record.other = id_of(event.other);
  record.m = event.m;
  record.p = static_cast<int16_t>(event.p);
  record.kind = event.kind;
  record.has_payload = Payload::is_in(event);
  if (record.has_payload) record.payload.copy_from(event);
  if (event.kind == EventKind::TimerSet) record.value -= machine->scheduler().start_time();
  if (event.kind == EventKind::Create) {
    record.entry = machine->code().function_at(static_cast<const vm::Goroutine*>(event.g)->pc);
  }
}

void Recorder::keep(const Record& record) {
  const std::lock_guard guard(lock_);
  if (!has_ended_) push(record.kind) = record;
}

void Recorder::tick() {
  const std::lock_guard guard(lock_);
  clock_.expire();
}

[[gnu::noinline]] void Recorder::attach(vm::Machine& machine) {
  machine_ = &machine;
  const runtime::Scheduler& scheduler = machine.scheduler();
  // A seeded run's clock is cheap to read, and stands still through what would look like a burst.
  clock_.start(scheduler.clock(), scheduler.start_time(),
               scheduler.host().is_repeatable() ? UINT64_MAX : limit_);
  machine.on_garbage_known([this](const runtime::Collection& collection) {
    const std::lock_guard guard(lock_);
    if (has_ended_) return;
    objects_.remove_garbage([&](const void* object) { return !collection.is_marked(object); },
                            records_.pushed());
  });
}

[[gnu::always_inline]] inline Record& Recorder::push(EventKind kind) {
  if (kind == EventKind::ProgramEnd) has_ended_ = true;
  if (records_.is_at_end_of_block() && records_.size() > limit_) [[unlikely]]
    drop_past_limit();
  return records_.push();
}

[[gnu::noinline]] void Recorder::drop_past_limit() {
  while (records_.size() > limit_) opening_.absorb(records_.pop(records_.size() - limit_));
  while (const Object* garbage = objects_.reclaim(records_.popped())) opening_.forget(*garbage);
}

// Once the end is recorded, no other thread touches what the lock guards.
Recording Recorder::stop() {
  record({.kind = EventKind::ProgramEnd});
  drop_past_limit();
  Recording recording;
  while (records_.size() > 0) {
    const std::span<const Record> oldest = records_.pop(limit_);
    recording.records.insert(recording.records.end(), oldest.begin(), oldest.end());
  }
  opening_.prepend_to(recording);
  recording.objects = objects_.release();
  recording.is_seeded = machine() != nullptr && machine()->scheduler().host().is_repeatable();
  return recording;
}

}  // namespace minigo::tools::trace
