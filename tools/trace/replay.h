// Follows a run's events, and so knows where each goroutine is and which M has which P.
//
// Every form of the trace takes its picture of the machine from here. An event names the place
// that a goroutine goes to; the replay also checks that it was in a place from which it can.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/trace/record.h"

namespace minigo::tools::trace {

#define MINIGO_PLACES(X)                                   \
  X(NotCreated)                                            \
  X(Moving)  /* Runnable, and in the hands of a thread. */ \
  X(Runnext) /* Of a P. */                                 \
  X(Ring)    /* Of a P. */                                 \
  X(Global)                                                \
  X(Running) /* On an M. */                                \
  X(Syscall) /* On an M. */                                \
  X(Parked)                                                \
  X(Ended)

#define MINIGO_AS_PLACE(name) name,
enum class Place : uint8_t { MINIGO_PLACES(MINIGO_AS_PLACE) };
#undef MINIGO_AS_PLACE

// Where the record's goroutine goes. NotCreated if it stays where it is.
inline Place destination_of(const Record& record) {
  switch (record.kind) {
    case EventKind::Create:
    case EventKind::Yield:
    case EventKind::Preempt:
    case EventKind::Ready:
    case EventKind::Steal:
      return Place::Moving;
    case EventKind::QueueRunnext:
      return Place::Runnext;
    case EventKind::QueueLocal:
      return Place::Ring;
    case EventKind::QueueGlobal:
      return Place::Global;
    case EventKind::Run:
      return Place::Running;
    case EventKind::SyscallEnter:
      return Place::Syscall;
    case EventKind::SyscallExit:
      return record.value != 0 ? Place::Running : Place::Moving;
    case EventKind::Park:
      return Place::Parked;
    case EventKind::End:
      return Place::Ended;
    default:
      return Place::NotCreated;
  }
}

struct GoroutinePlace {
  Place place = Place::NotCreated;
  int32_t host = kNone;  // The P or M.
  uint32_t since = 0;    // How many events had been applied when it came there.

  bool is(Place wanted, int32_t on) const { return place == wanted && host == on; }
  bool is_runnable() const { return place >= Place::Moving && place <= Place::Global; }
};

// The element at `index`, for which `table` grows if need be.
template <typename Element>
Element& entry(std::vector<Element>& table, size_t index) {
  if (index >= table.size()) table.resize(index + 1);
  return table[index];
}

class Replay {
 public:
  // Returns false if the event is impossible after those before it. It is applied all the same.
  bool apply(const Record& record);

  GoroutinePlace where(uint64_t g) const { return g < gs_.size() ? gs_[g] : GoroutinePlace{}; }
  const std::vector<GoroutinePlace>& goroutines() const { return gs_; }  // By id.
  int32_t owner_of(int32_t p) const {
    return static_cast<size_t>(p) < ps_.size() ? ps_[p].owner : kNone;
  }

 private:
  struct P {
    int32_t owner = kNone;  // An M keeps it into a system call.
    uint64_t runnext = 0;
  };

  bool is_possible(const Record& record);
  bool can_run(const Record& record);
  void move(const Record& record, Place place);

  uint32_t applied_ = 0;
  std::vector<GoroutinePlace> gs_;
  std::vector<P> ps_;
  std::vector<uint64_t> g_of_m_;
};

}  // namespace minigo::tools::trace
