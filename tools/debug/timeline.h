// One run of the program, and a position in it that can move either way. runner.h describes the
// processes behind that.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "tools/debug/checkpoints.h"
#include "tools/debug/debuggee.h"

namespace minigo::tools::debug {

class Timeline {
 public:
  // Is called while the program runs. It returns once the descriptor can be read, or throws.
  using Wait = std::function<void(int descriptor)>;

  // Starts at tick zero. All of its functions throw Error.
  Timeline(Debuggee& debuggee, Wait wait);

  Tick now() const { return now_; }
  const Checkpoints& checkpoints() const { return checkpoints_; }
  // Setting it stops a run or a search soon. That is safe in a signal handler.
  std::atomic<bool>& interrupt() { return *interrupt_; }

  Stop run_forwards(Run run);
  Stop go_back_to(Tick tick);
  // The latest hit before now and no earlier than `first`, or an Interrupt, or nothing. It does not
  // move.
  std::optional<Stop> find_last_hit(Run run, Tick first);
  // What running forwards would stop at, no later than `until`. It does not move.
  Stop look_ahead(Run run);

  Reply ask(const Request& question);

 private:
  Process& present() { return follower_ != nullptr ? *follower_ : *leader_; }
  std::unique_ptr<Process> copy_of(Process& original);
  // Nothing if the process has died.
  std::optional<Stop> try_to_run(Process& process, const Run& run);
  Stop replay(Process& follower, const Run& run);
  Stop lead(const Run& run);
  void require_replayable() const;

  const Wait wait_;
  std::atomic<bool>* interrupt_;
  std::unique_ptr<Process> leader_;
  std::unique_ptr<Process> follower_;  // At `now_`, unless the leader is.
  std::unique_ptr<Process> viewer_;    // At `now_`, for questions.
  Checkpoints checkpoints_;
  Stop frontier_;  // The leader's last.
  Tick now_ = 0;
};

}  // namespace minigo::tools::debug
