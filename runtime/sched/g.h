// A G is a goroutine: plain data with no C++ stack. The executor derives from it to add its own
// stack and saved position.
//
// At any moment one party owns a G and alone may touch it: the M running it, the run queue holding
// it, or the thing it is parked on. Ownership passes through a lock or a run queue, which also
// orders the memory.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "runtime/sched/outcome.h"

namespace minigo::runtime {

class Bubble;
struct Coroutine;
struct G;
struct M;

enum class GStatus : uint8_t { Dead, Runnable, Running, Syscall, Waiting };

#define MINIGO_WAIT_REASONS(X)                      \
  X(None, "")                                       \
  X(Receive, "chan receive")                        \
  X(Send, "chan send")                              \
  X(ReceiveOnNilChannel, "chan receive (nil chan)") \
  X(SendOnNilChannel, "chan send (nil chan)")       \
  X(Select, "select")                               \
  X(SelectNoCases, "select (no cases)")             \
  X(Sleep, "sleep")                                 \
  X(IoWait, "IO wait")                              \
  X(Semaphore, "semacquire")                        \
  X(MutexLock, "sync.Mutex.Lock")                   \
  X(RWMutexRLock, "sync.RWMutex.RLock")             \
  X(RWMutexLock, "sync.RWMutex.Lock")               \
  X(WaitGroupWait, "sync.WaitGroup.Wait")           \
  X(CondWait, "sync.Cond.Wait")                     \
  X(Coroutine, "coroutine")                         \
  X(Finalizer, "finalizer wait")                    \
  X(Assist, "GC assist wait")                       \
  X(Collection, "wait for GC cycle")                \
  X(External, "syscall")                            \
  X(BubbleRun, "synctest.Run")                      \
  X(BubbleWait, "synctest.Wait")

#define MINIGO_AS_WAIT_REASON(name, text) name,
enum class WaitReason : uint8_t { MINIGO_WAIT_REASONS(MINIGO_AS_WAIT_REASON) };
#undef MINIGO_AS_WAIT_REASON

// Who could end a wait on a channel or a wait group. See bubble.h.
enum class WakeSource : uint8_t { Anywhere, OwnBubble };

// A parked G's place in one queue. A select has one for each case.
struct Waiter {
  G* g = nullptr;
  Waiter* next = nullptr;  // Null when in no queue.
  Waiter* previous = nullptr;
  void* object = nullptr;  // The channel, semaphore or descriptor whose queue this is.
  union {
    struct {
      void* value;   // What to send, or where to receive (null to discard).
      uint64_t* ok;  // Where a receive reports whether a value was sent, or null.
    } channel = {};
    Waiter* children[2];  // Of the first waiter on a semaphore: see SemaphoreTable.
    uint32_t ticket;      // On a condition variable.
  };
};

// Finishes a blocking operation once its G runs again. It may park the G once more.
using Continuation = Outcome (*)(G&);

struct G {
  GStatus status() const { return status_.load(std::memory_order_relaxed); }
  void set_status(GStatus status) { status_.store(status, std::memory_order_relaxed); }

  // What a traceback shows in brackets: "running", "chan receive" and so on.
  std::string_view describe_state() const;

  // With the world stopped, and the G parked: its stack has moved by `distance`, and whatever its
  // wait is to read or write there must follow.
  void follow_stack(std::span<const std::byte> old_stack, ptrdiff_t distance);

  M* m = nullptr;     // The thread that runs it; meaningful while Running or Syscall.
  G* link = nullptr;  // The next G of whichever GList holds it.
  Continuation continuation = nullptr;
  M* locked_m = nullptr;  // Set by LockOSThread.
  WaitReason wait_reason = WaitReason::None;
  bool is_system = false;      // Started by the runtime: not counted, and not shown in tracebacks.
  bool at_safe_point = false;  // Stopped between two operations, and not within one.
  bool watched = false;        // The executor hears of its end.
  uint8_t pins = 0;            // While it has any, it keeps its P and the world cannot stop.
  std::atomic<bool> interrupted = false;  // See World::interrupt.
  bool is_durably_blocked = false;        // Only ever in a bubble.

 private:
  std::atomic<GStatus> status_ = GStatus::Dead;

 public:
  // In a select, the first waker to replace kUndecided by its case's number has won the G.
  static constexpr int32_t kUndecided = -1;
  std::atomic<int32_t> select_winner = kUndecided;
  std::atomic<uint8_t> scan_state = 0;  // See RootScanner.

  Waiter waiter;                // For every wait but a select.
  void* wait_object = nullptr;  // What the program sees it waiting on; a root while it waits.
  union {
    uint64_t* result = nullptr;  // Where a select or a poll reports, in the G's stack.
    int64_t wait_start;          // When it first queued for a mutex.
  };
  std::unique_ptr<Waiter[]> select_waiters;  // Kept from one select to the next.
  uint32_t select_capacity = 0;
  uint32_t select_count = 0;  // Zero unless parked in a select.

  uint64_t id = 0;                 // The main goroutine's is 1.
  uint64_t parent_id = 0;          // Zero if no goroutine created it.
  Coroutine* coroutine = nullptr;  // The coroutine whose body it runs.
  Bubble* bubble = nullptr;        // Inherited from its creator.
  G* allocated_before = nullptr;   // See P::newest_g.
  int64_t timed_since = 0;         // See wait_observer.h.
};

// A first-in, first-out list threaded through G::link.
class GList {
 public:
  bool empty() const { return head_ == nullptr; }
  uint32_t size() const { return size_; }
  G* front() const { return head_; }

  void push_back(G& g) {
    g.link = nullptr;
    (head_ == nullptr ? head_ : tail_->link) = &g;
    tail_ = &g;
    ++size_;
  }

  void push_front(G& g) {
    if (head_ == nullptr) tail_ = &g;
    g.link = head_;
    head_ = &g;
    ++size_;
  }

  G* pop_front() {
    G* g = head_;
    if (g == nullptr) return nullptr;
    head_ = g->link;
    --size_;
    return g;
  }

  // Moves all of `other` to the back.
  void append(GList& other) {
    if (other.empty()) return;
    (head_ == nullptr ? head_ : tail_->link) = other.head_;
    tail_ = other.tail_;
    size_ += other.size_;
    other = {};
  }

 private:
  G* head_ = nullptr;
  G* tail_ = nullptr;
  uint32_t size_ = 0;
};

}  // namespace minigo::runtime
