// The session's hold on one process that runs the program, which ends with this object.
#pragma once

#include <sys/wait.h>

#include <csignal>
#include <utility>

#include "tools/debug/connection.h"

namespace minigo::tools::debug {

struct Process {
  Process(Forked facts, Connection connection) : facts(facts), connection(std::move(connection)) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(); }

  // Returns the exit code, as a shell would report it.
  int end() {
    constexpr int kKilledBySignal = 128;
    if (facts.process == 0) return 0;
    int status = 0;
    kill(facts.process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(facts.process, &status, 0));
    facts.process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : kKilledBySignal + WTERMSIG(status);
  }

  Forked facts;
  Connection connection;
};

}  // namespace minigo::tools::debug
