#include "tools/trace/replay.h"

#include <utility>

namespace minigo::tools::trace {

bool Replay::apply(const Record& record) {
  const bool possible = is_possible(record);
  ++applied_;
  if (const Place place = destination_of(record); place != Place::NotCreated) move(record, place);
  if (record.kind == EventKind::Acquire) entry(ps_, record.p).owner = record.m;
  if (record.kind == EventKind::Release || record.kind == EventKind::HandOff) {
    entry(ps_, record.p).owner = kNone;
  }
  return possible;
}

bool Replay::is_possible(const Record& record) {
  const GoroutinePlace from = where(record.g);
  const bool is_running = from.is(Place::Running, record.m);
  const bool has_p = record.p != kNone && owner_of(record.p) == record.m;
  switch (record.kind) {
    case EventKind::Create:
      return from.place == Place::NotCreated && has_p;
    case EventKind::QueueRunnext:
      return from.place == Place::Moving && has_p;
    case EventKind::QueueLocal:
      return (from.place == Place::Moving || from.place == Place::Global) && has_p;
    case EventKind::QueueGlobal:
      return from.is_runnable() && from.place != Place::Global;
    case EventKind::Steal:  // It may have been taken from runnext just as it was pushed out.
      return has_p &&
             (from.place == Place::Moving || (from.is_runnable() && from.host == record.value));
    case EventKind::Run:
      return has_p && entry(g_of_m_, record.m) == 0 && can_run(record);
    case EventKind::Preempt:
      return is_running;
    case EventKind::Yield:
    case EventKind::End:
    case EventKind::SyscallEnter:
      return is_running && has_p;
    case EventKind::Park:  // The body of a coroutine is born parked.
      return is_running || from.place == Place::Moving;
    case EventKind::Ready:
      return from.place == Place::Parked;
    case EventKind::SyscallExit:
      return from.is(Place::Syscall, record.m) && has_p == (record.value != 0);
    case EventKind::Acquire:
      return owner_of(record.p) == kNone;
    case EventKind::Release:
      return has_p;
    case EventKind::HandOff:
      return owner_of(record.p) != kNone;
    default:
      return true;
  }
}

bool Replay::can_run(const Record& record) {
  const GoroutinePlace from = where(record.g);
  return from.is_runnable() && (from.host == kNone || from.host == record.p);
}

void Replay::move(const Record& record, Place place) {
  GoroutinePlace& g = entry(gs_, record.g);
  if (g.place == Place::Runnext) ps_[g.host].runnext = 0;
  if (g.place == Place::Running || g.place == Place::Syscall) g_of_m_[g.host] = 0;
  g = {place, kNone, applied_};
  if (place == Place::Runnext || place == Place::Ring) g.host = record.p;
  if (place == Place::Running || place == Place::Syscall) {
    g.host = record.m;
    entry(g_of_m_, record.m) = record.g;
  }
  if (place != Place::Runnext) return;
  if (const uint64_t displaced = std::exchange(entry(ps_, record.p).runnext, record.g)) {
    gs_[displaced] = {Place::Moving, kNone, applied_};
  }
}

}  // namespace minigo::tools::trace
