#include "base/os/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

namespace minigo::base {
namespace {

void require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

// An exception must not unwind into the copy of the caller.
[[noreturn]] void run_and_exit(const std::function<int(int)>& body, int pipe) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::_Exit(body(pipe));
}

bool has_exited(pid_t process) {
  siginfo_t info{};
  require(waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0, "wait");
  return info.si_pid != 0;
}

// Takes what the pipe holds now. A process that was left behind might write to it for ever.
void drain(int pipe, const OutputSink& output) {
  int size = 0;
  require(ioctl(pipe, FIONREAD, &size) == 0, "ioctl");
  std::string rest(size, '\0');
  if (size > 0 && read(pipe, rest.data(), rest.size()) == size) output(rest);
}

// Returns whether it had to end the child. SIGQUIT comes first, so that goroutines can be shown.
bool relay_until_exit(const Child& child, const OutputSink& output,
                      std::chrono::nanoseconds limit) {
  constexpr int kPollMilliseconds = 50;
  constexpr std::chrono::seconds kTimeToQuit(5);
  const auto start = std::chrono::steady_clock::now();
  bool ran_too_long = false;
  for (pollfd source{child.pipe, POLLIN, 0}; !has_exited(child.process);) {
    const bool is_open = source.fd >= 0;
    if (poll(&source, 1, is_open ? kPollMilliseconds : 1) > 0 && !read_some(source.fd, output)) {
      source.fd = -1;
    }
    const auto overrun = std::chrono::steady_clock::now() - start - limit;
    if (limit.count() == 0 || overrun.count() < 0) continue;
    if (!ran_too_long) kill(child.process, SIGQUIT);
    if (overrun > kTimeToQuit) kill(child.process, SIGKILL);
    ran_too_long = true;
  }
  drain(child.pipe, output);
  return ran_too_long;
}

}  // namespace

Child start_child(const std::function<int(int pipe)>& body) {
  int ends[2];
  require(pipe2(ends, O_CLOEXEC) == 0, "pipe");
  std::fflush(nullptr);
  const pid_t process = fork();
  require(process >= 0, "fork");
  close(ends[process == 0 ? 0 : 1]);
  if (process == 0) run_and_exit(body, ends[1]);
  return {process, ends[0]};
}

std::string ChildStatus::text() const {
  if (signal == 0) return "exit status " + std::to_string(code);
  std::string name = strsignal(signal);
  name[0] = static_cast<char>(std::tolower(name[0]));
  return "signal: " + name;
}

ChildStatus wait_for(pid_t process) {
  int status = 0;
  require(TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) == process, "wait");
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

bool read_some(int pipe, const OutputSink& output) {
  char block[1 << 16];
  const ssize_t size = TEMP_FAILURE_RETRY(read(pipe, block, sizeof block));
  require(size >= 0, "read");
  if (size > 0) output({block, static_cast<size_t>(size)});
  return size > 0;
}

ChildStatus run_in_child(const std::function<int()>& body, const OutputSink& output,
                         const ChildLimits& limits) {
  const Child child = start_child([&](int pipe) {
    const int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    dup2(pipe, STDOUT_FILENO);
    dup2(pipe, STDERR_FILENO);
    for (const int spare : {nothing, pipe}) close(spare);
    return body();
  });
  const auto on_interrupt = limits.handles_interrupt ? std::signal(SIGINT, SIG_IGN) : SIG_ERR;
  const bool ran_too_long = relay_until_exit(child, output, limits.time);
  if (on_interrupt != SIG_ERR) std::signal(SIGINT, on_interrupt);
  close(child.pipe);
  ChildStatus status = wait_for(child.process);
  status.ran_too_long = ran_too_long;
  return status;
}

ChildStatus run_minigo(std::vector<std::string> arguments, std::string setting,
                       std::string& output) {
  arguments.insert(arguments.begin(), "minigo");
  std::vector<char*> words, environment{setting.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  const std::string name = setting.substr(0, setting.find('=') + 1);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with(name)) environment.push_back(*entry);
  }
  words.push_back(nullptr);
  environment.push_back(nullptr);

  int ends[2];
  require(pipe2(ends, O_CLOEXEC) == 0, "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t process = 0;
  const int error =
      posix_spawn(&process, "/proc/self/exe", &actions, nullptr, words.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  while (read_some(ends[0], [&](std::string_view text) { output += text; })) {
  }
  close(ends[0]);
  if (error != 0) throw std::system_error(error, std::generic_category(), "starting minigo");
  return wait_for(process);
}

}  // namespace minigo::base
