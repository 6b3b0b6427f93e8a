#include "cli/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "cli/refusal.h"

namespace minigo::cli {
namespace {

void require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

// An exception must not unwind into the copy of the caller.
[[noreturn]] void run_and_exit(const std::function<int(int)>& body, int pipe) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::_Exit(body(pipe));
}

}  // namespace

Child start_child(const std::function<int(int pipe)>& body) {
  int ends[2];
  require(pipe(ends) == 0, "pipe");
  std::fflush(nullptr);
  const pid_t process = fork();
  require(process >= 0, "fork");
  close(ends[process == 0 ? 0 : 1]);
  if (process == 0) run_and_exit(body, ends[1]);
  return {process, ends[0]};
}

std::string ChildStatus::text() const {
  return signal != 0 ? std::string("signal: ") + strsignal(signal)
                     : "exit status " + std::to_string(code);
}

ChildStatus run_in_child(const std::function<int()>& body,
                         const std::function<void(std::string_view)>& output) {
  const Child child = start_child([&](int pipe) {
    const int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    dup2(pipe, STDOUT_FILENO);
    dup2(pipe, STDERR_FILENO);
    for (const int spare : {nothing, pipe}) close(spare);
    return run_reporting_errors(body);
  });
  char block[4096];
  for (ssize_t size = 0; (size = read(child.pipe, block, sizeof block)) > 0;) {
    output({block, static_cast<size_t>(size)});
  }
  close(child.pipe);
  int status = 0;
  waitpid(child.process, &status, 0);
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

}  // namespace minigo::cli
