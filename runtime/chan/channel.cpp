#include "runtime/chan/channel.h"

#include <mutex>
#include <new>

#include "runtime/chan/transfer.h"
#include "runtime/sched/goroutine.h"

namespace minigo::runtime {
namespace {

constexpr uint64_t kMaxBufferBytes = uint64_t{1} << 48;
constexpr uint64_t kMaxElementBytes = uint64_t{1} << 16;

Outcome finish(M& m, Transfer transfer) {
  if (transfer.kind == Transfer::Kind::SendOnClosed) return Outcome::panic(kSendOnClosedChannel);
  if (transfer.woken != nullptr) ready(m, *transfer.woken);
  return Outcome::done();
}

}  // namespace

Outcome make_channel(G& g, const Type& element, int64_t capacity, Channel** result) {
  const uint64_t slots = (element.size + kWordSize - 1) / kWordSize;
  const auto count = static_cast<uint64_t>(capacity);
  if (element.size >= kMaxElementBytes) {
    return Outcome::fatal("makechan: invalid channel element type");
  }
  if (capacity < 0 || (element.size != 0 && count >= kMaxBufferBytes / element.size)) {
    return Outcome::panic("makechan: size out of range");
  }
  AllocationCache& cache = g.m->p->cache;
  void* memory = cache.allocate_conservative(sizeof(Channel));
  void* buffer = memory;  // Never touched if there is nothing to hold.
  if (count != 0 && slots != 0) {
    // The size of a type that holds a pointer is a multiple of the slot size, so it needs no
    // padding.
    buffer = element.has_pointers() ? cache.allocate_array(&element, count)
                                    : cache.allocate_bytes(count * slots * kWordSize);
  }
  if (memory == nullptr || buffer == nullptr) return Outcome::out_of_memory();
  *result = new (memory) Channel{.element = &element,
                                 .buffer = static_cast<uint64_t*>(buffer),
                                 .capacity = count,
                                 .bubble = bubble_id(g),
                                 .element_slots = static_cast<uint16_t>(slots)};
  emit(*g.m, EventKind::ChannelMake, &g, *result, capacity);
  return Outcome::done();
}

Outcome send(G& g, Channel* channel, const void* value) {
  if (channel == nullptr) return park(g, WaitReason::SendOnNilChannel);
  if (is_outside_bubble_of(g, *channel)) [[unlikely]]
    return Outcome::fatal(kSendFromOutside);
  M& m = *g.m;
  std::unique_lock guard(channel->lock);
  const Transfer transfer = try_send(m, *channel, value);
  if (transfer.kind == Transfer::Kind::WouldBlock) {
    enqueue(m, *channel, g.waiter, true, value, nullptr);
    return park(g, WaitReason::Send, channel, wake_source(*channel));
  }
  guard.unlock();
  return finish(m, transfer);
}

Outcome receive(G& g, Channel* channel, void* value, uint64_t* ok) {
  if (channel == nullptr) return park(g, WaitReason::ReceiveOnNilChannel);
  if (is_outside_bubble_of(g, *channel)) [[unlikely]]
    return Outcome::fatal(kReceiveFromOutside);
  M& m = *g.m;
  if (channel->timer != nullptr) [[unlikely]]
    fire_if_due(m, *channel);
  std::unique_lock guard(channel->lock);
  const Transfer transfer = try_receive(m, *channel, value, ok);
  if (transfer.kind == Transfer::Kind::WouldBlock) {
    enqueue(m, *channel, g.waiter, false, value, ok);
    return park(g, WaitReason::Receive, channel, wake_source(*channel));
  }
  guard.unlock();
  return finish(m, transfer);
}

Outcome fail_send(G&) { return Outcome::panic(kSendOnClosedChannel); }

Outcome close_channel(G& g, Channel* channel) {
  if (channel == nullptr) return Outcome::panic("close of nil channel");
  if (is_outside_bubble_of(g, *channel)) {
    return Outcome::fatal("close of synctest channel from outside bubble");
  }
  M& m = *g.m;
  std::unique_lock guard(channel->lock);
  if (channel->closed.load(std::memory_order_relaxed)) {
    return Outcome::panic("close of closed channel");
  }
  emit(m, EventKind::ChannelClose, &g, channel);
  channel->closed.store(true, std::memory_order_release);

  GList woken;  // In reverse, as Go readies them.
  while (Waiter* receiver = claim_first(channel->recvq)) {
    clear_element(*channel, receiver->channel.value);
    report_received(receiver->channel.ok, false);
    emit(m, EventKind::ChannelReceiveClosed, receiver->g, channel);
    woken.push_front(*receiver->g);
  }
  while (Waiter* sender = claim_first(channel->sendq)) {
    sender->g->continuation = sender == &sender->g->waiter ? fail_send : fail_select;
    woken.push_front(*sender->g);
  }
  guard.unlock();
  while (G* each = woken.pop_front()) ready(m, *each);
  return Outcome::done();
}

}  // namespace minigo::runtime
