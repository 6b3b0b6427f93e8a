#include "tools/race/race_detector.h"

#include <array>

#include "runtime/chan/channel.h"
#include "runtime/gc/collection.h"
#include "runtime/sched/bubble.h"
#include "runtime/sched/random.h"
#include "vm/machine/machine.h"
#include "vm/stack/frames.h"

namespace minigo::tools {
namespace {

using bytecode::AtomicOperation;
using runtime::EventKind;

// Keeps the cost of an access from growing with the depth of a recursion.
constexpr size_t kMostFrames = 24;

// Readers of an RWMutex order themselves before the next writer, but not before each other.
const void* readers_of(const void* mutex) { return static_cast<const char*>(mutex) + 1; }

}  // namespace

RaceDetector::Facts& RaceDetector::facts_of(Id g) {
  if (g >= facts_.size()) facts_.resize(g + 1);
  return facts_[g];
}

// The edges of the Go memory model. Once and Map get theirs from the locks and atomics inside them.
void RaceDetector::record(const runtime::Event& event) {
  if (next_ != nullptr) next_->record(event);
  const Id g = id_of(event.g);
  switch (event.kind) {
    case EventKind::Create:
      return on_create(*event.g, event.other);
    case EventKind::End:
      facts_of(g).has_ended = true;
      if (g == finalizer_goroutine_) finalizer_goroutine_ = 0;
      if (event.g->bubble != nullptr) order_.release(g, event.g->bubble);
      return order_.end(g);
    case EventKind::Park:
      if (event.g->is_durably_blocked) order_.release(g, event.g->bubble);
      return;
    case EventKind::Ready:
      return on_ready(*event.g, event.other);
    case EventKind::TimerFire:
      fired_timer_ = event.object;
      return;
    case EventKind::ChannelMake:
      return order_.make_channel(event.object, static_cast<uint64_t>(event.value));
    case EventKind::ChannelSend:
    case EventKind::ChannelReceive:
      return on_channel(event);
    case EventKind::ChannelClose:
      // It writes the channel, which each send reads. A second close only panics, as in Go.
      check(*static_cast<const vm::Goroutine*>(event.g), event.object, runtime::kWordSize,
            {.goroutine = g, .is_write = true}, {});
      [[fallthrough]];
    case EventKind::TimerSet:
    case EventKind::Unlock:
    case EventKind::CondNotify:
      if (event.object != nullptr) order_.release(g, event.object);
      return;
    case EventKind::WaitGroupAdd:
      if (event.value < 0) order_.release(g, event.object);
      return;
    case EventKind::ReadUnlock:
      return order_.release(g, readers_of(event.object));
    case EventKind::Lock:
    case EventKind::ReadLock:
      return on_lock(event);
    case EventKind::ChannelReceiveClosed:
    case EventKind::WaitGroupPass:
    case EventKind::CondPass:
      return order_.acquire(g, event.object);
    case EventKind::CollectionEnd:
      if (finalizer_goroutine_ != 0) order_.order_after_everything(finalizer_goroutine_);
      return;
    default:
      return;
  }
}

void RaceDetector::on_create(const runtime::G& child, const runtime::G* parent) {
  const Id g = id_of(&child);
  if (child.is_system) {
    // A finalizer runs only when nobody else can touch its object any more.
    finalizer_goroutine_ = g;
    order_.order_after_everything(g);
  } else if (parent != nullptr) {
    // A new bubble is not ordered after the one that had its address before.
    if (parent->bubble != nullptr && parent->bubble->root() == parent) {
      order_.release_instead(id_of(parent), parent->bubble);
    }
    order_.order(id_of(parent), g);
    facts_of(g).creation_stack = capture_stack(*static_cast<const vm::Goroutine*>(parent));
  } else {
    order_.acquire(g, fired_timer_);
  }
}

// Whoever waits for a bubble to be idle comes after all that its members did before they blocked.
void RaceDetector::on_ready(const runtime::G& woken, const runtime::G* waker) {
  using enum runtime::WaitReason;
  if (woken.wait_reason == Coroutine) {
    order_.order(id_of(waker), id_of(&woken));
  } else if (woken.wait_reason == BubbleRun || woken.wait_reason == BubbleWait) {
    order_.acquire(id_of(&woken), woken.bubble);
  }
}

void RaceDetector::on_channel(const runtime::Event& event) {
  const auto* channel = static_cast<const runtime::Channel*>(event.object);
  const bool is_send = event.kind == EventKind::ChannelSend;
  const Id sender = id_of(is_send ? event.g : event.other);
  const Id receiver = id_of(is_send ? event.other : event.g);
  if (channel->timer != nullptr) {
    if (receiver != 0) order_.acquire(receiver, channel->timer);
  } else if (channel->capacity == 0) {
    order_.order(sender, receiver);
    order_.order(receiver, sender);
  } else {
    // A value that is handed over, or that refills the buffer, counts as passing through it.
    if (is_send) order_.send_to_buffer(sender, channel);
    if (receiver != 0) order_.receive_from_buffer(receiver, channel);
    if (!is_send && sender != 0) order_.send_to_buffer(sender, channel);
  }
}

// Taking a lock is also an atomic access to it, which races with copying or overwriting the lock.
void RaceDetector::on_lock(const runtime::Event& event) {
  const Id g = id_of(event.g);
  const bool is_write = event.kind == EventKind::Lock;
  check(*static_cast<const vm::Goroutine*>(event.g), event.object, sizeof(uint32_t),
        {.goroutine = g, .is_write = is_write, .is_atomic = true}, {});
  if (is_write) order_.acquire(g, readers_of(event.object));
  order_.acquire(g, event.object);
}

void RaceDetector::lend(const runtime::G& g, const void* address, size_t size,
                        std::string_view name) {
  std::array<Loan, 2>& loans = facts_of(id_of(&g)).loans;
  loans = {Loan{reinterpret_cast<uintptr_t>(address), size, name}, loans[0]};
}

void RaceDetector::access(vm::Goroutine& g, const void* address, size_t size, bool is_write,
                          std::string_view name) {
  check(g, address, size, {.goroutine = id_of(&g), .is_write = is_write}, name);
}

void RaceDetector::access_atomically(vm::Goroutine& g, const void* address, size_t size,
                                     AtomicOperation kind) {
  const Id id = id_of(&g);
  const bool is_write = kind != AtomicOperation::Load;
  if (kind != AtomicOperation::Store) order_.acquire(id, address);
  check(g, address, size, {.goroutine = id, .is_write = is_write, .is_atomic = true}, {});
  if (is_write) order_.release_instead(id, address);
}

void RaceDetector::check(const vm::Goroutine& g, const void* address, size_t size, Access access,
                         std::string_view name) {
  const Facts& facts = facts_of(access.goroutine);
  if (facts.ignoring != 0 || shadow_.is_repeat(address, size, access)) return;
  std::string_view lent_as;
  for (const Loan& loan : facts.loans) {
    const bool covers = reinterpret_cast<uintptr_t>(address) - loan.start < loan.size;
    if (covers && lent_as.empty()) lent_as = loan.name;
  }
  access.stack = capture_stack(g, name, lent_as);
  if (const auto race = shadow_.record(address, size, access)) report(g, access, *race);
}

// A stack is known by its hash alone, since a collision could only mislabel a report.
uint32_t RaceDetector::capture_stack(const vm::Goroutine& g, std::string_view name,
                                     std::string_view lent_as) {
  std::array<vm::CodeAddress, kMostFrames> frames;
  size_t count = 0;
  auto hash = reinterpret_cast<uint64_t>(lent_as.data());
  for (vm::Frame frame = vm::Frame::top_of(g, vm::Machine::of(g).code());
       !frame.is_past_first() && count < kMostFrames; frame = frame.caller()) {
    if (frame.is_unwinding()) continue;
    frames[count++] = frame.pc;
    hash = runtime::Random(hash ^ reinterpret_cast<uintptr_t>(frame.pc)).next();
  }
  const auto [known, is_new] = stacks_by_hash_.try_emplace(hash, stacks_.size());
  if (is_new)
    stacks_.push_back({std::vector(frames.begin(), frames.begin() + count), name, lent_as});
  return known->second;
}

void RaceDetector::forget_garbage(runtime::Collection& collection) {
  const auto is_dead = [&](const void* pointer) { return !collection.is_marked(pointer); };
  shadow_.forget(is_dead);
  order_.forget(is_dead);
}

}  // namespace minigo::tools
