// A signal handler may do almost nothing, so ours sets the signal's bit and writes to an eventfd. A
// goroutine of package os/signal waits for that in the poller, like any reader. If the process has
// no descriptor to spare, that goroutine holds a thread and waits on a semaphore.
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <map>
#include <mutex>

#include "base/os/semaphore.h"
#include "base/os/signals.h"
#include "base/os/system_calls.h"
#include "vm/machine/machine.h"
#include "vm/machine/signals.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using Action = struct sigaction;
using Handler = vm::SignalHandler;
using vm::NativeCall;

// A handler has no argument through which to find its run of the program.
std::atomic<int> wake_file = -1;
std::atomic<uint64_t> pending_signals = 0;  // Bit 0 is signal 1.
std::atomic<int> running_handlers = 0;
base::Semaphore signal_arrived;

void forward_signal(int number) {
  ++running_handlers;
  const int interrupted_errno = errno;
  pending_signals |= uint64_t{1} << (number - 1);
  eventfd_write(wake_file, 1);
  signal_arrived.post();
  errno = interrupted_errno;
  --running_handlers;
}

Handler handler_of(int number) {
  if (vm::is_fault_signal(number)) return vm::sent_fault_handler(number);
  Action action = {};
  sigaction(number, nullptr, &action);
  return action.sa_handler;
}

// The signal handlers that one run has installed, and the goroutine that receives their signals.
class Signals {
 public:
  Signals() { wake_file = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); }
  ~Signals() {
    for (const auto& [number, action] : originals_) sigaction(number, &action, nullptr);
    for (int number = 1; number < NSIG; ++number) {
      if (vm::is_fault_signal(number)) vm::sent_fault_handler(number) = SIG_DFL;
    }
    close(wake_file.exchange(-1));
    pending_signals = 0;
  }

  // Package os/signal's mutex guards these two.

  void handle(int number, Handler handler) {
    if (number == SIGPROF) {  // The CPU profile needs its handler.
      ignores_sigprof_ = handler == SIG_IGN;
      return;
    }
    if (vm::is_fault_signal(number)) return vm::sent_fault_handler(number).store(handler);
    Action action = {};
    Action previous = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    if (sigaction(number, &action, &previous) != 0) return;
    originals_.try_emplace(number, previous);
    if (handler == forward_signal) base::ensure_deliverable(number);
  }

  void restore(int number) {
    if (handler_of(number) != forward_signal) return;
    if (vm::is_fault_signal(number)) return vm::sent_fault_handler(number).store(SIG_DFL);
    sigaction(number, &originals_[number], nullptr);
  }

  bool ignores(int number) const {
    return number == SIGPROF ? ignores_sigprof_.load() : handler_of(number) == SIG_IGN;
  }

  uint32_t take() {
    eventfd_t ignored = 0;
    eventfd_read(wake_file, &ignored);
    is_delivering_ = true;
    const uint64_t pending = pending_signals;
    is_delivering_ = pending != 0;
    if (pending == 0) return 0;
    pending_signals &= ~(pending & -pending);
    return static_cast<uint32_t>(std::countr_zero(pending)) + 1;
  }

  runtime::Outcome wait(NativeCall& call) {
    runtime::Poller& poller = call.machine().poller();
    if (descriptor_ == nullptr) descriptor_ = poller.open(wake_file);
    if (descriptor_ == nullptr) {
      return call.system_call([] {
        signal_arrived.wait_until(base::Semaphore::Clock::time_point::max());
        return uint32_t{0};
      });
    }
    return poller.wait(call.g(), *descriptor_, runtime::PollMode::Read, &wait_result_);
  }

  // In the order that a signal passes through them.
  bool is_idle() const { return running_handlers == 0 && pending_signals == 0 && !is_delivering_; }

 private:
  std::map<int, Action> originals_;
  runtime::PollDescriptor* descriptor_ = nullptr;
  uint64_t wait_result_ = 0;
  std::atomic<bool> is_delivering_ = false;
  std::atomic<bool> ignores_sigprof_ = false;
};

Signals& signals(NativeCall& call) { return call.state<Signals>(); }

void die_of_broken_pipe(NativeCall& call) {
  const Handler handler = handler_of(SIGPIPE);
  if (handler == forward_signal || handler == SIG_IGN) return;
  constexpr int kKilledBySignal = 128;  // As a shell reports it.
  if (const auto& at_exit = call.machine().options().at_exit) at_exit(kKilledBySignal + SIGPIPE);
  base::die_of_signal(SIGPIPE);
}

}  // namespace

void bind_signal(vm::NativePackage& package) {
  package.bind("signal_enable",
               [](NativeCall& call, int number) { signals(call).handle(number, forward_signal); });
  package.bind("signal_ignore",
               [](NativeCall& call, int number) { signals(call).handle(number, SIG_IGN); });
  package.bind("signal_disable",
               [](NativeCall& call, int number) { signals(call).restore(number); });
  package.bind("signal_ignored",
               [](NativeCall& call, int number) { return signals(call).ignores(number); });
  package.bind("signal_recv", [](NativeCall& call) {
    Signals& received = signals(call);
    const auto number = static_cast<uint32_t>(base::interceptable(
        {base::SystemCall::kObservation}, [&]() -> int64_t { return received.take(); }));
    call.set_results(number);
    return number != 0 ? runtime::Outcome::done() : signals(call).wait(call);
  });
  package.bind("isIdle", [](NativeCall& call) { return signals(call).is_idle(); });
}

void bind_os_signals(vm::NativePackage& os) { os.bind<&die_of_broken_pipe>("sigpipe"); }

}  // namespace minigo::stdlib
