// What one step of a run touches that another goroutine could touch too. Two steps whose footprints
// do not conflict have the same effect in either order.
//
// Plain memory is left out. If the order of two accesses matters, then either synchronisation
// decides that order, or they race and the race detector says so.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/seeded/chooser.h"

namespace minigo::tools {

struct Touch {
  enum class Kind : uint8_t {
    Read,   // It commutes with others of its kind.
    Write,  // It conflicts with every other.
    // These are writes too, of which more is known.
    Lock,
    Unlock,
    Add,
    Done,
    Wait,
  };

  bool is_of_wait_group() const { return kind >= Kind::Add; }
  bool is_shared() const { return kind == Kind::Read; }

  const void* object = nullptr;
  Kind kind = Kind::Write;
  bool blocks = false;  // Of a Lock or a Wait.
  int64_t change = 0;   // By an Add or a Done, to a counter that was at `counter`.
  int64_t counter = 0;
};

class Footprint {
 public:
  const std::vector<Touch>& touches() const { return touches_; }
  bool reads_clock() const;

  // The operation that `candidate` is about to do.
  void add_next_operation(const Candidate& candidate);
  // A select that one channel wakes is withdrawn from its other channels.
  void add_waking(const runtime::G& woken);
  void add_clock_read();
  void add_clock_jump();
  void add_everything();
  void add(const Footprint& other);

  bool conflicts_with(const Footprint& other, bool ignores_wait_groups) const;

 private:
  void add_channel(const void* channel);
  void add_resumption(const runtime::G& g);
  void add_wait_group(const void* group, Touch::Kind kind, int64_t change);

  std::vector<Touch> touches_;
};

}  // namespace minigo::tools
