// The debugger's side of a process that runs the program. It counts ticks, and at a stop it obeys
// the session until it is told to run on.
//
// The first such process is the leader. It only ever goes forwards, and it alone makes system calls
// and prints. Every copy of it is a follower, which replays the journal and never passes the
// leader. A checkpoint is a follower that stays where it was made, and is copied in its turn.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>

#include "base/os/system_calls.h"
#include "tools/debug/connection.h"
#include "tools/debug/inspector.h"
#include "tools/debug/journal.h"
#include "tools/debug/stopper.h"

namespace minigo::tools::debug {

class Runner final : private vm::DebugObserver, private base::SystemCallInterceptor {
 public:
  // `interrupt` is in memory that the session shares.
  Runner(Debuggee& debuggee, Connection session, const std::atomic<bool>& interrupt);

  // Stops at tick zero first.
  [[noreturn]] void run();

 private:
  using Clock = std::chrono::steady_clock;

  void on_start(vm::Machine& machine) override;
  void on_note(vm::Goroutine& g, const Note& note, const uint64_t* words) override;
  void after_marking(const std::function<bool(const void*)>& is_live) override;
  int64_t intercept(const base::SystemCall& call, const std::function<int64_t()>& perform) override;
  void on_statement(vm::Goroutine& g, const Note& note);
  void on_report(std::string_view text);
  [[noreturn]] void on_end(int code);
  void print(int descriptor, std::string_view text) const;

  // `cause` is a reason to stop that the moment brings with it.
  void tick(const Moment& moment, const Stop* cause = nullptr);
  bool is_interrupted(const Moment& moment);
  bool await_input(const base::SystemCall& call) const;
  void pause(Stop stop);
  void serve();
  void make_checkpoint_if_due();
  bool fork_follower();

  vm::Goroutine* running_goroutine() const;
  uint64_t goroutine_to_show(Reason reason) const;

  Debuggee& debuggee_;
  Connection session_;
  const std::atomic<bool>& interrupt_;
  Journal journal_;
  vm::Machine* machine_ = nullptr;
  bool is_leader_ = true;
  bool is_in_system_call_ = false;  // So this may be a new process that has yet to exec.

  Tick now_ = 0;
  Moment moment_;
  Activations activations_;
  std::optional<Stopper> stopper_;
  int ticks_since_interrupt_ = 0;
  Clock::time_point next_checkpoint_;
  Clock::duration time_to_checkpoint_{};  // While it is stopped.

  size_t race_count_ = 0;
  std::string last_report_;
};

}  // namespace minigo::tools::debug
