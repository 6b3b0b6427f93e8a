// What minigo's parent gave it, of the things that outlast an exec. `:reset` starts minigo again in
// the same process, and the new session must not take the old one's changes for the parent's.
#pragma once

#include <sys/resource.h>

#include <array>
#include <csignal>
#include <vector>

namespace minigo::tools::repl {

class InheritedState {
 public:
  // Notes the present state, so it must come before anything runs.
  InheritedState();

  // Sees to it that the next exec starts from that state.
  void restore_for_exec() const;

 private:
  // Package syscall raises the one on open files, and gives children the one that it found.
  std::array<rlimit, RLIM_NLIMITS> limits_{};
  std::array<bool, NSIG> ignores_signal_{};
  std::vector<int> descriptors_;
};

}  // namespace minigo::tools::repl
