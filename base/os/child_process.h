// Runs a function in a copy of this process, which must not have started any thread.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace minigo::base {

// A copy that has a pipe back to this process, and does not outlive it.
struct Child {
  pid_t process = 0;
  int pipe = -1;  // The end to read, which the caller must close.
};

// The copy exits with what `body` returns. Throws std::system_error if the system refuses.
Child start_child(const std::function<int(int pipe)>& body);

// How a child ended.
struct ChildStatus {
  int code = 0;
  int signal = 0;  // If one killed it.
  bool ran_too_long = false;

  bool succeeded() const { return code == 0 && signal == 0 && !ran_too_long; }
  std::string text() const;  // Such as "exit status 1".
};

ChildStatus wait_for(pid_t process);

using OutputSink = std::function<void(std::string_view)>;

// Gives `output` what the pipe has, waiting for some. Returns false if there will be no more.
bool read_some(int pipe, const OutputSink& output);

struct ChildLimits {
  std::chrono::nanoseconds time{0};  // After it the child is made to quit. Zero is never.
  bool handles_interrupt = false;    // Ctrl-C ends the child alone, which is still waited for.
};

// Waits for the child, but not for processes that it leaves behind. Its standard input is empty,
// and all that it writes to standard output and error goes to `output`, in order.
ChildStatus run_in_child(const std::function<int()>& body, const OutputSink& output,
                         const ChildLimits& limits = {});

// Runs minigo anew, as even a process with threads may, and collects its standard output. `setting`
// is NAME=value, for its environment.
ChildStatus run_minigo(std::vector<std::string> arguments, std::string setting,
                       std::string& output);

}  // namespace minigo::base
