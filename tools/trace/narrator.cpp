#include "tools/trace/narrator.h"

#include <utility>

namespace minigo::tools::trace {
namespace {

using runtime::Source;
using runtime::WaitReason;

// The thread of a locked goroutine is not the one that picked it, and knows no better source.
Sentence choose_for_run(Source source, Place from) {
  switch (source) {
    case Source::Runnext:
      return Sentence::RunFromRunnext;
    case Source::Ring:
      return from == Place::Ring ? Sentence::RunFromRing : Sentence::RunOnOwnThread;
    case Source::GlobalTick:
      return Sentence::RunOnTick;
    case Source::GlobalBatch:
      return from == Place::Global ? Sentence::RunFromGlobal : Sentence::RunOnOwnThread;
    case Source::Stolen:
      return Sentence::RunStolen;
    case Source::Poller:
      return Sentence::RunPolled;
    case Source::Coroutine:
      return Sentence::RunCoroutine;
    case Source::Chosen:
      break;
  }
  return Sentence::RunChosen;
}

Sentence choose_for_park(WaitReason reason) {
  switch (reason) {
    case WaitReason::Receive:
      return Sentence::ParkReceiving;
    case WaitReason::Send:
      return Sentence::ParkSending;
    case WaitReason::ReceiveOnNilChannel:
    case WaitReason::SendOnNilChannel:
      return Sentence::ParkOnNilChannel;
    case WaitReason::Select:
      return Sentence::ParkInSelect;
    case WaitReason::None:
    case WaitReason::SelectNoCases:
      return Sentence::ParkForEver;
    case WaitReason::Sleep:
      return Sentence::ParkSleeping;
    case WaitReason::IoWait:
      return Sentence::ParkInPoller;
    case WaitReason::Semaphore:
      return Sentence::ParkOnSemaphore;
    case WaitReason::MutexLock:
    case WaitReason::RWMutexLock:
      return Sentence::ParkLocking;
    case WaitReason::RWMutexRLock:
      return Sentence::ParkReadLocking;
    case WaitReason::WaitGroupWait:
      return Sentence::ParkOnWaitGroup;
    case WaitReason::CondWait:
      return Sentence::ParkOnCond;
    case WaitReason::Coroutine:
      return Sentence::ParkInCoroutine;
    case WaitReason::Assist:
      return Sentence::ParkInAssist;
    case WaitReason::Collection:
      return Sentence::ParkForCollection;
    default:
      return Sentence::ParkForRuntime;
  }
}

Sentence choose_for_send(const Event& event) {
  if (event.g == 0)
    return event.other != 0 ? Sentence::TimerSendDirect : Sentence::TimerSendToBuffer;
  return event.other != 0 ? Sentence::SendDirect : Sentence::SendToBuffer;
}

Sentence choose_for_receive(const Event& event) {
  if (event.other == 0) return Sentence::ReceiveFromBuffer;
  return event.value == 0 ? Sentence::ReceiveDirect : Sentence::ReceiveAndRefill;
}

Sentence choose_for_marking(runtime::MarkRole role) {
  switch (role) {
    case runtime::MarkRole::Idle:
      return Sentence::MarkIdle;
    case runtime::MarkRole::Assist:
      return Sentence::MarkAssist;
    case runtime::MarkRole::Periodic:
      break;
  }
  return Sentence::MarkPeriodic;
}

Sentence choose_for_ending(const Ending& ending, bool has_goroutine) {
  switch (ending.kind) {
    case Ending::Kind::Crash:
      return has_goroutine ? Sentence::Crash : Sentence::EndByRuntime;
    case Ending::Kind::Deadlock:
      return Sentence::Deadlock;
    case Ending::Kind::Signal:
      return Sentence::EndBySignal;
    case Ending::Kind::Exit:
      break;
  }
  return has_goroutine ? Sentence::Exit : Sentence::ExitWithoutMain;
}

}  // namespace

void Narrator::tell(const Record& record, Event& event) {
  event.value = record.value;
  event.g = static_cast<uint32_t>(record.g);
  event.other = static_cast<uint32_t>(record.other);
  event.m = record.m;
  event.p = record.p;
  event.kind = record.kind;
  event.place = destination_of(record);
  event.payload = number_of(record.sent());
  if (record.kind == EventKind::ChannelSend || record.kind == EventKind::ChannelReceive ||
      record.kind == EventKind::ChannelDrain) {
    event.taken = entry(buffers_, event.object)
                      .apply(record.kind, record.other != 0, record.value, event.payload);
  }
  event.sentence = choose(record, event);
  replay_.apply(record);
}

uint32_t Narrator::number_of(const Payload& payload) {
  if (!payload.is_known()) return 0;
  const auto next = static_cast<uint32_t>(history_.payloads.size());
  const auto [found, is_new] = payloads_.try_emplace(payload.literal(), next);
  if (is_new) history_.payloads.push_back(found->first);
  return found->second;
}

void Narrator::merge(Event& first, Event& part) {
  part.sentence = Sentence::Silent;
  if (first.kind != EventKind::QueueRunnext) return;
  first.sentence = Sentence::RunnextDisplacing;
  first.other = part.g;
}

Sentence Narrator::choose_for_ready(Event& event) {
  const WaitReason reason = entry(reasons_, event.g);
  if (event.other != 0) return Sentence::Ready;
  if (reason == WaitReason::IoWait) return Sentence::ReadyByPoller;
  const bool is_timed =
      reason == WaitReason::Sleep || reason == WaitReason::Receive || reason == WaitReason::Select;
  return is_timed ? Sentence::ReadyByTimer : Sentence::ReadyByRuntime;
}

Sentence Narrator::choose_for_acquire(Event& event) {
  Call& call = entry(calls_, event.p);
  if (!std::exchange(call.has_lost_p, false) || call.m == event.m) return Sentence::Acquire;
  event.value = call.m;
  event.g = call.g;
  return Sentence::AcquireHandedOff;
}

Sentence Narrator::choose(const Record& record, Event& event) {
  switch (record.kind) {
    case EventKind::Create:
      if (event.other != 0) return Sentence::Create;
      return event.g == 1 ? Sentence::CreateMain : Sentence::CreateByRuntime;
    case EventKind::QueueRunnext:
      return Sentence::Runnext;
    case EventKind::QueueLocal:
      return Sentence::Ring;
    case EventKind::QueueGlobal:
      return Sentence::Global;
    case EventKind::Run:
      return choose_for_run(static_cast<Source>(event.value), replay_.where(event.g).place);
    case EventKind::Yield:
      return Sentence::Yield;
    case EventKind::Preempt:
      return Sentence::Preempt;
    case EventKind::Park:
      return choose_for_park(entry(reasons_, event.g) = static_cast<WaitReason>(event.value));
    case EventKind::Ready:
      return choose_for_ready(event);
    case EventKind::End:
      return Sentence::End;
    case EventKind::Overflow:
      return Sentence::Overflow;
    case EventKind::Batch:
      return Sentence::Batch;
    case EventKind::Steal:
      return Sentence::Steal;
    case EventKind::ThreadCreate:
      event.m = static_cast<int32_t>(event.value);
      return Sentence::ThreadCreate;
    case EventKind::ThreadSpin:
      return Sentence::ThreadSpin;
    case EventKind::ThreadPark:
      return Sentence::ThreadPark;
    case EventKind::ThreadPoll:
      return Sentence::ThreadPoll;
    case EventKind::ThreadEnd:
      return Sentence::ThreadEnd;
    case EventKind::Acquire:
      return choose_for_acquire(event);
    case EventKind::Release:
      return Sentence::Release;
    case EventKind::SyscallEnter:
      // In an opening, the call may already have lost its P.
      if (event.p != kNone) entry(calls_, event.p) = {event.m, event.g};
      return Sentence::SyscallEnter;
    case EventKind::SyscallExit:
      return event.value != 0 ? Sentence::SyscallExit : Sentence::SyscallExitWithoutP;
    case EventKind::HandOff:
      entry(calls_, event.p).has_lost_p = true;
      event.m = calls_[event.p].m;
      event.g = calls_[event.p].g;
      return Sentence::HandOff;
    case EventKind::Resize:
      return Sentence::Resize;
    case EventKind::TimerSet:
      event.value = event.value > record.time ? event.value - record.time : 0;
      return record.object == nullptr ? Sentence::SleepSet : Sentence::TimerSet;
    case EventKind::TimerFire:
      return record.object == nullptr ? Sentence::SleepOver : Sentence::TimerFire;
    case EventKind::ChannelMake:
      return event.value == 0 ? Sentence::MakeUnbuffered : Sentence::MakeBuffered;
    case EventKind::ChannelSend:
      return choose_for_send(event);
    case EventKind::ChannelReceive:
      return choose_for_receive(event);
    case EventKind::ChannelReceiveClosed:
      return Sentence::ReceiveClosed;
    case EventKind::ChannelClose:
      return Sentence::Close;
    case EventKind::ChannelDrain:
      return Sentence::Drain;
    case EventKind::ChannelWait:
      return event.value != 0 ? Sentence::JoinSendq : Sentence::JoinRecvq;
    case EventKind::Select:
      return ++event.value == 0 ? Sentence::SelectDefault : Sentence::Select;
    case EventKind::Lock:
      return Sentence::Lock;
    case EventKind::Unlock:
      return Sentence::Unlock;
    case EventKind::ReadLock:
      return Sentence::ReadLock;
    case EventKind::ReadUnlock:
      return Sentence::ReadUnlock;
    case EventKind::WaitGroupAdd:
      if (event.value >= 0) return Sentence::WaitGroupAdd;
      event.value = static_cast<int64_t>(-static_cast<uint64_t>(event.value));
      return Sentence::WaitGroupDone;
    case EventKind::WaitGroupPass:
      return Sentence::WaitGroupPass;
    case EventKind::CondNotify:
      return event.value != 0 ? Sentence::Broadcast : Sentence::Signal;
    case EventKind::CondPass:
      return Sentence::CondPass;
    case EventKind::ProgramEnd:
      return choose_for_ending(history_.ending, event.g != 0);
    case EventKind::MarkStart:
      return choose_for_marking(static_cast<runtime::MarkRole>(event.value));
    case EventKind::MarkEnd:
      return Sentence::MarkEnd;
    case EventKind::CollectionStart:
    case EventKind::CollectionEnd:
    case EventKind::SweepEnd:
      break;
  }
  const Sentence sentence = collector_.apply(record);
  event.value = static_cast<int64_t>(collector_.phase());
  return sentence;
}

}  // namespace minigo::tools::trace
