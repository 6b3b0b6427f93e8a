#include "tools/repl/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "runtime/poll/cancel.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sync/cancel.h"
#include "vm/interpreter/interpreter.h"
#include "vm/stack/failure.h"
#include "vm/stack/frames.h"
#include "vm/stack/traceback.h"
#include "vm/stack/unwinding.h"

namespace minigo::tools::repl {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Looking for a stuck input may take a collection, so the pauses between looks grow.
constexpr auto kFirstPause = 20ms;
constexpr auto kLongPause = 1s;
constexpr int kPausesPerLook = 20;
// After this, an input that has not stopped is left to do so in the background.
constexpr auto kTimeToStop = 500ms;

vm::MachineOptions supervised_by(vm::Supervisor* supervisor, vm::MachineOptions options) {
  options.supervisor = supervisor;
  return options;
}

// Ends `g` without making its deferred calls. The rest of the program goes on.
runtime::Outcome end_alone(vm::Goroutine& g) {
  abandon_calls(g);
  g.trim_stacks();
  runtime::end_goroutine(g);
  return runtime::Outcome::parked();
}

}  // namespace

Session::Session(bytecode::Program& program, vm::MachineOptions options, ExitHandler on_exit)
    : exit_handler_(std::move(on_exit)),
      machine_(program, vm::run_goroutines, supervised_by(this, std::move(options))) {
  runtime::M& m = machine_.scheduler().main_m();
  task_goroutine_ = &vm::goroutine_of(runtime::new_goroutine(m));
  task_goroutine_->is_system = true;
  task_goroutine_->pc = &vm::kEndGoroutine;
  task_goroutine_->continuation = serve;
  runtime::start_goroutine(m, *task_goroutine_);
  first_m_ = std::thread([this] { machine_.run(); });
  wait_for_task();
}

Session::~Session() {
  machine_.scheduler().shut_down();
  first_m_.join();
}

// It parks as an ordinary goroutine does, so that the scheduler still notices when all are asleep.
runtime::Outcome Session::serve(runtime::G& g) {
  auto& session = *static_cast<Session*>(vm::Machine::of(g).options().supervisor);
  if (session.task_ != nullptr) (*session.task_)(*g.m);
  g.continuation = serve;
  const runtime::Outcome parked = runtime::park(g, runtime::WaitReason::None);
  session.task_done_.post();
  return parked;
}

void Session::send(const Task& task) {
  task_ = &task;
  machine_.scheduler().queues().ready_from_outside(*task_goroutine_);
  wait_for_task();
}

void Session::wait_for_task() {
  while (!task_done_.wait_for(kLongPause)) {
  }
}

void Session::with_world_stopped(const Task& task) {
  send([&](runtime::M& m) {
    m.scheduler.world().stop(m);
    task(m);
    m.scheduler.world().start(m);
  });
}

Session::Result Session::run(const vm::Function& input, const PrivateGlobals& private_globals) {
  input_failed_ = input_is_unwinding_ = all_asleep_ = false;
  send([&](runtime::M& m) {
    try {
      vm::Goroutine& g = vm::new_goroutine(m, vm::closure_of(input));
      g.watched = true;
      input_ = &g;
      runtime::start_goroutine(m, g);
    } catch (const vm::Failure&) {
      machine_.errors().report("fatal error: there is no room for this input's variables\n");
      input_failed_ = true;
    }
  });
  for (Duration pause = kFirstPause; input_ != nullptr;) {
    const bool has_changed = state_changed_.wait_for(pause);
    if (interrupted_.exchange(false)) {
      stop_input();
      machine_.errors().report("interrupted\n");
      return Result::Failed;
    }
    if (has_changed && !all_asleep_.exchange(false)) continue;
    const Clock::time_point start = Clock::now();
    if (report_if_stuck(private_globals)) {
      stop_input();
      return Result::Failed;
    }
    pause = std::max(std::min<Duration>(2 * pause, kLongPause),
                     kPausesPerLook * (Clock::now() - start));
  }
  return input_failed_ ? Result::Failed : Result::Finished;
}

bool Session::report_if_stuck(const PrivateGlobals& private_globals) {
  std::string_view state;
  with_world_stopped([&](runtime::M& m) {
    vm::Goroutine* g = input_;
    if (g != nullptr && is_stuck(m, *g, private_globals)) state = g->describe_state();
  });
  if (state.empty()) return false;
  machine_.errors().report(fmt::format(
      "deadlock: this input is blocked for ever [{}], as nothing is left to wake it\n", state));
  return true;
}

void Session::interrupt() {
  interrupted_ = true;
  state_changed_.post();
}

// The input may block again before it reaches a place to stop, so it is asked until it has. Its
// deferred calls may then run to their end, unless they deadlock or there is a second interrupt.
void Session::stop_input() {
  const Clock::time_point deadline = Clock::now() + kTimeToStop;
  bool has_asked = false;
  while (input_ != nullptr && Clock::now() < deadline) {
    const bool force = interrupted_.exchange(false) || all_asleep_.exchange(false);
    if (force || !input_is_unwinding_) {
      with_world_stopped([&](runtime::M& m) {
        vm::Goroutine* g = input_;
        if (g == nullptr) return;
        // A system call that was cut short begins the unwinding by itself.
        if (std::exchange(has_asked, true) && !g->interrupted) input_is_unwinding_ = true;
        if (force || !input_is_unwinding_) ask_to_stop(m, *g);
      });
    }
    if (input_ != nullptr) state_changed_.wait_for(kFirstPause);
  }
  input_ = nullptr;
}

void Session::ask_to_stop(runtime::M& m, vm::Goroutine& g) {
  if (!runtime::cancel_wait(*m.g, g) && !runtime::cancel_poll_wait(g)) {
    m.scheduler.world().interrupt(g);
    if (g.status() == runtime::GStatus::Syscall) cut_system_call_short(*g.m);
    return;
  }
  g.m = &m;
  begin_stopping(g);
  runtime::ready(m, g);
}

// A handler without SA_RESTART makes the call fail with EINTR. It is set each time, since os/signal
// may have taken the signal over.
void Session::cut_system_call_short(runtime::M& blocked) {
  struct sigaction action = {};
  action.sa_handler = [](int) {};
  sigaction(SIGRTMAX, &action, nullptr);
  pthread_kill(blocked.thread.value_or(first_m_.native_handle()), SIGRTMAX);
}

void Session::begin_stopping(vm::Goroutine& g) {
  g.interrupted = false;
  if (&g == input_) input_is_unwinding_ = true;
  try {
    begin_goexit(g);
  } catch (const vm::Failure&) {  // Its stack is full.
    abandon_calls(g);
  }
}

// The library may hold a lock that later inputs need, so only the user's own code is stopped.
bool Session::on_interrupt(vm::Goroutine& g) {
  const vm::Function& function = *vm::Frame::top_of(g, machine_.code()).origin().function;
  if (function.is_library || function.is_wrapper) return false;
  begin_stopping(g);
  return true;
}

void Session::on_watched_end(vm::Goroutine& g) {
  vm::Goroutine* ended = &g;
  if (input_.compare_exchange_strong(ended, nullptr)) state_changed_.post();
}

runtime::Outcome Session::on_exit(vm::Goroutine& g, int code) {
  exit_handler_(code);
  return end_alone(g);
}

runtime::Outcome Session::on_crash(vm::Goroutine& g, std::string_view message, uint32_t) {
  return end_with_report(g, fmt::format("{}\n{}", message, traceback(g, vm::Reader::User)));
}

runtime::Outcome Session::on_compile_failure(vm::Goroutine& g, std::string_view reason) {
  return end_with_report(g, fmt::format("{}\n", reason));
}

runtime::Outcome Session::end_with_report(vm::Goroutine& g, std::string_view report) {
  has_crashed_ = true;
  if (&g == input_) input_failed_ = true;
  machine_.errors().report(report);
  return end_alone(g);
}

void Session::on_deadlock(vm::Machine&, const char*) {
  all_asleep_ = true;
  if (input_ != nullptr) state_changed_.post();
}

}  // namespace minigo::tools::repl
