#include "vm/profile/cpu_profiler.h"

#include <unistd.h>

#include "runtime/gc/collection.h"
#include "runtime/sched/scheduler.h"

namespace minigo::vm {
namespace {

timespec as_timespec(int64_t nanoseconds) {
  return {nanoseconds / runtime::kSecond, nanoseconds % runtime::kSecond};
}

}  // namespace

constinit thread_local CpuProfiler::Thread* CpuProfiler::this_thread_ = nullptr;

void CpuProfiler::add_this_thread(runtime::M& m) {
  const std::lock_guard lock(mutex_);
  this_thread_ =
      &threads_.emplace_back(*this, m, DispatchTable::of_this_thread(), pthread_self(), gettid());
  if (is_running_) arm(*this_thread_);
}

void CpuProfiler::remove_this_thread() {
  const std::lock_guard lock(mutex_);
  Thread* leaving = std::exchange(this_thread_, nullptr);
  disarm(*leaving);
  drain(*leaving);
  threads_.remove_if([&](const Thread& thread) { return &thread == leaving; });
}

bool CpuProfiler::start(int hertz) {
  const std::lock_guard lock(mutex_);
  if (hertz_ != 0) return false;
  hertz_ = hertz;
  is_running_ = true;
  collector_ticks_ = scheduler_ticks_ = 0;

  // The handler stays for good, because a tick may still be on its way when a profile stops.
  struct sigaction action = {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  for (Thread& thread : threads_) arm(thread);
  return true;
}

bool CpuProfiler::stop() {
  const std::lock_guard lock(mutex_);
  for (Thread& thread : threads_) disarm(thread);
  return std::exchange(is_running_, false);
}

// The first tick comes after a random part of a period, or a thread that works for less than a
// whole one would never be seen.
void CpuProfiler::arm(Thread& thread) const {
  thread.ticks = 0;
  if (!thread.ring) thread.ring.emplace();
  thread.ring->drain([](const SampleRing::Sample&) {});
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event._sigev_un._tid = thread.id;
  clockid_t clock{};
  timer_t timer{};
  if (pthread_getcpuclockid(thread.handle, &clock) != 0) return;
  if (timer_create(clock, &event, &timer) != 0) return;
  thread.timer = timer;

  const auto period = static_cast<uint32_t>(runtime::kSecond / hertz_);
  runtime::Random random(static_cast<uint64_t>(runtime::Clock().now() + thread.id));
  const itimerspec times{as_timespec(period), as_timespec(1 + random.below(period))};
  timer_settime(timer, 0, &times, nullptr);
}

void CpuProfiler::disarm(Thread& thread) {
  if (thread.timer) timer_delete(*thread.timer);
  thread.timer.reset();
}

// Where `g` is, if that is in machine code or in C++ that machine code has called.
std::optional<Frame> CpuProfiler::machine_frame(const Goroutine& g,
                                                const void* signal_context) const {
  const bytecode::CodeSpace& space = program_.code_space();
  CodeAddress position = nullptr;
  std::byte* frame = nullptr;
  program_.machine_entry_points().read_signal_context(signal_context, position, frame);
  if (const Code* code = space.machine_code.code_at(position)) {
    return Frame(space, position, frame - (code->is_calling_at(position) ? code->call_area : 0));
  }
  return space.machine_code.contains(g.pc) ? std::optional(Frame::top_of(g, space)) : std::nullopt;
}

void CpuProfiler::drain(Thread& thread) {
  if (!thread.ring) return;
  thread.ring->drain([this](const SampleRing::Sample& sample) {
    ticks_by_positions_[{{sample.positions.begin(), sample.positions.end()}, sample.labels}] +=
        sample.ticks;
  });
}

void CpuProfiler::on_signal(int, siginfo_t* info, void* context) {
  Thread* thread = this_thread_;
  if (thread == nullptr || info->si_code != SI_TIMER) return;
  const int64_t ticks = 1 + info->si_overrun;
  if (thread->m.is_collecting) {
    thread->profiler.collector_ticks_ += ticks;
  } else if (thread->m.g == nullptr) {
    thread->profiler.scheduler_ticks_ += ticks;
  } else if (const auto top = thread->profiler.machine_frame(goroutine_of(*thread->m.g), context)) {
    const bool is_added = thread->ring->add(goroutine_of(*thread->m.g), *top, ticks);
    if (!is_added) thread->profiler.scheduler_ticks_ += ticks;
  } else {
    thread->ticks += ticks;
    thread->table.divert();
  }
}

void CpuProfiler::on_trap(Goroutine* g, const Instruction* pc, std::byte* frame) {
  Thread& thread = *this_thread_;
  thread.table.restore();
  const int64_t ticks = thread.ticks.exchange(0);
  if (ticks == 0) return;
  // The VM's own instructions, which end a goroutine or unwind it, are in no function.
  if (g == nullptr || thread.profiler.program_.code_space().function_at(pc) == nullptr) {
    thread.profiler.scheduler_ticks_ += ticks;
    return;
  }
  // An instruction that may take long saves its position, so the tick can be charged to it. After
  // any other, a jump may have led here, and the next instruction is the nearest that is known.
  if (g->pc != pc || g->frame != frame) g->pc = pc + 1;
  g->frame = frame;
  thread.profiler.record(*g, ticks);
}

void CpuProfiler::record(const Goroutine& g, int64_t ticks) {
  ProfileStack stack = capture_profile_stack(program_, g);
  const std::lock_guard lock(mutex_);
  if (!is_running_) return;
  ticks_by_stack_and_labels_[{std::move(stack), g.library().profile_labels}] += ticks;
}

std::pair<int, std::vector<ProfileSample>> CpuProfiler::take() {
  std::vector<ProfileSample> samples;
  for (const auto& [ticks, function] :
       {std::pair(collector_ticks_.load(), "_GC"), std::pair(scheduler_ticks_.load(), "_System")}) {
    if (ticks != 0) samples.push_back({{ticks}, runtime_profile_stack(program_, function)});
  }
  const std::lock_guard lock(mutex_);
  for (Thread& thread : threads_) drain(thread);
  for (const auto& [key, ticks] : std::exchange(ticks_by_positions_, {})) {
    ticks_by_stack_and_labels_[{profile_stack_at(program_, key.first), key.second}] += ticks;
  }
  for (const auto& [key, ticks] : std::exchange(ticks_by_stack_and_labels_, {})) {
    samples.push_back({{ticks}, key.first, key.second});
  }
  return {std::exchange(hertz_, 0), std::move(samples)};
}

void CpuProfiler::add_roots(runtime::Marker& marker) {
  const std::lock_guard lock(mutex_);
  for (Thread& thread : threads_) drain(thread);
  for (const auto& [key, ticks] : ticks_by_positions_) marker.add_root(key.second);
  for (const auto& [key, ticks] : ticks_by_stack_and_labels_) marker.add_root(key.second);
}

}  // namespace minigo::vm
