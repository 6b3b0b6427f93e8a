#include "tools/trace/recorder.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "tools/trace/payload.h"
#include "vm/machine/machine.h"
#include "vm/stack/frames.h"

namespace minigo::tools::trace {
namespace {

using bytecode::Origin;

constexpr size_t kChunkRecords = 512;

// Keeps the cost of an event from growing with the depth of a recursion in the library.
constexpr int kMostFrames = 48;

// Unlike vm::own_call, it compiles nothing and stops early, since it runs for every event.
void locate(Record& record, const bytecode::CodeSpace& code, const runtime::G& g) {
  vm::Frame frame = vm::Frame::top_of(static_cast<const vm::Goroutine&>(g), code);
  for (int depth = 0; depth < kMostFrames && !frame.is_past_first(); ++depth) {
    if (frame.code != nullptr) {
      for (const Origin* origin = &frame.origin();; origin = &frame.code->origins[origin->caller]) {
        if (origin->function->is_library) {
          record.library_call = origin->function;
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

uint32_t id_of(const runtime::G* g) { return g == nullptr ? 0 : static_cast<uint32_t>(g->id); }

}  // namespace

struct alignas(runtime::kCacheLine) Recorder::Buffer {
  runtime::SpinLock lock;  // Guards the rest against `stop`, and against the threads that share it.
  std::vector<std::vector<Record>> chunks;
  std::unique_ptr<std::deque<std::string>> payloads;
};

Recorder::Recorder(uint32_t limit)
    : limit_(limit),
      buffers_(new Buffer[kCountedThreads + 1]),
      dropped_(new runtime::EventCounts[kCountedThreads + 1]) {}

Recorder::~Recorder() = default;

void Recorder::record(const runtime::Event& event) {
  if (next_number_.load(std::memory_order_relaxed) < limit_ && keep(event)) return;
  if (count_only(event.m, event.kind)) return;
  count_from_now_on(dropped_.get());
  ++dropped_[kCountedThreads].counts[static_cast<size_t>(event.kind)];
}

bool Recorder::keep(const runtime::Event& event) {
  if (machine() == nullptr && event.g != nullptr) machine_ = &vm::Machine::of(*event.g);
  Buffer& buffer = buffers_[std::min(static_cast<uint32_t>(event.m), kCountedThreads)];
  const std::lock_guard guard(buffer.lock);
  const uint32_t number = next_number_.fetch_add(1, std::memory_order_relaxed);
  if (number >= limit_) return false;
  if (buffer.chunks.empty() || buffer.chunks.back().size() == kChunkRecords) {
    buffer.chunks.emplace_back().reserve(kChunkRecords);
  }
  Record& record = buffer.chunks.back().emplace_back(Record{.time = now(),
                                                            .value = event.value,
                                                            .object = event.object,
                                                            .number = number,
                                                            .g = id_of(event.g),
                                                            .other = id_of(event.other),
                                                            .m = event.m,
                                                            .p = static_cast<int16_t>(event.p),
                                                            .kind = event.kind});
  if (const runtime::G* actor = actor_of(event)) locate(record, machine()->code(), *actor);
  if (event.kind == EventKind::TimerSet) record.value -= machine()->scheduler().start_time();
  if (event.kind == EventKind::Create) {
    record.object = machine()->code().function_at(static_cast<const vm::Goroutine*>(event.g)->pc);
  }
  if (std::string payload = payload_of(event); !payload.empty()) {
    if (!buffer.payloads) buffer.payloads = std::make_unique<std::deque<std::string>>();
    record.payload = &buffer.payloads->emplace_back(std::move(payload));
  }
  return true;
}

int64_t Recorder::now() const {
  if (machine() == nullptr) return 0;
  const runtime::Scheduler& scheduler = machine()->scheduler();
  return scheduler.clock().now() - scheduler.start_time();
}

// A thread takes its number under its buffer's lock, so every number that was given out is found.
Recording Recorder::stop() {
  Recording recording;
  recording.records.resize(std::min(next_number_.exchange(limit_), limit_));
  for (uint32_t index = 0; index <= kCountedThreads; ++index) {
    Buffer& buffer = buffers_[index];
    const std::lock_guard guard(buffer.lock);
    for (const std::vector<Record>& chunk : buffer.chunks) {
      for (const Record& record : chunk) recording.records[record.number] = &record;
    }
    if (recording.records.size() < limit_) continue;
    for (size_t kind = 0; kind < kEventKinds; ++kind) {
      recording.dropped[kind] += dropped_[index].counts[kind].load(std::memory_order_relaxed);
    }
  }
  recording.end_time = now();
  recording.is_seeded = machine() != nullptr && machine()->scheduler().host().is_repeatable();
  return recording;
}

}  // namespace minigo::tools::trace
