// The one sentence for each thing that can happen. All three forms of the trace use this table.
//
// A blank names a field of the event: {g} and {other} are goroutines, {p} and {m} where it
// happened, {object} a channel or lock, {payload} a value sent, {taken} one that left a buffer, and
// {group} the goroutines that moved together. {value} is the event's number, which {count},
// {duration} and {bytes} give with a unit. {message} is that of the run's ending.
#pragma once

#include <cstdint>
#include <string_view>

namespace minigo::tools::trace {

// clang-format off
#define MINIGO_SENTENCES(X) \
  X(Silent, "") \
  X(Opening, "The trace begins here, with the machine as the dropped events left it") \
  X(CreateMain, "{g} was created to run the program") \
  X(Create, "{other} started a new goroutine, {g}") \
  X(CreateByRuntime, "The runtime started a new goroutine, {g}") \
  X(Runnext, "{g} went into {p}'s runnext, to run there before all others") \
  X(RunnextDisplacing, "{g} went into {p}'s runnext, which pushed {other} to the back of the ring") \
  X(Ring, "{g} joined the back of {p}'s ring") \
  X(Global, "{g} joined the global queue") \
  X(RunFromRunnext, "{p} took {g} from its runnext and ran it on {m}") \
  X(RunFromRing, "{p} took {g} from the front of its ring and ran it on {m}") \
  X(RunOnTick, "On its 61st tick {p} put the global queue first, and ran {g} on {m}") \
  X(RunFromGlobal, "{p} took {g} from the global queue and ran it on {m}") \
  X(RunStolen, "{p} ran {g}, which it had just stolen, on {m}") \
  X(RunPolled, "{p} ran {g} on {m}, straight from the poller") \
  X(RunCoroutine, "{m} switched straight to {g}, the other side of the coroutine") \
  X(RunChosen, "The seed chose {g} to run next") \
  X(RunOnOwnThread, "{g} went on running on its own thread, {m}, with {p}") \
  X(Yield, "{g} gave way to other goroutines") \
  X(Preempt, "{g} was preempted, to give others a turn") \
  X(ParkReceiving, "{g} parked until it can receive from {object}") \
  X(ParkSending, "{g} parked until it can send on {object}") \
  X(ParkOnNilChannel, "{g} parked for ever on a nil channel") \
  X(ParkInSelect, "{g} parked until one case of its select is ready") \
  X(ParkForEver, "{g} parked for ever") \
  X(ParkSleeping, "{g} parked to sleep") \
  X(ParkInPoller, "{g} parked in the poller until its socket or pipe is ready") \
  X(ParkOnSemaphore, "{g} parked on a semaphore") \
  X(ParkLocking, "{g} parked until it can lock {object}") \
  X(ParkReadLocking, "{g} parked until it can lock {object} for reading") \
  X(ParkOnWaitGroup, "{g} parked until the count of {object} is zero") \
  X(ParkOnCond, "{g} parked until {object} is signalled") \
  X(ParkInCoroutine, "{g} parked until the other side of its coroutine calls on it") \
  X(ParkInAssist, "{g} found nothing to mark, and parked until other marking pays for what it allocated") \
  X(ParkForCollection, "{g} parked until a whole collection has been done") \
  X(ParkForRuntime, "{g} parked until the runtime wakes it") \
  X(Ready, "{other} woke {g}") \
  X(ReadyByTimer, "A timer woke {g}") \
  X(ReadyByPoller, "The poller woke {g}: its socket or pipe is ready, or out of time") \
  X(ReadyByRuntime, "The runtime woke {g}") \
  X(End, "{g} ended") \
  X(Overflow, "{p}'s ring was full, so {value} goroutines moved to the global queue") \
  X(Batch, "{p} had no work and took a batch of {value} from the global queue") \
  X(Steal, "{p} had no work and stole {group} from P{value}") \
  X(ThreadCreate, "A new thread, {m}, was created") \
  X(ThreadSpin, "{m} began spinning: it looks for work for {p}") \
  X(ThreadPark, "{m} had nothing to do and went to sleep") \
  X(ThreadPoll, "{m} went to wait for timers, sockets and pipes") \
  X(ThreadEnd, "{m} ended with the goroutine that was locked to it") \
  X(Acquire, "{m} took {p}") \
  X(AcquireHandedOff, "{m} took over {p}, which M{value} lost in {g}'s system call") \
  X(Release, "{m} let {p} go") \
  X(SyscallEnter, "{g} entered a system call, which blocks {m} and leaves {p} waiting") \
  X(SyscallExit, "{g} returned from its system call and went on with {p}") \
  X(SyscallExitWithoutP, "{g} returned from its system call, but {m} found no free P") \
  X(HandOff, "{m} was still blocked in {g}'s system call, so {p} was taken from it for a hand-off") \
  X(Resize, "GOMAXPROCS was set to {value}") \
  X(SleepSet, "{g} asked to be woken in {duration}") \
  X(TimerSet, "{g} set {object} to fire in {duration}") \
  X(SleepOver, "{p} saw that {g}'s sleep was over") \
  X(TimerFire, "{p} fired {object}") \
  X(MakeUnbuffered, "{g} made {object}, a channel with no buffer") \
  X(MakeBuffered, "{g} made {object}, a channel with room for {value}") \
  X(SendDirect, "{g} sent {payload} on {object}, straight to {other}, which was waiting") \
  X(SendToBuffer, "{g} put {payload} in the buffer of {object}, which now holds {count}") \
  X(TimerSendDirect, "A timer sent the time on {object} to {other}, which was waiting") \
  X(TimerSendToBuffer, "A timer put the time in the buffer of {object}") \
  X(ReceiveDirect, "{g} received {payload} on {object}, straight from {other}, which was waiting") \
  X(ReceiveFromBuffer, "{g} took {taken} from the buffer of {object}, which now holds {count}") \
  X(ReceiveAndRefill, "{g} took {taken} from the buffer of {object}, and {payload} from {other} filled the gap") \
  X(ReceiveClosed, "{g} received the zero value, as {object} is closed and empty") \
  X(Close, "{g} closed {object}") \
  X(Drain, "{g} stopped or reset the timer of {object}, which emptied its buffer") \
  X(JoinRecvq, "{g} found nothing to receive and joined the recvq of {object}") \
  X(JoinSendq, "{g} found no room to send and joined the sendq of {object}") \
  X(Select, "The select of {g} chose case {value}") \
  X(SelectDefault, "The select of {g} found no case ready and chose the default") \
  X(Lock, "{g} locked {object}") \
  X(Unlock, "{g} unlocked {object}") \
  X(ReadLock, "{g} locked {object} for reading") \
  X(ReadUnlock, "{g} gave up its read lock of {object}") \
  X(WaitGroupAdd, "{g} added {value} to the count of {object}") \
  X(WaitGroupDone, "{g} took {value} off the count of {object}") \
  X(WaitGroupPass, "{g} saw the count of {object} at zero and went on") \
  X(Signal, "{g} signalled {object}") \
  X(Broadcast, "{g} broadcast on {object}") \
  X(CondPass, "The wait of {g} on {object} was answered") \
  X(PauseToCollect, "{m} stopped the world to collect garbage") \
  X(PauseToStart, "{m} stopped the world to start a collection") \
  X(PauseToFinish, "{m} stopped the world to finish marking") \
  X(MarkingBegins, "The world can go on, while the collector marks beside the program") \
  X(MarkingGoesOn, "There was more to mark, so the world can go on, and marking with it") \
  X(SweepingBegins, "Marking ended, and the world can go on while the heap is swept") \
  X(SweepEnd, "The last of the heap was swept") \
  X(CollectionEnd, "The collection ended, and the world can go on") \
  X(MarkIdle, "{p} had no goroutine to run, so {m} began to mark") \
  X(MarkAssist, "{g} began to mark on {m}, to pay for what it had allocated") \
  X(MarkPeriodic, "{p} gave the collector a share of its time, and {m} began to mark") \
  X(MarkEnd, "{m} stopped marking, having scanned {bytes}") \
  X(Exit, "{g} ended the program") \
  X(ExitWithoutMain, "The program ended, as G1 could never go on") \
  X(Crash, "{g} crashed the program: {message}") \
  X(Deadlock, "No goroutine could go on: {message}") \
  X(EndByRuntime, "The runtime ended the program: {message}") \
  X(EndBySignal, "{message} ended the program")
// clang-format on

#define MINIGO_AS_SENTENCE(name, text) name,
enum class Sentence : uint8_t { MINIGO_SENTENCES(MINIGO_AS_SENTENCE) };
#undef MINIGO_AS_SENTENCE

#define MINIGO_AS_SENTENCE_TEXT(name, text) text,
inline constexpr std::string_view kSentences[] = {MINIGO_SENTENCES(MINIGO_AS_SENTENCE_TEXT)};
#undef MINIGO_AS_SENTENCE_TEXT

// What fills {payload} when the value is not one that a trace shows.
inline constexpr std::string_view kUnknownPayload = "a value";

}  // namespace minigo::tools::trace
