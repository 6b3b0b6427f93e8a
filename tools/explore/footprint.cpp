#include "tools/explore/footprint.h"

#include <algorithm>
#include <span>

#include "runtime/chan/select.h"
#include "runtime/sync/mutex.h"
#include "runtime/sync/wait_group.h"

namespace minigo::tools {
namespace {

using runtime::SyncKind;

// Three things that are shared, and have no address of their own. Every step reads the last.
const char kClock = 0, kOutside = 0, kEverything = 0;

uint32_t state_of(const void* mutex) {
  return mutex == nullptr ? 0 : static_cast<const runtime::Mutex*>(mutex)->state.load();
}

}  // namespace

bool Footprint::reads_clock() const {
  return std::ranges::any_of(touches_, [](const Touch& touch) { return touch.object == &kClock; });
}

void Footprint::add_clock_read() {
  if (!reads_clock()) touches_.push_back({&kClock, Touch::Kind::Read});
}

void Footprint::add_clock_jump() {
  touches_.push_back({&kClock, Touch::Kind::Write});
  touches_.push_back({&kEverything, Touch::Kind::Read});
}

void Footprint::add_everything() { touches_.push_back({&kEverything, Touch::Kind::Write}); }

void Footprint::add(const Footprint& other) {
  touches_.insert(touches_.end(), other.touches_.begin(), other.touches_.end());
}

// A timer's channel is known by its timer, which is what Stop and Reset touch.
void Footprint::add_channel(const void* channel) {
  if (channel == nullptr) return;
  const void* timer = static_cast<const runtime::Channel*>(channel)->timer;
  touches_.push_back({timer != nullptr ? timer : channel, Touch::Kind::Write});
  if (timer != nullptr) add_clock_read();
}

void Footprint::add_wait_group(const void* group, Touch::Kind kind, int64_t change) {
  if (group == nullptr) return;
  const auto counter =
      static_cast<int32_t>(static_cast<const runtime::WaitGroup*>(group)->state >> 32);
  touches_.push_back({group, kind, kind == Touch::Kind::Wait && counter != 0, change, counter});
}

void Footprint::add_waking(const runtime::G& woken) {
  for (uint32_t i = 0; i < woken.select_count; ++i) add_channel(woken.select_waiters[i].object);
}

// Most waits are over by the time that the goroutine is woken. These two look at the object again.
void Footprint::add_resumption(const runtime::G& g) {
  if (g.wait_object == nullptr) return;
  if (g.wait_reason == runtime::WaitReason::WaitGroupWait) {
    add_wait_group(g.wait_object, Touch::Kind::Wait, 0);
    touches_.back().blocks = false;
  } else if (g.wait_reason == runtime::WaitReason::MutexLock) {
    using runtime::Mutex;  // A starving mutex is handed over while it is locked.
    const uint32_t state = state_of(g.wait_object) & (Mutex::kLocked | Mutex::kStarving);
    touches_.push_back({g.wait_object, Touch::Kind::Lock, state == Mutex::kLocked});
  } else if (g.wait_reason == runtime::WaitReason::IoWait) {
    touches_.push_back({&kOutside, Touch::Kind::Write});
  }
}

void Footprint::add_next_operation(const Candidate& candidate) {
  if (candidate.is_clock()) return add_clock_jump();
  const auto& [object, kind, number] = candidate.next;
  touches_.push_back(
      {&kEverything, kind == SyncKind::Anything ? Touch::Kind::Write : Touch::Kind::Read});
  switch (kind) {
    case SyncKind::None:
      return add_resumption(*candidate.g);
    case SyncKind::Anything:
      return add_clock_read();
    case SyncKind::Outside:
      return touches_.push_back({&kOutside, Touch::Kind::Write});
    case SyncKind::Timer:
      add_clock_read();
      [[fallthrough]];
    case SyncKind::Change:
    case SyncKind::Store:
    case SyncKind::TryMutex:
    case SyncKind::TryRWMutex:
      return touches_.push_back({object, Touch::Kind::Write});
    case SyncKind::Load:
    case SyncKind::Share:
      return touches_.push_back({object, Touch::Kind::Read});
    case SyncKind::Send:
    case SyncKind::Channel:
      return add_channel(object);
    case SyncKind::Select:
      for (const runtime::SelectCase& each :
           std::span(static_cast<const runtime::SelectCase*>(object), number)) {
        add_channel(each.channel);
      }
      return;
    case SyncKind::Lock:
      return touches_.push_back(
          {object, Touch::Kind::Lock, (state_of(object) & runtime::Mutex::kLocked) != 0});
    case SyncKind::Unlock:
      return touches_.push_back({object, Touch::Kind::Unlock});
    case SyncKind::Add:
      return add_wait_group(object, number < 0 ? Touch::Kind::Done : Touch::Kind::Add, number);
    case SyncKind::Wait:
      return add_wait_group(object, Touch::Kind::Wait, 0);
  }
}

bool Footprint::conflicts_with(const Footprint& other, bool ignores_wait_groups) const {
  for (const Touch& mine : touches_) {
    if (ignores_wait_groups && mine.is_of_wait_group()) continue;
    for (const Touch& theirs : other.touches_) {
      if (mine.object == theirs.object && !(mine.is_shared() && theirs.is_shared())) return true;
    }
  }
  return false;
}

}  // namespace minigo::tools
