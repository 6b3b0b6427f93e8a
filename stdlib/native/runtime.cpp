// Package runtime's view of the scheduler and of stacks, and the limits that runtime/debug sets.
#include <algorithm>
#include <climits>
#include <cstdlib>
#include <filesystem>

#include "runtime/sched/goroutine.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/call_stack.h"
#include "vm/stack/traceback.h"

namespace minigo::stdlib {
namespace {

using runtime::String;
using vm::NativeCall;

int clamp_to_int(int64_t value) { return static_cast<int>(std::clamp<int64_t>(value, 0, INT_MAX)); }

int64_t callers(NativeCall& call, int64_t skip, vm::Slice<uintptr_t> pcs) {
  int64_t count = 0;
  if (pcs.length == 0) return count;
  vm::visit_calls(call.machine().program(), vm::goroutine_of(call.g()), [&](const vm::Call& found) {
    if (skip-- <= 0) pcs[count++] = found.pc;
    return count < pcs.length;
  });
  return count;
}

// A program finds the files beside its source by this name, whatever its working directory.
std::string full_file_name(const vm::Machine& machine, const vm::Call& call) {
  const bool is_embedded = call.function->is_library && !call.file.ends_with("_test.go");
  if (is_embedded) return std::string(call.file);
  return (std::filesystem::path(machine.options().source_folder) / call.file).lexically_normal();
}

std::tuple<String, std::string, int64_t, uintptr_t, bool> describe_call(NativeCall& call,
                                                                        uintptr_t pc) {
  const std::optional<vm::Call> found = vm::call_at(call.machine().program(), pc);
  if (!found) return {};
  return {String::of(found->function->name), full_file_name(call.machine(), *found), found->line,
          reinterpret_cast<uintptr_t>(found->host->entry), found->is_inlined};
}

std::string stack(NativeCall& call, bool all) {
  const vm::Goroutine& g = vm::goroutine_of(call.g());
  std::string text = vm::traceback(g, vm::Reader::Log, 1);  // runtime.Stack leaves itself out.
  if (!all) return text;
  call.scheduler().world().stop(call.m());
  text += vm::tracebacks(call.scheduler(), call.scheduler().gs().live(), vm::Reader::Log, &g);
  call.scheduler().world().start(call.m());
  return text;
}

// A seeded run must not depend on the computer that it runs on.
void set_default_procs(NativeCall& call) {
  runtime::Scheduler& scheduler = call.scheduler();
  if (scheduler.host().is_repeatable()) {
    scheduler.host().set_procs(call.m(), scheduler.options().procs);
  } else {
    scheduler.sysmon().procs_updater().resume(call.m());
  }
}

// Go's is an instruction that traps, which no program can catch.
void breakpoint(NativeCall& call) {
  call.machine().ending().set_traceback_level(vm::TracebackLevel::All);
  throw vm::Failure{vm::Failure::Kind::Fault, "SIGTRAP: trace trap\n"};
}

}  // namespace

void bind_runtime(vm::NativePackage& package) {
  package.bind("GOROOT", [] {
    const char* root = std::getenv("GOROOT");
    return std::string(root == nullptr ? "" : root);
  });
  package.bind("NumCPU", [](NativeCall& call) { return call.scheduler().host().cpu_count(); });
  package.bind("NumGoroutine", [](NativeCall& call) { return call.scheduler().gs().live_count(); });
  package.bind("GOMAXPROCS", [](NativeCall& call, int64_t procs) {
    return call.scheduler().host().set_procs(call.m(), clamp_to_int(procs));
  });
  package.bind<&set_default_procs>("SetDefaultGOMAXPROCS");
  package.bind("Gosched", [](NativeCall& call) { return runtime::yield(call.g()); });
  package.bind("LockOSThread",
               [](NativeCall& call) { call.scheduler().host().lock_os_thread(call.g()); });
  package.bind("UnlockOSThread", [](NativeCall& call) { runtime::unlock_os_thread(call.g()); });
  package.bind<&breakpoint>("Breakpoint");

  package.bind("setCrashFD", [](NativeCall& call, int descriptor) {
    return call.machine().errors().set_crash_file(descriptor);
  });

  package.bind<&callers>("callers");
  package.bind<&describe_call>("describeCall");
  package.bind<&stack>("stack");
}

void bind_runtime_debug(vm::NativePackage& package) {
  package.bind("setMaxStack", [](NativeCall& call, int64_t bytes) {
    return call.machine().set_max_stack_bytes(static_cast<size_t>(std::max<int64_t>(bytes, 0)));
  });
  package.bind("setMaxThreads", [](NativeCall& call, int64_t threads) {
    return call.scheduler().threads().set_max_threads(clamp_to_int(threads));
  });
  package.bind("SetTraceback", [](NativeCall& call, std::string_view level) {
    call.machine().ending().set_traceback_level(vm::parse_traceback_level(level));
  });
  package.bind("setPanicOnFault", [](NativeCall& call, bool enabled) {
    return std::exchange(vm::goroutine_of(call.g()).edit_library().panics_on_fault, enabled);
  });
}

}  // namespace minigo::stdlib
