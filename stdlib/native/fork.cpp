// Starting a process. Package syscall calls clone, and the child goes on in Go until it execs.
//
// The child usually shares the parent's memory, while the parent's thread waits for it. It must not
// return into that thread's C++ frames, which the parent still needs. So it gets a C++ stack of its
// own and starts the interpreter afresh, on the same goroutine. Package syscall is written so that
// the parent can bear what the child then does to its Go frame.
#include <linux/sched.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstdint>
#include <memory>

#include "base/os/system_calls.h"
#include "vm/interpreter/interpreter.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

// The child may compile a function, and the compiler recurses.
constexpr size_t kChildStackBytes = size_t{4} << 20;

struct Child {
  NativeCall& call;
  sigset_t blocked_before;
};

// A handler of ours would act on the parent's memory.
void drop_signal_handlers() {
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action = {};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      std::signal(number, SIG_DFL);
    }
  }
}

[[noreturn]] void run_child(Child* child) {
  drop_signal_handlers();
  pthread_sigmask(SIG_SETMASK, &child->blocked_before, nullptr);
  child->call.set_results(0, 0);
  vm::run_from_saved_position(child->call.m(), &vm::goroutine_of(child->call.g()));
  __builtin_trap();
}

// The C library's clone does this, but it has no such function for clone3.
int64_t clone_and_run(uint64_t number, uint64_t a1, uint64_t a2, uint64_t a3, Child& child) {
  auto result = static_cast<int64_t>(number);
  asm volatile(
      "xor %%r10d, %%r10d\n"
      "xor %%r8d, %%r8d\n"
      "syscall\n"
      "test %%rax, %%rax\n"
      "jnz 1f\n"
      "mov %[child], %%rdi\n"
      "call *%[run]\n"
      "1:"
      : "+a"(result)
      : "D"(a1), "S"(a2), "d"(a3), [child] "r"(&child), [run] "r"(&run_child)
      : "rcx", "r8", "r10", "r11", "memory");
  return result;
}

runtime::Outcome fork_process(NativeCall& call, uint64_t number, uint64_t a1, uint64_t a2,
                              uint64_t a3) {
  const auto stack = std::make_unique_for_overwrite<std::byte[]>(kChildStackBytes);
  const auto bottom = reinterpret_cast<uintptr_t>(stack.get());
  if (number == SYS_clone3) {
    reinterpret_cast<clone_args*>(a1)->stack = bottom;
    reinterpret_cast<clone_args*>(a1)->stack_size = kChildStackBytes;
  } else {
    a2 = bottom + kChildStackBytes;
  }

  vm::Goroutine& g = vm::goroutine_of(call.g());
  const vm::CodeAddress pc = g.pc;
  const std::vector<std::byte> frames(g.stack,
                                      g.stack + vm::stack_in_use(g, call.machine().code()));
  const size_t local_depth = g.locals->depth();
  const size_t frame = g.offset_of(g.frame);
  const size_t area = g.offset_of(reinterpret_cast<std::byte*>(call.result_slots()));

  Child child{call, {}};
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &child.blocked_before);
  ++g.pins;  // The child has no scheduler to give way to.
  const int64_t result = base::interceptable(
      {SYS_clone, {0, 0, a3}}, [&] { return clone_and_run(number, a1, a2, a3, child); });
  --g.pins;
  pthread_sigmask(SIG_SETMASK, &child.blocked_before, nullptr);

  // The child has moved on, and has used the frames for its own values. It may have moved the
  // stack.
  std::ranges::copy(frames, g.stack);
  if (g.locals != vm::LocalStack::none()) g.locals->top = g.locals->bottom() + local_depth;
  g.pc = pc;
  g.frame = g.stack + frame;
  NativeCall(g, g.stack + area).set_results(result < 0 ? -1 : result, result < 0 ? -result : 0);
  return runtime::Outcome::done();
}

}  // namespace

void bind_fork(vm::NativePackage& package) { package.bind<&fork_process>("rawVforkSyscall"); }

}  // namespace minigo::stdlib
