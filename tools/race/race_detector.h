// The race detector of a seeded run. It learns the order of things from the runtime's events, and
// of memory accesses from the Watch instructions that the compiler adds. One thread calls it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/events/event.h"
#include "tools/race/happens_before.h"
#include "tools/race/shadow_memory.h"
#include "vm/machine/race_observer.h"

namespace minigo::tools {

class RaceDetector final : public runtime::EventSink, public vm::RaceObserver {
 public:
  // Every event is passed on to `next`, if there is one.
  explicit RaceDetector(runtime::EventSink* next = nullptr) : next_(next) {}

  void record(const runtime::Event& event) override;

  // A race is reported at once, and the program goes on.
  void access(vm::Goroutine& g, const void* address, size_t size, bool is_write,
              std::string_view name) override;
  void access_atomically(vm::Goroutine& g, const void* address, size_t size,
                         bytecode::AtomicOperation kind) override;
  void lend(const runtime::G& g, const void* address, size_t size, std::string_view name) override;
  void release(const runtime::G& g, const void* object) override {
    order_.release(id_of(&g), object);
  }
  void acquire(const runtime::G& g, const void* object) override {
    order_.acquire(id_of(&g), object);
  }
  void release_instead(const runtime::G& g, const void* object) override {
    order_.release_instead(id_of(&g), object);
  }
  void begin_hiding_order(const runtime::G& g) override { order_.hide(id_of(&g), 1); }
  void end_hiding_order(const runtime::G& g) override { order_.hide(id_of(&g), -1); }
  void begin_ignoring(const runtime::G& g) override { ++facts_of(id_of(&g)).ignoring; }
  void end_ignoring(const runtime::G& g) override { --facts_of(id_of(&g)).ignoring; }
  void forget_garbage(runtime::Collection& collection) override;
  size_t race_count() const override { return reported_.size(); }

 private:
  using Id = HappensBefore::Id;
  using Line = std::pair<std::string_view, uint32_t>;  // With its file.

  struct Stack {
    std::vector<vm::CodeAddress> frames;  // Innermost first.
    std::string_view name;                // Of what the innermost was accessing.
    std::string_view lent_as;             // What the program called that, if it was an argument.
  };
  struct Loan {
    uintptr_t start = 0;
    size_t size = 0;
    std::string_view name;
  };
  struct Facts {
    std::array<Loan, 2> loans;  // The latest first.
    uint32_t creation_stack = 0;
    uint16_t ignoring = 0;
    bool has_ended = false;
  };

  static Id id_of(const runtime::G* g) { return g == nullptr ? 0 : static_cast<Id>(g->id); }
  Facts& facts_of(Id g);

  void on_create(const runtime::G& child, const runtime::G* parent);
  void on_ready(const runtime::G& woken, const runtime::G* waker);
  void on_channel(const runtime::Event& event);
  void on_lock(const runtime::Event& event);
  void check(const vm::Goroutine& g, const void* address, size_t size, Access access,
             std::string_view name);
  uint32_t capture_stack(const vm::Goroutine& g, std::string_view name = {},
                         std::string_view lent_as = {});

  // race_report.cpp
  void report(const vm::Goroutine& g, const Access& access, const Race& race);

  runtime::EventSink* const next_;
  HappensBefore order_;
  ShadowMemory shadow_{order_};
  std::vector<Facts> facts_;
  const void* fired_timer_ = nullptr;
  Id finalizer_goroutine_ = 0;

  std::vector<Stack> stacks_{1};  // Number zero is no stack.
  std::unordered_map<uint64_t, uint32_t> stacks_by_hash_;
  std::set<std::pair<vm::CodeAddress, vm::CodeAddress>> racing_places_;
  std::set<std::pair<uintptr_t, std::pair<Line, Line>>> reported_;  // By address.
};

}  // namespace minigo::tools
