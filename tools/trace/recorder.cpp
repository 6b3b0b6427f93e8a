#include "tools/trace/recorder.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "vm/machine/machine.h"
#include "vm/stack/frames.h"

namespace minigo::tools::trace {
namespace {

using bytecode::Origin;

// Keeps the cost of an event from growing with the depth of a recursion in the library.
constexpr int kMostFrames = 48;

// Unlike vm::own_call, it compiles nothing and stops early, since it runs for every event.
void locate(Record& record, const bytecode::CodeSpace& code, const runtime::G& g) {
  vm::Frame frame = vm::Frame::top_of(static_cast<const vm::Goroutine&>(g), code);
  for (int depth = 0; depth < kMostFrames && !frame.is_past_first(); ++depth) {
    if (frame.code != nullptr) {
      for (const Origin* origin = &frame.origin();; origin = &frame.code->origins[origin->caller]) {
        if (origin->function->is_library) {
          if (record.library_call == nullptr || !origin->function->is_wrapper) {
            record.library_call = origin->function;
          }
        } else if (!origin->function->is_wrapper) {
          record.site = origin;
          return;
        }
        if (origin->caller == Origin::kNoCaller) break;
      }
    }
    frame = frame.caller();
  }
}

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

void Recorder::record(const runtime::Event& event) {
  if (machine() == nullptr && event.g != nullptr) machine_ = &vm::Machine::of(*event.g);
  Record record{.time = now(),
                .value = event.value,
                .object = event.object,
                .g = id_of(event.g),
                .other = id_of(event.other),
                .m = event.m,
                .p = static_cast<int16_t>(event.p),
                .kind = event.kind,
                .payload = Payload::of(event)};
  if (const runtime::G* actor = actor_of(event)) locate(record, machine()->code(), *actor);
  if (event.kind == EventKind::TimerSet) record.value -= machine()->scheduler().start_time();
  if (event.kind == EventKind::Create) {
    record.object = machine()->code().function_at(static_cast<const vm::Goroutine*>(event.g)->pc);
  }
  keep(record);
}

void Recorder::keep(const Record& record) {
  const std::lock_guard guard(lock_);
  if (has_ended_) return;
  has_ended_ = record.kind == EventKind::ProgramEnd;
  if (recording_.records.size() < limit_) return recording_.records.push_back(record);
  Record& oldest = recording_.records[oldest_];
  ++recording_.dropped[static_cast<size_t>(oldest.kind)];
  opening_.absorb(oldest);
  oldest = record;
  if (++oldest_ == limit_) oldest_ = 0;
}

int64_t Recorder::now() const {
  if (machine() == nullptr) return 0;
  const runtime::Scheduler& scheduler = machine()->scheduler();
  return scheduler.clock().now() - scheduler.start_time();
}

// Once the end is recorded, no other thread touches what the lock guards.
Recording Recorder::stop() {
  record({.kind = EventKind::ProgramEnd});
  Recording recording = std::move(recording_);
  std::rotate(recording.records.begin(), recording.records.begin() + oldest_,
              recording.records.end());
  opening_.prepend_to(recording);
  recording.is_seeded = machine() != nullptr && machine()->scheduler().host().is_repeatable();
  return recording;
}

}  // namespace minigo::tools::trace
