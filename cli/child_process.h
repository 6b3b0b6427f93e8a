// Runs a function in a copy of this process, which must not have started any thread.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>

namespace minigo::cli {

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

  bool succeeded() const { return code == 0 && signal == 0; }
  std::string text() const;  // Such as "exit status 1".
};

// Waits for the child. Its standard input is empty, and all that it writes to standard output and
// error goes to `output`, in order.
ChildStatus run_in_child(const std::function<int()>& body,
                         const std::function<void(std::string_view)>& output);

}  // namespace minigo::cli
