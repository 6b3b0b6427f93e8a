// The event sink is the interface through which tracers and race detectors watch the runtime.
//
// The runtime reports each event on the thread where it happens, at a moment when that thread
// still owns the goroutine concerned. So the events of one goroutine reach the sink in order, and
// a sink may read the saved position of `g`. With no sink, a report costs one predictable branch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace minigo::runtime {

struct G;

// Each row says what `g`, `other`, `object` and `value` hold. Unnamed fields are zero.
#define MINIGO_EVENTS(X)                                                                 \
  X(Create, "g was created by other, if any")                                            \
  X(QueueRunnext, "g entered runnext")                                                   \
  X(QueueLocal, "g entered the ring")                                                    \
  X(QueueGlobal, "g entered the global queue")                                           \
  X(Run, "g began to run; value is a Source")                                            \
  X(Yield, "g gave way")                                                                 \
  X(Preempt, "g used up its time slice")                                                 \
  X(Park, "g parked on object; value is a WaitReason")                                   \
  X(Ready, "g was woken by other, if any")                                               \
  X(End, "g ended")                                                                      \
  X(Overflow, "a full ring spilled value Gs")                                            \
  X(Batch, "value Gs were taken from the global queue")                                  \
  X(Steal, "g was stolen from P number value")                                           \
  X(ThreadCreate, "M number value was created")                                          \
  X(ThreadSpin, "the M began to spin")                                                   \
  X(ThreadPark, "the M joined the idle list")                                            \
  X(ThreadPoll, "the M began to wait in the poller")                                     \
  X(ThreadEnd, "the M ended with its locked G")                                          \
  X(Acquire, "the M took the P")                                                         \
  X(Release, "the M let the P go")                                                       \
  X(SyscallEnter, "g entered a system call")                                             \
  X(SyscallExit, "g left a system call; value is 1 if it found a P")                     \
  X(HandOff, "the P was taken from a blocked M")                                         \
  X(Resize, "GOMAXPROCS became value")                                                   \
  X(TimerSet, "timer object, or the sleep of g, is due at value")                        \
  X(TimerFire, "timer object, or the sleep of g, fell due")                              \
  X(ChannelMake, "g made channel object of capacity value")                              \
  X(ChannelSend, "g sent on object, to other or else the buffer, which now holds value") \
  X(ChannelReceive, "g received on object, releasing other if any; value are buffered")  \
  X(ChannelReceiveClosed, "g found object closed and empty")                             \
  X(ChannelClose, "g closed object")                                                     \
  X(ChannelDrain, "g emptied the buffer of object, by stopping or resetting its timer")  \
  X(ChannelWait, "g joined a queue of object; value is 1 for sendq")                     \
  X(Select, "the select of g chose case number value, or -1 for default")                \
  X(Lock, "g locked object")                                                             \
  X(Unlock, "g is unlocking object")                                                     \
  X(ReadLock, "g locked object for reading")                                             \
  X(ReadUnlock, "g is giving up a read lock of object")                                  \
  X(WaitGroupAdd, "g is adding value to object")                                         \
  X(WaitGroupPass, "g saw object reach zero")                                            \
  X(CondNotify, "g signalled object; value is 1 for a broadcast")                        \
  X(CondPass, "the wait of g on object was answered")                                    \
  X(ProgramEnd, "the program began to end, by the doing of g if any")                    \
  X(CollectionStart, "the world stopped for the collector; value is a CollectorPause")   \
  X(CollectionEnd, "that pause ended; value is 1 if marking goes on beside the program") \
  X(MarkStart, "the M began to mark, for g if that assists; value is a MarkRole")        \
  X(MarkEnd, "the M stopped marking, having scanned value bytes")                        \
  X(SweepEnd, "the last span was swept; a collection's sweeping began at its end")

#define MINIGO_AS_EVENT_KIND(name, meaning) name,
enum class EventKind : uint8_t { MINIGO_EVENTS(MINIGO_AS_EVENT_KIND) };
#undef MINIGO_AS_EVENT_KIND

#define MINIGO_COUNT_EVENT(name, meaning) +1  // NOLINT(bugprone-macro-parentheses)
inline constexpr size_t kEventKinds = 0 MINIGO_EVENTS(MINIGO_COUNT_EVENT);
#undef MINIGO_COUNT_EVENT

std::string_view name(EventKind kind);

// Where a G that begins to run came from.
enum class Source : uint8_t {
  Runnext,
  Ring,
  GlobalTick,
  GlobalBatch,
  Stolen,
  Poller,
  Coroutine,
  Chosen,  // By a seeded run, in which every runnable G waits in the global queue.
};

// Why the collector has stopped the world.
enum class CollectorPause : uint8_t {
  Whole,   // To do all of a collection.
  Start,   // To begin marking, which for a small heap also ends in this pause.
  Finish,  // To end marking, unless it turns out that there is more to do.
};

// Why a P is marking.
enum class MarkRole : uint8_t {
  Idle,      // It has no goroutine to run.
  Assist,    // Its goroutine has allocated, and pays for that.
  Periodic,  // No P is idle, so each gives the collector a share of its time.
};

struct Event {
  static constexpr int32_t kNone = -1;

  EventKind kind;
  int32_t p = kNone;
  int32_t m = kNone;
  const G* g = nullptr;
  const G* other = nullptr;
  const void* object = nullptr;
  int64_t value = 0;
};

class EventSink {
 public:
  virtual ~EventSink() = default;

  // Called from many threads at once, often under a runtime lock: it must not call the runtime.
  // Calls with the same `event.m` (other than kNone) never overlap.
  virtual void record(const Event& event) = 0;
};

}  // namespace minigo::runtime
