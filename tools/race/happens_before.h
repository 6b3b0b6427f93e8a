// The order that Go's memory model puts on what goroutines do, kept as vector clocks.
//
// A goroutine's life is cut into moments by its releases. A release publishes all that it knows to
// have happened, and whoever acquires that knows it too. Goroutines are known by their ids, and
// locks and channels by their addresses.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <unordered_map>

#include "tools/race/vector_clock.h"

namespace minigo::tools {

class HappensBefore {
 public:
  using Id = uint32_t;

  uint32_t moment_of(Id g) { return goroutine(g).moment; }
  // Whether what `other` did at `moment` happens before what `g` does now.
  bool precedes(Id other, uint32_t moment, Id g) {
    return other == g || moment <= goroutine(g).known.get(other);
  }

  // The next operation of `to` comes after all that `from` has done.
  void order(Id from, Id to) { learn(to, publish(from)); }
  // The next operation of `g` comes after all that any goroutine has done.
  void order_after_everything(Id g);
  // While the changes do not add up to zero, `g` neither publishes nor learns anything.
  void hide(Id g, int32_t change) { goroutine(g).hiding += change; }
  void end(Id g) { goroutine(g).known = {}; }

  void acquire(Id g, const void* object);
  void release(Id g, const void* object);          // Adds to what earlier releases left.
  void release_instead(Id g, const void* object);  // Replaces it, as an atomic store does.

  // A send happens before its receive, and the nth receive before send number n + capacity.
  void make_channel(const void* channel, uint64_t capacity);
  void send_to_buffer(Id g, const void* channel);
  void receive_from_buffer(Id g, const void* channel);

  // Drops what is kept for objects that have been freed.
  void forget(const std::function<bool(const void*)>& is_dead);

 private:
  struct Goroutine {
    VectorClock known;
    uint32_t moment = 1;
    int32_t hiding = 0;
  };
  struct Channel {
    uint64_t capacity = 0;
    uint64_t sends = 0;
    std::list<VectorClock> sent, received;  // Not yet matched, oldest first.
  };

  Goroutine& goroutine(Id g) {
    if (g >= goroutines_.size()) goroutines_.resize(g + 1);
    return goroutines_[g];
  }
  const VectorClock& publish(Id g);
  void learn(Id g, const VectorClock& clock) {
    Goroutine& self = goroutine(g);
    if (self.hiding == 0) self.known.join(clock);
  }
  void learn_oldest(Id g, std::list<VectorClock>& clocks);

  const VectorClock nothing_{};
  std::deque<Goroutine> goroutines_;
  std::unordered_map<const void*, VectorClock> objects_;
  std::unordered_map<const void*, Channel> channels_;
};

}  // namespace minigo::tools
