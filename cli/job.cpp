#include "cli/job.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace minigo::cli {
namespace {

constexpr int kResults = STDERR_FILENO + 1;

void require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

mode_t first_umask = 0;  // Of this job.

void isolate(int results) {
  first_umask = umask(0);  // It can only be read by setting it.
  umask(first_umask);
  std::signal(SIGINT, SIG_IGN);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  struct stat input = {};
  const bool input_is_file = fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
  // Opening it again gives this job a position of its own in the file.
  dup2(open(input_is_file ? "/dev/stdin" : "/dev/null", O_RDONLY), STDIN_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  dup2(results, kResults);
  fcntl(kResults, F_SETFD, FD_CLOEXEC);
  closefrom(kResults + 1);
}

// An exception must not unwind into the copy of the caller.
[[noreturn]] void run_and_exit(const std::function<void()>& body) noexcept {
  body();
  std::_Exit(0);
}

}  // namespace

Job::Job(const std::function<void()>& body) {
  int ends[2];
  require(pipe(ends) == 0, "pipe");
  std::fflush(nullptr);
  process_ = fork();
  require(process_ >= 0, "fork");
  if (process_ == 0) {
    isolate(ends[1]);
    run_and_exit(body);
  }
  close(ends[1]);
  pipe_ = ends[0];
}

Job::~Job() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(pipe_);
}

bool Job::receive() {
  constexpr int kPatienceMilliseconds = 50;
  pollfd file{pipe_, POLLIN, 0};
  if (poll(&file, 1, kPatienceMilliseconds) <= 0) return true;
  char block[1 << 16];
  const ssize_t size = read(pipe_, block, sizeof block);
  if (size > 0) received.append(block, static_cast<size_t>(size));
  return size != 0;
}

void Job::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(kResults, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) std::_Exit(1);
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
}

void Job::restore_surroundings(const std::filesystem::path& folder) {
  closefrom(kResults + 1);
  umask(first_umask);
  lseek(STDIN_FILENO, 0, SEEK_SET);
  std::error_code ignored;
  current_path(folder, ignored);
}

}  // namespace minigo::cli
