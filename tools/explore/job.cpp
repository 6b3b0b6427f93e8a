#include "tools/explore/job.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "base/os/write_all.h"

namespace minigo::tools {
namespace {

constexpr int kResults = STDERR_FILENO + 1;

// Of this job.
mode_t first_umask = 0;
rlimit first_file_limit{};  // Each run raises it, and gives its children the one that it found.
std::filesystem::path first_folder;

void isolate(int results) {
  first_folder = std::filesystem::current_path();
  first_umask = umask(0);  // It can only be read by setting it.
  umask(first_umask);
  getrlimit(RLIMIT_NOFILE, &first_file_limit);
  std::signal(SIGINT, [](int) {});  // A run's children would inherit SIG_IGN.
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

}  // namespace

Job::Job(const std::function<void()>& body)
    : child_(base::start_child([&](int results) {
        isolate(results);
        body();
        return 0;
      })) {}

Job::~Job() {
  kill(child_.process, SIGKILL);
  waitpid(child_.process, nullptr, 0);
  close(child_.pipe);
}

bool Job::receive() {
  constexpr int kTimeoutMilliseconds = 50;
  pollfd file{child_.pipe, POLLIN, 0};
  if (poll(&file, 1, kTimeoutMilliseconds) <= 0) return true;
  char block[1 << 16];
  const ssize_t size = read(child_.pipe, block, sizeof block);
  if (size > 0) received.append(block, static_cast<size_t>(size));
  return size != 0;
}

void Job::send(std::string_view bytes) {
  if (!base::write_all(kResults, bytes)) std::_Exit(1);
}

void Job::restore_process_state() {
  closefrom(kResults + 1);
  umask(first_umask);
  setrlimit(RLIMIT_NOFILE, &first_file_limit);
  lseek(STDIN_FILENO, 0, SEEK_SET);
  std::error_code ignored;
  current_path(first_folder, ignored);
}

}  // namespace minigo::tools
