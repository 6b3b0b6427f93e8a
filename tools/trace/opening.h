// The state of the machine where a trace opens, for a run whose first events were dropped.
//
// It takes the dropped records in order, and remembers only what still matters: where each live
// goroutine is, what each thread does, what is in each channel and who holds each lock. At the end
// it turns that back into a few records, which lead an empty machine straight to the same state. So
// nothing that reads a trace needs a second way to learn of a queue.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "tools/trace/id_map.h"
#include "tools/trace/recording.h"
#include "tools/trace/replay.h"

namespace minigo::tools::trace {

class Opening {
 public:
  void absorb(std::span<const Record> records);
  // The collector has freed it, and no later record mentions it.
  void forget(const Object& object);
  // Puts its records before those of `recording`, which are the ones that followed.
  void prepend_to(Recording& recording) const;

 private:
  // The part of a record that is needed to make it again.
  struct Fact {
    uint64_t order = 0;  // Among the dropped records, from one.
    int64_t value = 0;
    const Object* object = nullptr;
    const bytecode::Origin* site = nullptr;
    const bytecode::Function* library_call = nullptr;
    uint64_t g = 0;
    EventKind kind = {};

    Record record() const;
  };
  struct Goroutine {
    Identity identity;
    Fact arrival;
    std::vector<Fact> waits;  // In the queues of channels.
    Place place = Place::NotCreated;
    int32_t host = kNone;
    uint32_t locks = 0;  // One that has ended is remembered while it holds any.
  };
  struct Thread {
    bool is_alive = false;
    Fact activity;  // Spinning, asleep, polling or marking. None if its order is zero.
  };
  struct Processor {
    int32_t owner = kNone;
    uint64_t runnext = 0;
  };
  struct Channel {
    Fact making;
    BufferedValues<Payload> buffer;
    int64_t length = 0;
    bool is_closed = false;
  };
  using Holders = std::vector<Fact>;  // Of one lock.

  Fact fact_of(const Record& record) const;
  void absorb(const Record& record);
  void absorb_move(const Record& record, Goroutine& g, Place place);
  void absorb_thread(const Record& record);
  void absorb_channel(const Record& record);
  void absorb_lock(const Record& record, Goroutine& g);
  void release(Holders& holders, size_t index);

  bool is_waiting(const Goroutine& g) const;
  int16_t p_of(int32_t m) const;
  void add_threads(std::deque<Record>& out) const;
  void add_channels(const std::deque<Record>& later, std::deque<Record>& out) const;
  void add_goroutines(std::deque<Record>& out) const;
  void add_activities(std::deque<Record>& out) const;
  Record arrival_of(const Goroutine& g) const;

  uint64_t absorbed_ = 0;
  int64_t procs_ = 0;
  std::array<uint64_t, kEventKinds> counts_ = {};
  IdMap<Goroutine> goroutines_;
  std::vector<Thread> threads_;
  std::vector<Processor> processors_;
  // By an object's index.
  std::vector<Channel> channels_;
  std::vector<Holders> locks_;
  std::deque<Record> phases_;  // The collector's latest changes of phase.
};

}  // namespace minigo::tools::trace
