// A signal handler may do almost nothing, so ours writes the signal's number to a pipe. A goroutine
// of package os/signal waits for the other end in the poller, like any reader.
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <map>
#include <utility>

#include "vm/machine.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using Action = struct sigaction;
using Handler = void (*)(int);

enum class Disposition : uint8_t { Default, Ignored, Caught };

// A handler has no argument through which to find its run of the program.
std::atomic<int> pipe_writer = -1;

void forward_signal(int number) {
  const int interrupted_errno = errno;
  const auto byte = static_cast<uint8_t>(number);
  [[maybe_unused]] const ssize_t written = write(pipe_writer.load(), &byte, 1);
  errno = interrupted_errno;
}

Handler handler_of(int64_t number) {
  Action action = {};
  sigaction(static_cast<int>(number), nullptr, &action);
  return action.sa_handler;
}

// What one run has changed. Package os/signal's mutex guards it.
class Signals {
 public:
  ~Signals() {
    for (const auto& [number, action] : originals_) sigaction(number, &action, nullptr);
    for (const int end : pipe_) close(end);
  }

  std::pair<int64_t, int64_t> open_pipe() {
    if (pipe2(pipe_, O_CLOEXEC | O_NONBLOCK) != 0) {
      vm::NativeCall::panic("os/signal: cannot create a pipe");
    }
    pipe_writer.store(pipe_[1]);
    return {pipe_[0], pipe_[1]};
  }

  void set(int number, Disposition disposition) {
    // Returning from the handler of a fault would only repeat the fault.
    if (number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL) return;
    if (disposition == Disposition::Default) {
      if (handler_of(number) == forward_signal) sigaction(number, &originals_[number], nullptr);
      return;
    }
    Action action = {};
    Action previous = {};
    action.sa_handler = disposition == Disposition::Caught ? forward_signal : SIG_IGN;
    action.sa_flags = SA_RESTART;
    if (sigaction(number, &action, &previous) == 0) originals_.try_emplace(number, previous);
  }

 private:
  std::map<int, Action> originals_;
  int pipe_[2] = {-1, -1};
};

void die_of_broken_pipe(vm::NativeCall& call) {
  const Handler handler = handler_of(SIGPIPE);
  if (handler == forward_signal || handler == SIG_IGN) return;
  constexpr int kKilledBySignal = 128;  // As a shell reports it.
  if (const auto& at_exit = call.machine().options().at_exit) at_exit(kKilledBySignal + SIGPIPE);
  std::signal(SIGPIPE, SIG_DFL);
  std::raise(SIGPIPE);
}

}  // namespace

void bind_signal(vm::NativePackage& package) {
  using vm::NativeCall;
  package.bind("openPipe", [](NativeCall& call) { return call.state<Signals>().open_pipe(); });
  package.bind("setDisposition", [](NativeCall& call, int64_t number, Disposition disposition) {
    call.state<Signals>().set(static_cast<int>(number), disposition);
  });
  package.bind("isIgnored", [](int64_t number) { return handler_of(number) == SIG_IGN; });
}

void bind_os_signals(vm::NativePackage& os) { os.bind<&die_of_broken_pipe>("dieOfBrokenPipe"); }

}  // namespace minigo::stdlib
