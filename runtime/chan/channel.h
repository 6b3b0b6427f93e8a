// A channel is a ring buffer with a queue of parked goroutines at each end.
//
// Invariants, whenever `lock` is free:
//   - Receivers wait only while the buffer is empty, and senders only while it is full.
//     An unbuffered channel counts as both. (A select that has been won elsewhere may linger.)
//   - Nobody waits on a closed channel.
// Lock order: channels by ascending address (a select holds several), then a timer heap, then the
// scheduler.
//
// Values travel as whole 8-byte slots, exactly as they lie in a frame: every `value` below points
// at ceil(size / 8) slots, so a small integer arrives extended as it was sent, and a value of size
// zero is neither read nor written. See outcome.h for the rules of parking.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/sched/g.h"
#include "runtime/sched/spin_lock.h"
#include "runtime/sched/wait_queue.h"

namespace minigo::runtime {

struct ChannelTimer;
struct Type;

// Lives on the Go heap.
struct Channel {
  // These six never change once the channel is shared.
  const Type* element;
  uint64_t* buffer;
  ChannelTimer* timer;  // Set if a time.Timer or a time.Ticker feeds the channel.
  uint64_t capacity;
  uint32_t bubble;  // The id of the bubble that it was made in, whose members alone may use it.
  uint16_t element_slots;

  SpinLock lock;  // Guards every write below. The atomics may be read without it.
  std::atomic<bool> closed;
  std::atomic<uint64_t> length;
  uint64_t oldest;  // The position in the buffer of the next value to be received.
  WaitQueue sendq, recvq;

  const void* made_at = nullptr;  // For the executor's reports.
};

// make(chan element, capacity). Never parks; panics if the capacity is out of range.
Outcome make_channel(G& g, const Type& element, int64_t capacity, Channel** result);

// channel <- value
Outcome send(G& g, Channel* channel, const void* value);

// value, ok = <-channel. Either destination may be null; `*ok` becomes 1 or 0.
Outcome receive(G& g, Channel* channel, void* value, uint64_t* ok);

// close(channel). Never parks.
Outcome close_channel(G& g, Channel* channel);

// len(channel) and cap(channel). A timer's channel hides its one slot.
inline int64_t channel_length(const Channel* channel) {
  if (channel == nullptr || channel->timer != nullptr) return 0;
  return static_cast<int64_t>(channel->length.load(std::memory_order_relaxed));
}
inline int64_t channel_capacity(const Channel* channel) {
  if (channel == nullptr || channel->timer != nullptr) return 0;
  return static_cast<int64_t>(channel->capacity);
}

}  // namespace minigo::runtime
