// The steps that send, receive, select and timers share. Each needs the channel's lock held.
#pragma once

#include <cstdint>
#include <cstring>

#include "runtime/chan/channel.h"
#include "runtime/sched/bubble.h"
#include "runtime/sched/p.h"

namespace minigo::runtime {

inline constexpr const char* kSendOnClosedChannel = "send on closed channel";

inline constexpr const char* kSendFromOutside = "send on synctest channel from outside bubble";
inline constexpr const char* kReceiveFromOutside =
    "receive on synctest channel from outside bubble";

// These two need no lock.
inline bool is_outside_bubble_of(const G& g, const Channel& channel) {
  return channel.bubble != kNoBubble && channel.bubble != bubble_id(g);
}
inline WakeSource wake_source(const Channel& channel) {
  return channel.bubble == kNoBubble ? WakeSource::Anywhere : WakeSource::OwnBubble;
}

// What an attempt came to. `woken` is to be readied once the lock is free.
struct Transfer {
  enum class Kind : uint8_t { WouldBlock, Done, SendOnClosed };
  Kind kind = Kind::WouldBlock;
  G* woken = nullptr;
};

inline void copy_element(const Channel& channel, void* to, const void* from) {
  if (to == nullptr || channel.element_slots == 0) return;
  if (channel.element_slots == 1) {
    std::memcpy(to, from, kWordSize);
  } else {
    std::memmove(to, from, channel.element_slots * kWordSize);
  }
}

inline void clear_element(const Channel& channel, void* element) {
  if (element == nullptr || channel.element_slots == 0) return;
  if (channel.element_slots == 1) {
    std::memset(element, 0, kWordSize);
  } else {
    std::memset(element, 0, channel.element_slots * kWordSize);
  }
}

inline uint64_t buffered(const Channel& channel) {
  return channel.length.load(std::memory_order_relaxed);
}

inline void push_element(Channel& channel, const void* value) {
  uint64_t position = channel.oldest + buffered(channel);
  if (position >= channel.capacity) position -= channel.capacity;
  copy_element(channel, channel.buffer + position * channel.element_slots, value);
  channel.length.store(buffered(channel) + 1, std::memory_order_release);
}

// Takes the oldest value. With a `refill`, the buffer was full and stays so.
inline void pop_element(M& m, Channel& channel, void* value, const Waiter* refill = nullptr) {
  uint64_t* element = channel.buffer + channel.oldest * channel.element_slots;
  copy_element(channel, value, element);
  m.p->barrier.before_write(element, channel.element_slots * kWordSize);
  if (++channel.oldest == channel.capacity) channel.oldest = 0;
  if (refill != nullptr) return copy_element(channel, element, refill->channel.value);
  clear_element(channel, element);  // Or the buffer would keep garbage alive.
  channel.length.store(buffered(channel) - 1, std::memory_order_release);
}

// Takes the first waiter whose G is still to be had: a select may have been won elsewhere.
inline Waiter* claim_first(WaitQueue& queue) {
  while (Waiter* waiter = queue.pop_front()) {
    G& g = *waiter->g;
    if (waiter == &g.waiter) return waiter;
    int32_t undecided = G::kUndecided;
    const auto number = static_cast<int32_t>(waiter - g.select_waiters.get());
    if (g.select_winner.compare_exchange_strong(undecided, number)) return waiter;
  }
  return nullptr;
}

inline void report_received(uint64_t* ok, bool received) {
  if (ok != nullptr) *ok = received ? 1 : 0;
}

// The sender is `m.g`, which is null for a timer.
inline Transfer try_send(M& m, Channel& channel, const void* value) {
  if (channel.closed.load(std::memory_order_relaxed)) return {Transfer::Kind::SendOnClosed};
  if (Waiter* receiver = claim_first(channel.recvq)) {
    copy_element(channel, receiver->channel.value, value);
    report_received(receiver->channel.ok, true);
    emit(m, EventKind::ChannelSend, m.g, &channel, 0, receiver->g);
    return {Transfer::Kind::Done, receiver->g};
  }
  if (buffered(channel) == channel.capacity) return {};
  push_element(channel, value);
  emit(m, EventKind::ChannelSend, m.g, &channel, static_cast<int64_t>(buffered(channel)));
  return {Transfer::Kind::Done};
}

inline Transfer try_receive(M& m, Channel& channel, void* value, uint64_t* ok) {
  const Waiter* sender = claim_first(channel.sendq);
  if (buffered(channel) > 0) {
    pop_element(m, channel, value, sender);
  } else if (sender != nullptr) {
    copy_element(channel, value, sender->channel.value);
  } else if (channel.closed.load(std::memory_order_relaxed)) {
    clear_element(channel, value);
    report_received(ok, false);
    emit(m, EventKind::ChannelReceiveClosed, m.g, &channel);
    return {Transfer::Kind::Done};
  } else {
    return {};
  }
  report_received(ok, true);
  G* woken = sender == nullptr ? nullptr : sender->g;
  const auto length = static_cast<int64_t>(buffered(channel));
  emit(m, EventKind::ChannelReceive, m.g, &channel, length, woken);
  return {Transfer::Kind::Done, woken};
}

// A timer's channel (timers.cpp). Only the first is called without the lock.
void fire_if_due(M& m, Channel& channel);
void arm_for_receiver(M& m, Channel& channel);
void disarm_if_unwatched(Channel& channel);

inline void enqueue(M& m, Channel& channel, Waiter& waiter, bool is_send, const void* value,
                    uint64_t* ok) {
  waiter.object = &channel;
  waiter.channel = {const_cast<void*>(value), ok};
  // The collector scans the destination during the wait, and it may still hold an earlier value.
  if (!is_send) clear_element(channel, waiter.channel.value);
  (is_send ? channel.sendq : channel.recvq).push_back(waiter);
  emit(m, EventKind::ChannelWait, m.g, &channel, is_send ? 1 : 0);
  if (channel.timer != nullptr) [[unlikely]]
    arm_for_receiver(m, channel);
}

// Takes a waiter out of its channel's queue, if it is still there (select.cpp).
void remove_waiter(Waiter& waiter);

// The continuations of a G whose send was cut short by a close (channel.cpp, select.cpp).
Outcome fail_send(G& g);
Outcome fail_select(G& g);

}  // namespace minigo::runtime
