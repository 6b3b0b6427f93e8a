#include "runtime/poll/poller.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <span>
#include <utility>

#include "runtime/poll/cancel.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"
#include "runtime/sched/wait_queue.h"

namespace minigo::runtime {

struct PollDescriptor {
  // The state for reading or for writing. It is also the timer for that direction's deadline, and
  // is in a timer heap only while a goroutine waits.
  struct Side : Timer {
    PollDescriptor* descriptor = nullptr;
    PollMode mode = PollMode::Read;
    bool ready = false;  // An edge came while nobody was waiting.
    int64_t deadline = 0;
    WaitQueue waiters;
  };

  explicit PollDescriptor(Poller& poller) : poller(poller) {
    for (const PollMode mode : {PollMode::Read, PollMode::Write}) {
      side(mode).fire = expire;
      side(mode).descriptor = this;
      side(mode).mode = mode;
    }
  }

  Side& side(PollMode mode) { return sides[static_cast<size_t>(mode)]; }

  PollResult state(M& m, PollMode mode) {
    if (closed) return PollResult::Closed;
    const int64_t deadline = side(mode).deadline;
    const bool expired = deadline != 0 && deadline <= m.scheduler.clock().now();
    return expired ? PollResult::DeadlineExceeded : PollResult::Ready;
  }

  void arm(M& m, PollMode mode) {
    Side& waited = side(mode);
    if (waited.deadline == 0 || waited.heap.load() != nullptr) return;
    add_timer(m, {std::min(waited.deadline, kNever - 1), &waited, nullptr});
  }

  bool remove(Waiter& leaving) {
    const std::lock_guard guard(lock);
    for (Side& each : sides) {
      Waiter* waiter = each.waiters.first();
      while (waiter != nullptr && waiter != &leaving) waiter = each.waiters.after(*waiter);
      if (waiter == nullptr) continue;
      each.waiters.remove(leaving);
      poller.waiters_.fetch_sub(1);
      return true;
    }
    return false;
  }

  static void expire(M& m, Timer& timer, int64_t now);

  Poller& poller;
  SpinLock lock;  // Guards every field below.
  int fd = -1;
  bool closed = false;
  bool is_watched = false;  // By epoll. Only then are its waiters counted.
  int32_t waiter_count = 0;
  std::array<Side, 2> sides;
};

namespace {

void ready_all(M& m, GList gs) {
  while (G* g = gs.pop_front()) ready(m, *g);
}

}  // namespace

void PollDescriptor::expire(M& m, Timer& timer, int64_t now) {
  Side& side = static_cast<Side&>(timer);
  PollDescriptor& self = *side.descriptor;
  std::unique_lock guard(self.lock);
  if (side.deadline == 0 || side.deadline > now) return;
  const GList woken = self.poller.take_waiters(self, side.mode, PollResult::DeadlineExceeded);
  guard.unlock();
  ready_all(m, woken);
}

bool cancel_poll_wait(G& parked) {
  return parked.status() == GStatus::Waiting && parked.wait_reason == WaitReason::IoWait &&
         static_cast<PollDescriptor*>(parked.waiter.object)->remove(parked.waiter);
}

Poller::Poller() = default;

Poller::~Poller() {
  if (epoll_ < 0) return;
  ::close(epoll_);
  ::close(wake_file_);
}

bool Poller::create_files() {
  const std::lock_guard guard(mutex_);
  if (ever_opened_) return true;
  if (epoll_ < 0) epoll_ = epoll_create1(EPOLL_CLOEXEC);
  // It starts out readable, for an interrupt that goes to the semaphore as the sleeper moves here.
  if (epoll_ >= 0) wake_file_ = eventfd(1, EFD_CLOEXEC | EFD_NONBLOCK);
  if (wake_file_ < 0) return false;
  ever_opened_ = true;
  wake_without_files_.post();
  return true;
}

PollDescriptor* Poller::open(int fd) {
  PollDescriptor& descriptor = open_unwatched(fd);
  if (watch(descriptor)) return &descriptor;
  const int error = errno;
  release(descriptor);
  errno = error;
  return nullptr;
}

PollDescriptor& Poller::open_unwatched(int fd) {
  PollDescriptor* descriptor = nullptr;
  {
    const std::lock_guard guard(mutex_);
    if (free_.empty()) {
      free_.push_back(all_.emplace_back(std::make_unique<PollDescriptor>(*this)).get());
    }
    descriptor = free_.back();
    free_.pop_back();
  }
  const std::lock_guard guard(descriptor->lock);
  descriptor->fd = fd;
  descriptor->closed = false;
  descriptor->is_watched = false;
  for (PollDescriptor::Side& side : descriptor->sides) side.deadline = 0;
  return *descriptor;
}

bool Poller::watch(PollDescriptor& descriptor) {
  if (!ever_opened_ && !create_files()) return false;
  {
    const std::lock_guard guard(descriptor.lock);
    if (std::exchange(descriptor.is_watched, true)) return true;
    waiters_.fetch_add(descriptor.waiter_count);
  }
  epoll_event interest{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {&descriptor}};
  return epoll_ctl(epoll_, EPOLL_CTL_ADD, descriptor.fd, &interest) == 0;
}

void Poller::notify(M& m, PollDescriptor& descriptor, PollMode mode) {
  std::unique_lock guard(descriptor.lock);
  const GList woken = become_ready(descriptor, mode);
  guard.unlock();
  ready_all(m, woken);
}

GList Poller::become_ready(PollDescriptor& descriptor, PollMode mode) {
  PollDescriptor::Side& side = descriptor.side(mode);
  side.ready = side.waiters.empty();
  return take_waiters(descriptor, mode, PollResult::Ready);
}

PollResult Poller::check(G& g, PollDescriptor& descriptor, PollMode mode) {
  const std::lock_guard guard(descriptor.lock);
  return descriptor.state(*g.m, mode);
}

Outcome Poller::wait(G& g, PollDescriptor& descriptor, PollMode mode, uint64_t* result) {
  const std::lock_guard guard(descriptor.lock);
  PollDescriptor::Side& side = descriptor.side(mode);
  const PollResult state = descriptor.state(*g.m, mode);
  *result = static_cast<uint64_t>(state);
  if (state != PollResult::Ready || std::exchange(side.ready, false)) return Outcome::done();
  descriptor.arm(*g.m, mode);
  g.result = result;
  g.waiter.object = &descriptor;
  side.waiters.push_back(g.waiter);
  ++descriptor.waiter_count;
  if (descriptor.is_watched) waiters_.fetch_add(1);
  return park(g, WaitReason::IoWait, &descriptor);
}

GList Poller::take_waiters(PollDescriptor& descriptor, PollMode mode, PollResult result) {
  GList woken;
  while (Waiter* waiter = descriptor.side(mode).waiters.pop_front()) {
    // `wait` has stored Ready beforehand, since an M that polls with no P must not write to a
    // stack.
    if (result != PollResult::Ready) *waiter->g->result = static_cast<uint64_t>(result);
    woken.push_back(*waiter->g);
    --descriptor.waiter_count;
    if (descriptor.is_watched) waiters_.fetch_sub(1);
  }
  return woken;
}

void Poller::set_deadline(G& g, PollDescriptor& descriptor, PollMode mode, int64_t when) {
  const std::lock_guard guard(descriptor.lock);
  PollDescriptor::Side& side = descriptor.side(mode);
  TimerHeap::remove(side);
  side.deadline = when;
  if (side.waiters.empty()) return;
  if (descriptor.state(*g.m, mode) == PollResult::Ready) return descriptor.arm(*g.m, mode);
  ready_all(*g.m, take_waiters(descriptor, mode, PollResult::DeadlineExceeded));
}

void Poller::close(G& g, PollDescriptor& descriptor) {
  GList woken;
  std::unique_lock guard(descriptor.lock);
  if (std::exchange(descriptor.closed, true)) return;
  for (PollDescriptor::Side& side : descriptor.sides) {
    TimerHeap::remove(side);
    GList some = take_waiters(descriptor, side.mode, PollResult::Closed);
    woken.append(some);
  }
  const int fd = descriptor.fd;
  const bool is_watched = descriptor.is_watched;
  guard.unlock();
  if (is_watched) epoll_ctl(epoll_, EPOLL_CTL_DEL, fd, nullptr);
  ready_all(*g.m, woken);
}

void Poller::release(PollDescriptor& descriptor) {
  const std::lock_guard guard(mutex_);
  free_.push_back(&descriptor);
}

GList Poller::poll() {
  GList woken;
  if (!ever_opened_) return woken;
  std::array<epoll_event, 128> events;
  const int count = epoll_wait(epoll_, events.data(), events.size(), 0);
  for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
    auto& descriptor = *static_cast<PollDescriptor*>(event.data.ptr);
    const std::lock_guard guard(descriptor.lock);
    for (PollDescriptor::Side& side : descriptor.sides) {
      const uint32_t wanted = side.mode == PollMode::Read ? EPOLLIN | EPOLLRDHUP : EPOLLOUT;
      if ((event.events & (wanted | EPOLLHUP | EPOLLERR)) == 0) continue;
      GList some = become_ready(descriptor, side.mode);
      woken.append(some);
    }
  }
  return woken;
}

// ppoll, unlike epoll_wait, takes its timeout in nanoseconds.
void Poller::sleep(int64_t timeout) {
  if (timeout <= 0) return;
  if (!ever_opened_) {
    const std::chrono::nanoseconds pause(std::min(timeout, kNever / 2));
    if (wake_without_files_.wait_for(pause)) interrupted_ = false;
    return;
  }
  std::array<pollfd, 2> files{{{wake_file_, POLLIN, 0}, {epoll_, POLLIN, 0}}};
  const timespec limit{timeout / kSecond, timeout % kSecond};
  ppoll(files.data(), files.size(), timeout == kNever ? nullptr : &limit, nullptr);
  if (files[0].revents == 0) return;
  eventfd_t ignored = 0;
  eventfd_read(wake_file_, &ignored);
  interrupted_ = false;
}

void Poller::interrupt() {
  if (interrupted_.exchange(true)) return;
  if (!ever_opened_) return wake_without_files_.post();
  eventfd_write(wake_file_, 1);
}

}  // namespace minigo::runtime
