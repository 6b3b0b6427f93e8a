#include "cli/child_process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace minigo::cli {

std::string run_in_child(const std::function<int()>& body,
                         const std::function<void(std::string_view)>& output) {
  int ends[2];
  if (pipe(ends) != 0) return std::string("pipe: ") + std::strerror(errno);
  std::fflush(nullptr);
  const pid_t child = fork();
  const int fork_error = errno;
  if (child == 0) {
    const int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    for (const int spare : {nothing, ends[0], ends[1]}) close(spare);
    std::_Exit(body());
  }
  close(ends[1]);
  char block[4096];
  for (ssize_t size = 0; (size = read(ends[0], block, sizeof block)) > 0;) {
    output({block, static_cast<size_t>(size)});
  }
  close(ends[0]);
  if (child < 0) return std::string("fork: ") + std::strerror(fork_error);

  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) return std::string("signal: ") + strsignal(WTERMSIG(status));
  return WEXITSTATUS(status) == 0 ? "" : "exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace minigo::cli
