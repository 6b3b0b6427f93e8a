#include "vm/interpreter/memory_faults.h"

#include <fmt/core.h>
#include <unistd.h>

#include <mutex>

#include "base/os/write_all.h"
#include "vm/machine/machine.h"
#include "vm/machine/signals.h"

namespace minigo::vm {
namespace {

constexpr uintptr_t kFirstMappableAddress = 4096;

constinit thread_local FaultCatcher* this_threads_catcher = nullptr;

// No goroutine is to blame, so there is no traceback to give.
[[noreturn]] void end_without_traceback(uintptr_t address) {
  char text[96];
  const auto written = fmt::format_to_n(
      text, sizeof text, "unexpected fault address {:#x}\nfatal error: fault\n", address);
  base::write_all(STDERR_FILENO, {text, written.out});
  _exit(Ending::kCrashCode);
}

}  // namespace

FaultCatcher::FaultCatcher(runtime::M& m) : m_(m) {
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER;  // The jump out restores no mask.
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);
  });
  this_threads_catcher = this;
}

FaultCatcher::~FaultCatcher() { this_threads_catcher = nullptr; }

void FaultCatcher::on_signal(int number, siginfo_t* info, void* context) {
  if (is_sent_by_a_process(*info)) return on_sent_fault_signal(number);
  FaultCatcher* catcher = this_threads_catcher;
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  runtime::G* running = catcher != nullptr ? catcher->m_.g : nullptr;
  if (running == nullptr || running->status() != runtime::GStatus::Running ||
      catcher->m_.is_collecting) {
    end_without_traceback(address);
  }
  // Everything but machine code has saved the position before touching the program's memory.
  const ExecutionContext& program = ExecutionContext::of(*running);
  CodeAddress position = nullptr;
  std::byte* frame = nullptr;
  program.machine_entry_points().read_signal_context(context, position, frame);
  if (program.code().machine_code.contains(position)) {
    goroutine_of(*running).pc = position;
    goroutine_of(*running).frame = frame;
  }
  catcher->signal_ = number;
  catcher->code_ = info->si_code;
  catcher->address_ = address;
  siglongjmp(catcher->landing, 1);
}

Failure FaultCatcher::failure() const {
  // For an address that the processor does not even accept, the kernel reports zero.
  if (code_ != SI_KERNEL && address_ < kFirstMappableAddress)
    return {Failure::Kind::NilDereference};
  if (goroutine_of(*m_.g).library().panics_on_fault)
    return {Failure::Kind::BadAddress, {}, address_};
  return {Failure::Kind::Fault,
          fmt::format("unexpected fault address {0:#x}\nfatal error: fault\n[signal {1} "
                      "code={2:#x} addr={0:#x}]\n",
                      address_,
                      signal_ == SIGBUS ? "SIGBUS: bus error" : "SIGSEGV: segmentation violation",
                      code_)};
}

}  // namespace minigo::vm
