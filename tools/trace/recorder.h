// Keeps the first events of a run, and counts the rest.
//
// Each thread appends to a buffer of its own. One shared counter numbers the events, and since the
// runtime reports an event before it lets go of the goroutine, cause is numbered before effect.
// Once the counter reaches the limit it is only read, so a long run's threads share nothing.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runtime/events/event.h"
#include "runtime/sched/spin_lock.h"

namespace minigo::bytecode {
struct Function;
struct Origin;
}  // namespace minigo::bytecode
namespace minigo::vm {
class Machine;
}

namespace minigo::tools::trace {

using runtime::EventKind;
using runtime::kEventKinds;

inline constexpr int32_t kNone = runtime::Event::kNone;  // For a P or an M.

// An event, with what it points to copied out. Goroutines are known by their ids; zero is none.
struct Record {
  int64_t time = 0;  // Nanoseconds since the scheduler started, as is a TimerSet's value.
  int64_t value = 0;
  const void* object = nullptr;            // For Create, the new goroutine's bytecode::Function.
  const bytecode::Origin* site = nullptr;  // The innermost line of the program's own, if any.
  const bytecode::Function* library_call = nullptr;  // What that line had called, if anything.
  const std::string* payload = nullptr;              // The value that entered a channel, as text.
  uint32_t number = 0;
  uint32_t g = 0, other = 0;
  int32_t m = 0;
  int16_t p = 0;
  EventKind kind = {};
};

struct Recording {
  std::vector<const Record*> records;  // In order. They last as long as the recorder.
  std::array<uint64_t, kEventKinds> dropped = {};
  int64_t end_time = 0;
  bool is_seeded = false;
};

class Recorder final : public runtime::EventSink {
 public:
  explicit Recorder(uint32_t limit);
  ~Recorder() override;

  void record(const runtime::Event& event) override;

  // From any thread, once, while the machine still exists. Later events are not kept.
  Recording stop();

  // Null until the first goroutine is created.
  vm::Machine* machine() const { return machine_.load(); }

 private:
  struct Buffer;

  bool keep(const runtime::Event& event);
  int64_t now() const;

  const uint32_t limit_;
  // By M. The last of each is shared by the Ms beyond kCountedThreads and by other threads.
  const std::unique_ptr<Buffer[]> buffers_;
  const std::unique_ptr<runtime::EventCounts[]> dropped_;
  std::atomic<vm::Machine*> machine_ = nullptr;
  alignas(runtime::kCacheLine) std::atomic<uint32_t> next_number_ = 0;
};

}  // namespace minigo::tools::trace
