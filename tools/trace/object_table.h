// Which Object is at each address of the program's memory.
//
// An Object leaves the table when the collector finds it dead. It is reused when the last record
// that may mention it has been dropped, so a program that makes channels for ever needs no more
// memory for it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "tools/trace/cached_map.h"
#include "tools/trace/locator.h"
#include "tools/trace/record.h"

namespace minigo::vm {
class Machine;
}

namespace minigo::tools::trace {

class ObjectTable {
 public:
  // The object that `event` is about, which happened at `location`. Null if there is none to show.
  const Object* find(const runtime::Event& event, const Location& location, vm::Machine* machine) {
    const Sort sort = sort_of(event);
    if (sort == Sort::None) return nullptr;
    Object*& object = by_address_[event.object];
    if (object == nullptr) object = add(event.object, sort, location, *machine);
    if (object->name.empty() && location.site != nullptr) name(*object, event, *location.site);
    return object;
  }

  // `records` is how many there have been so far, including those dropped.
  void remove_garbage(const std::function<bool(const void*)>& is_dead, uint64_t records);
  // An object that only the first `dropped` records may mention, or null. It will be reused.
  const Object* reclaim(uint64_t dropped);

  // All that records point to. The table cannot be used after this.
  std::deque<Object> release() { return std::move(objects_); }

 private:
  struct Garbage {
    Object* object;
    uint64_t records;
  };

  static Sort sort_awaited(int64_t reason);
  static Sort sort_of(const runtime::Event& event) {
    const auto within = [&](EventKind first, EventKind last) {
      return event.kind >= first && event.kind <= last;
    };
    if (event.object == nullptr) return Sort::None;
    if (within(EventKind::Lock, EventKind::ReadUnlock)) return Sort::Lock;
    if (within(EventKind::ChannelMake, EventKind::ChannelWait)) return Sort::Channel;
    if (event.kind == EventKind::Park) return sort_awaited(event.value);
    if (within(EventKind::TimerSet, EventKind::TimerFire)) return Sort::Timer;
    if (within(EventKind::WaitGroupAdd, EventKind::WaitGroupPass)) return Sort::WaitGroup;
    if (within(EventKind::CondNotify, EventKind::CondPass)) return Sort::Cond;
    return Sort::None;
  }

  static void name(Object& object, const runtime::Event& event, const bytecode::Origin& site);
  Object* add(const void* address, Sort sort, const Location& location, vm::Machine& machine);

  CachedMap<const void*, Object*> by_address_;
  std::deque<Object> objects_;
  std::deque<Garbage> garbage_;  // The oldest first.
  std::vector<Object*> free_;
};

}  // namespace minigo::tools::trace
