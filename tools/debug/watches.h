// The watchpoints of a running process.
//
// Most writes are noted just before they happen, even those that change nothing. Natives and the
// first stores into a new object are not, so the memory is also compared at every tick. Either way
// a hit is known at the tick after the write, and the tick before it is where going back stops.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/moment.h"
#include "vm/machine/machine.h"

namespace minigo::tools::debug {

class Watches {
 public:
  struct Hit {
    Reason reason;
    int id;
    std::string text;
  };

  // A search that only wants to know when does without the texts.
  Watches(vm::Machine& machine, const Activations& activations, std::vector<Watchpoint> watchpoints,
          bool writes_texts);

  bool empty() const { return watches_.empty(); }

  // At each tick: first for what has happened since the last, and then for what is about to.
  std::optional<Hit> arrive(Tick now, const Moment& moment);
  void depart(const Moment& moment);
  // In place of the store that an Assign or a Capture stands for.
  void assign(const Moment& moment);

  void after_marking(const std::function<bool(const void*)>& is_live);

 private:
  struct Watch {
    bool overlaps(uint64_t address, uint64_t bytes) const;

    const Watchpoint* watchpoint;
    WatchTarget target;
    const std::byte* memory = nullptr;  // Null until it is known and can be read.
    std::string copy;
    std::optional<std::string> access;   // The start of the text for one that has been noted.
    std::optional<std::string> element;  // Of one entry of a map, before that access.
    bool lacks_new_value = false, is_freed = false;
  };

  void find_memory(Watch& watch, const Activation* call) const;
  std::optional<Hit> examine(Watch& watch, Tick now, const Moment& moment) const;
  const runtime::Type* type_of(const Watch& watch) const;
  std::optional<std::string> element_of(const Watch& watch) const;
  std::string value_at(const Watch& watch, const void* memory) const;
  std::string subject(const Watch& watch, const Moment& moment, std::string_view verb) const;

  vm::Machine& machine_;
  const std::vector<Watchpoint> watchpoints_;
  const bool writes_texts_;
  std::vector<Watch> watches_;
};

}  // namespace minigo::tools::debug
