#include "vm/machine/ending.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/os/signals.h"
#include "runtime/sched/goroutine.h"
#include "vm/machine/machine.h"
#include "vm/machine/watchdog.h"
#include "vm/stack/traceback.h"

namespace minigo::vm {
namespace {

using runtime::Outcome;

constexpr const char* kOutOfMemory = "fatal error: runtime: out of memory\n";

Outcome park_for_ever(Goroutine& g) { return runtime::park(g, runtime::WaitReason::None); }

}  // namespace

bool Ending::try_begin(const Goroutine* cause) {
  if (has_begun_.exchange(true)) return false;
  if (cause != nullptr) {
    emit(*cause->m, runtime::EventKind::ProgramEnd, cause);
  } else {
    machine_.scheduler().record_event(nullptr, runtime::EventKind::ProgramEnd, nullptr);
  }
  return true;
}

void Ending::print_report(std::string text) {
  report_ = std::move(text);
  machine_.errors().report(report_);
}

void Ending::finish(int code, Kind kind) {
  const MachineOptions& options = machine_.options();
  if (const size_t races = machine_.races().race_count(); races > 0 && kind == Kind::Exit) {
    machine_.errors().report(fmt::format("Found {} data race(s)\n", races));
    if (code == 0) code = kRaceCode;
  }
  if (machine_.leak_monitor().found_leak() && kind == Kind::Exit && code == 0) {
    code = kLeakCode;
    kind = Kind::Leak;
  }
  kind_ = kind;
  exit_code_ = options.at_exit ? options.at_exit(code) : code;
  const bool has_crashed = kind != Kind::Exit && code == kCrashCode;
  if (options.owns_process && has_crashed && traceback_level_ == TracebackLevel::Abort)
    base::die_of_signal(SIGABRT);
  if (options.owns_process) _exit(exit_code_);
  if (const int crash_file = machine_.errors().set_crash_file(-1); crash_file >= 0) {
    close(crash_file);
  }
  machine_.scheduler().shut_down();
}

// What a goroutine does only because time went on after main returned, such as a watchdog's
// log.Fatal, cannot end the program.
bool Ending::may_end_program(const Goroutine& g) const {
  return g.id == 1 || !machine_.exit_policy().is_after_main();
}

Outcome Ending::exit(Goroutine& g, int code) {
  if (!may_end_program(g) || is_quit_requested() || !try_begin(&g)) return park_for_ever(g);
  machine_.leak_monitor().check_at_exit(*g.m);
  finish(code, Kind::Exit);
  return park_for_ever(g);
}

// A panic in another goroutine may be what let main return, through a deferred call. It gets a
// chance to be reported.
Outcome Ending::main_returned(Goroutine& g) {
  ExitPolicy& policy = machine_.exit_policy();
  if (!machine_.is_any_panicking() || policy.main_has_returned()) {
    if (const Outcome outcome = policy.before_exit(g); outcome.is_parked()) return outcome;
    return exit(g, 0);
  }
  constexpr int kMostPauses = 1000;
  if (++pauses_after_main_ > kMostPauses) return exit(g, 0);
  constexpr int64_t kPauseNanoseconds = 20'000;
  return runtime::sleep(g, kPauseNanoseconds);
}

void Ending::abandon_main() {
  if (try_begin()) finish(0, Kind::Exit);
}

Outcome Ending::crash(Goroutine& g, std::string_view message, uint32_t bubble) {
  if (!may_end_program(g) || !try_begin(&g)) return park_for_ever(g);
  std::string text(message);
  const TracebackLevel level = traceback_level_;
  if (level != TracebackLevel::None) text += "\n" + traceback(g, Reader::User);
  const bool shows_bubble = level == TracebackLevel::Single && bubble != runtime::kNoBubble;
  if (level >= TracebackLevel::All || shows_bubble) {
    runtime::Scheduler& scheduler = machine_.scheduler();
    scheduler.world().stop(*g.m);
    std::vector<runtime::G*> shown = scheduler.gs().live();
    std::erase_if(shown, [&](auto* other) { return shows_bubble && bubble_id(*other) != bubble; });
    text += tracebacks(scheduler, shown, Reader::User, &g);
    scheduler.world().start(*g.m);
  }
  print_report(std::move(text));
  finish(kCrashCode, Kind::Crash);
  return park_for_ever(g);
}

Outcome Ending::fail_to_compile(Goroutine& g, std::string_view reason) {
  if (try_begin()) {
    print_report(fmt::format("{}\n", reason));
    finish(kCompileFailureCode, Kind::Crash);
  }
  return park_for_ever(g);
}

void Ending::deadlock(std::string_view message) {
  if (is_quit_requested() || !try_begin()) return;
  std::string text = fmt::format("fatal error: {}\n", message);
  if (traceback_level_ != TracebackLevel::None) {
    const std::vector<runtime::G*> stuck = machine_.scheduler().gs().live();
    text += tracebacks(machine_.scheduler(), stuck, Reader::User);
    waits_ = machine_.wait_explainer().explain(machine_, stuck);
    if (!waits_.empty()) text += "\nWho waits for what:\n\n" + waits_;
  }
  print_report(std::move(text));
  finish(kCrashCode, Kind::Deadlock);
}

void Ending::crash_without_traceback(std::string_view message) {
  if (!try_begin()) return;
  print_report(std::string(message));
  finish(kCrashCode, Kind::Crash);
}

void Ending::quit(std::string_view message) {
  if (!try_begin()) return;
  machine_.scheduler().shut_down();
  // A goroutine stops at its next safe point. One that is in a long native has saved its position.
  constexpr std::chrono::milliseconds kTimeToStop(50);
  std::this_thread::sleep_for(kTimeToStop);
  // As in Go, GOTRACEBACK=none does not silence this, but it does keep the program's data out.
  const Reader reader = traceback_level_ == TracebackLevel::None ? Reader::Log : Reader::User;
  runtime::Scheduler& scheduler = machine_.scheduler();
  print_report(std::string(message) + tracebacks(scheduler, scheduler.gs().live(), reader));
  finish(kCrashCode, Kind::Crash);
}

void Ending::set_traceback_level(TracebackLevel level) {
  traceback_level_ = std::max(level, machine_.options().traceback);
}

std::string out_of_memory_message(Machine& machine) {
  if (!machine.heap().limit_reached()) return kOutOfMemory;
  return memory_limit_message(machine.options().heap.memory_limit);
}

std::string memory_limit_message(uint64_t limit_bytes) {
  const double kilobytes = static_cast<double>(limit_bytes) / 1024;
  const bool is_small = kilobytes < 1024;
  return fmt::format("runtime: program exceeds the {:g}{} limit of --max-memory\n{}",
                     is_small ? kilobytes : kilobytes / 1024, is_small ? "KB" : "MB", kOutOfMemory);
}

}  // namespace minigo::vm
