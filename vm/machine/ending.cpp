// The ways in which a program ends.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <thread>

#include "base/os/write_all.h"
#include "runtime/sched/director.h"
#include "runtime/sched/goroutine.h"
#include "vm/machine/explanation.h"
#include "vm/machine/machine.h"
#include "vm/machine/race_detector.h"
#include "vm/machine/supervisor.h"
#include "vm/stack/traceback.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

using runtime::Outcome;

constexpr const char* kOutOfMemory = "fatal error: runtime: out of memory\n";

Outcome park_for_ever(Goroutine& g) { return runtime::park(g, runtime::WaitReason::None); }

// Under a supervisor, the rest of the program goes on.
Outcome end_alone(Goroutine& g) {
  abandon_calls(g);
  g.trim_stack();
  runtime::end_goroutine(g);
  return Outcome::parked();
}

}  // namespace

void Machine::write_error(std::string_view text) const {
  if (options_.error_output) return options_.error_output(text);
  base::write_all(STDERR_FILENO, text);
}

void Machine::report(std::string_view text) const {
  if (options_.report_output) return options_.report_output(text);
  write_error(text);
  if (crash_output_ >= 0) base::write_all(crash_output_, text);
}

void Machine::finish(int code, Ending how) {
  if (options_.races != nullptr && options_.races->race_count() > 0 && how == Ending::Exit) {
    report(fmt::format("Found {} data race(s)\n", options_.races->race_count()));
    if (code == 0) code = RaceDetector::kExitCode;
  }
  if (found_leak_ && how == Ending::Exit && code == 0) {
    code = kLeakCode;
    how = Ending::Leak;
  }
  how_it_ended_ = how;
  exit_code_ = options_.at_exit ? options_.at_exit(code) : code;
  if (options_.owns_process) _exit(exit_code_);
  if (const int crash_output = set_crash_output(-1); crash_output >= 0) close(crash_output);
  scheduler_.shut_down();
}

// What a goroutine does only because time went on after main returned, such as a watchdog's
// log.Fatal, cannot end the program.
bool Machine::is_after_the_end(const Goroutine& g) {
  return g.id != 1 && scheduler_.director() != nullptr && scheduler_.director()->is_in_overtime();
}

Outcome Machine::exit(Goroutine& g, int code) {
  if (options_.supervisor != nullptr) {
    options_.supervisor->on_exit(g, code);
    return end_alone(g);
  }
  if (is_after_the_end(g) || !claim_ending()) return park_for_ever(g);
  if (options_.scheduler.find_leaks && scheduler_.goroutine_count() > 1) scheduler_.collect(*g.m);
  finish(code, Ending::Exit);
  return park_for_ever(g);
}

// A panic in another goroutine may be what let main return, through a deferred call. It gets a
// chance to be reported.
Outcome Machine::main_returned(Goroutine& g) {
  runtime::Director* director = scheduler_.director();
  if (director != nullptr && (panics_ == 0 || director->main_has_returned())) {
    if (const Outcome outcome = director->before_exit(g); outcome.is_parked()) return outcome;
    return exit(g, 0);
  }
  constexpr int kMostYields = 1000;
  if (panics_ == 0 || ++yields_after_main_ > kMostYields) return exit(g, 0);
  constexpr int64_t kPauseNanoseconds = 20'000;
  return runtime::sleep(g, kPauseNanoseconds);
}

Outcome Machine::crash(Goroutine& g, std::string_view message, uint32_t bubble) {
  if (options_.supervisor != nullptr) {
    options_.supervisor->on_crash(g, fmt::format("{}\n{}", message, traceback(program_, g)));
    return end_alone(g);
  }
  if (is_after_the_end(g) || !claim_ending()) return park_for_ever(g);
  std::string text(message);
  const TracebackLevel level = traceback_level_;
  if (level != TracebackLevel::None) text += "\n" + traceback(program_, g);
  const bool shows_bubble = level == TracebackLevel::Single && bubble != runtime::kNoBubble;
  if (level == TracebackLevel::All || shows_bubble) {
    scheduler_.stop_the_world(*g.m);
    std::vector<runtime::G*> shown = scheduler_.goroutines();
    std::erase_if(shown, [&](auto* other) { return shows_bubble && bubble_id(*other) != bubble; });
    text += tracebacks(program_, shown, &g);
    scheduler_.start_the_world(*g.m);
  }
  report(text);
  finish(kCrashCode, Ending::Crash);
  return park_for_ever(g);
}

Outcome Machine::refuse(Goroutine& g, std::string_view reason) {
  if (options_.supervisor != nullptr) {
    options_.supervisor->on_crash(g, fmt::format("{}\n", reason));
    return end_alone(g);
  }
  if (claim_ending()) {
    report(fmt::format("{}\n", reason));
    finish(1, Ending::Crash);
  }
  return park_for_ever(g);
}

void Machine::on_deadlock(const char* message) {
  if (options_.supervisor != nullptr) return options_.supervisor->on_deadlock();
  if (!claim_ending()) return;
  std::string text = fmt::format("fatal error: {}\n", message);
  if (traceback_level_ != TracebackLevel::None) {
    const std::vector<runtime::G*> stuck = scheduler_.goroutines();
    text += tracebacks(program_, stuck);
    const std::string waits = explain_waits(*this, stuck);
    if (!waits.empty()) text += "\nWho waits for what:\n\n" + waits;
  }
  report(text);
  finish(kCrashCode, Ending::Deadlock);
}

void Machine::crash_unowned(std::string_view message) {
  if (!claim_ending()) return;
  report(message);
  finish(kCrashCode, Ending::Crash);
}

void Machine::on_thread_exhaustion(int limit) {
  crash_unowned(fmt::format(
      "runtime: program exceeds {}-thread limit\nfatal error: thread exhaustion\n", limit));
}

std::string Machine::out_of_memory_message() {
  return heap_.limit_reached() ? memory_limit_message() : kOutOfMemory;
}

std::string Machine::memory_limit_message() const {
  const double kilobytes = static_cast<double>(options_.heap.memory_limit) / 1024;
  const bool is_small = kilobytes < 1024;
  return fmt::format("runtime: program exceeds the {:g}{} limit of --max-memory\n{}",
                     is_small ? kilobytes : kilobytes / 1024, is_small ? "KB" : "MB", kOutOfMemory);
}

void Machine::quit(std::string_view message) {
  if (!claim_ending()) return;
  scheduler_.shut_down();
  // A goroutine stops at its next safe point. One that is in a long native has saved its position.
  constexpr std::chrono::milliseconds kTimeToStop(50);
  std::this_thread::sleep_for(kTimeToStop);
  report(std::string(message) + tracebacks(program_, scheduler_.goroutines()));
  finish(kCrashCode, Ending::Crash);
}

}  // namespace minigo::vm
