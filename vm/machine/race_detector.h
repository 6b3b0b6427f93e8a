// The race detector of a seeded run. It learns the order of things from the runtime's events, and
// of memory accesses from the Watch instructions that the compiler adds. One thread calls it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/events/event.h"
#include "runtime/events/happens_before.h"
#include "runtime/events/shadow_memory.h"
#include "vm/stack/goroutine.h"

namespace minigo::runtime {
class Collection;
}

namespace minigo::vm {

using bytecode::AtomicAccess;

class RaceDetector final : public runtime::EventSink {
 public:
  static constexpr int kExitCode = 66;

  // Every event is passed on to `next`, if there is one.
  explicit RaceDetector(runtime::EventSink* next = nullptr) : next_(next) {}

  void record(const runtime::Event& event) override;

  // `g` has saved its position. A race is reported at once, and the program goes on.
  void access(Goroutine& g, const void* address, size_t size, bool is_write, std::string_view name);
  void access_atomically(Goroutine& g, const void* address, size_t size, AtomicAccess kind);

  // As in Go, a write to any file comes before each later read of any, since it may be what is
  // read.
  void before_writing_file(const runtime::G& g) { order_.release(id_of(&g), this); }
  void after_reading_file(const runtime::G& g) { order_.acquire(id_of(&g), this); }

  // For what is passed on by means that the detector does not see, as through a sync.Pool.
  void release(const runtime::G& g, const void* object) { order_.release(id_of(&g), object); }
  void acquire(const runtime::G& g, const void* object) { order_.acquire(id_of(&g), object); }

  // A library variable is initialised on first use, but counts as having been so before main.
  void begin_ignoring(const runtime::G& g) { ++facts_of(id_of(&g)).ignoring; }
  void end_ignoring(const runtime::G& g) { --facts_of(id_of(&g)).ignoring; }

  // Freed memory will be used again, by goroutines that owe its last users nothing.
  void forget_garbage(runtime::Collection& collection);

  size_t race_count() const { return reported_.size(); }

 private:
  using Id = runtime::HappensBefore::Id;

  struct Stack {
    std::vector<const Instruction*> frames;  // Innermost first.
    std::string_view name;                   // Of what the innermost was accessing.
  };
  struct Facts {
    uint32_t creation_stack = 0;
    uint16_t ignoring = 0;
    bool has_ended = false;
  };

  static Id id_of(const runtime::G* g) { return g == nullptr ? 0 : static_cast<Id>(g->id); }
  Facts& facts_of(Id g);

  void on_create(const runtime::G& child, const runtime::G* parent);
  void on_ready(const runtime::G& woken, const runtime::G* waker);
  void on_channel(const runtime::Event& event);
  void check(Goroutine& g, const void* address, size_t size, runtime::Access access,
             std::string_view name);
  uint32_t capture_stack(const Goroutine& g, std::string_view name);

  // race_report.cpp
  void report(Goroutine& g, const runtime::Access& access, const runtime::Race& race);

  runtime::EventSink* const next_;
  runtime::HappensBefore order_;
  runtime::ShadowMemory shadow_{order_};
  std::vector<Facts> facts_;
  const void* fired_timer_ = nullptr;
  Id finalizer_goroutine_ = 0;

  std::vector<Stack> stacks_{1};  // Number zero is no stack.
  std::unordered_map<uint64_t, uint32_t> stacks_by_hash_;
  std::set<std::pair<const Instruction*, const Instruction*>> reported_;
};

}  // namespace minigo::vm
