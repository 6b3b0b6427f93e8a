#include "vm/stack/call_stack.h"

#include <algorithm>
#include <vector>

#include "vm/stack/frames.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

constexpr int kDepthShift = 48;
constexpr uintptr_t kOneLevel = uintptr_t{1} << kDepthShift;

// The innermost call of a frame of `host` whose next instruction is `next`.
uintptr_t pc_before(const Function& host, const Instruction* next) {
  if (next == host.entry) return reinterpret_cast<uintptr_t>(next) + 1;
  return reinterpret_cast<uintptr_t>(next - 1) + sizeof(Instruction) / 2;
}

// The functions of Go's runtime that would have called gopanic, innermost first.
std::vector<std::string_view> callers_of_panic(PanicCause cause) {
  switch (cause) {
    case PanicCause::NilDereference:
      return {"panicmem", "sigpanic"};
    case PanicCause::Bounds:
      return {"panicBounds64", "panicBounds"};
    case PanicCause::Division:
      return {"panicdivide"};
    case PanicCause::Assertion:
      return {"panicdottypeE"};
    case PanicCause::Other:
      return {"panicOther"};
    default:
      return {};
  }
}

const Function* native_called_by(bytecode::Program& program, const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::CallNative:
      return instruction.w<const Function*>();
    case Opcode::LockMutex:
      return &program.library_function("sync", "Mutex.Lock");
    case Opcode::UnlockMutex:
      return &program.library_function("sync", "Mutex.Unlock");
    default:
      return nullptr;
  }
}

}  // namespace

std::optional<Call> call_at(const bytecode::Program& program, uintptr_t pc) {
  const uintptr_t address = pc % kOneLevel;
  const auto* instruction =
      reinterpret_cast<const Instruction*>(address - address % sizeof(Instruction));
  const Function* host = program.code_space().function_at(instruction);
  if (host == nullptr || !host->is_compiled()) return std::nullopt;
  if (instruction >= host->entry + host->instruction_count) return std::nullopt;

  const uintptr_t offset = address - reinterpret_cast<uintptr_t>(host->entry);
  const bytecode::Origin* origin =
      offset <= 1 ? &host->origins.front() : &host->origin_at(instruction);
  for (uintptr_t depth = pc / kOneLevel; depth > 0; --depth) {
    if (origin->caller == bytecode::Origin::kNoCaller) return std::nullopt;
    origin = &host->origins[static_cast<size_t>(origin->caller)];
  }
  const bool is_inlined = origin->caller != bytecode::Origin::kNoCaller;
  return Call{pc, origin->function, origin->file, origin->line, host, offset, is_inlined, origin};
}

bool visit_calls_before(const bytecode::Program& program, const Instruction* next,
                        const std::function<bool(const Call&)>& visit) {
  uintptr_t pc = pc_before(*program.code_space().function_at(next), next);
  for (; const std::optional<Call> call = call_at(program, pc); pc += kOneLevel) {
    if (!call->function->is_wrapper && !visit(*call)) return false;
  }
  return true;
}

void visit_calls(bytecode::Program& program, const Goroutine& g,
                 const std::function<bool(const Call&)>& visit) {
  const auto visit_runtime = [&](std::string_view name, Call::Role role = Call::Role::Ordinary) {
    Call call = call_at_entry(program, program.library_function("runtime", name));
    call.role = role;
    return visit(call);
  };
  const auto visit_unwinding = [&](const Unwinding& unwinding) {
    if (unwinding.is_goexit()) return visit_runtime("Goexit");
    return visit_runtime("gopanic", Call::Role::Panic) &&
           std::ranges::all_of(callers_of_panic(unwinding.cause), visit_runtime);
  };

  Frame frame = Frame::top_of(g);
  // A jump led there, so the instruction to show is the next one and not the one before.
  if (g.at_safe_point) ++frame.pc;
  for (; !frame.is_past_first(); frame = frame.caller()) {
    if (frame.is_unwinding()) {
      if (!visit_unwinding(*reinterpret_cast<const Unwinding*>(frame.base))) return;
      continue;
    }
    if (!visit_calls_before(program, frame.pc, visit)) return;
  }
  if (frame.pc == &kEndProgram && !visit_runtime("main")) return;
  visit_runtime("goexit", Call::Role::Bottom);
}

Call call_at_entry(bytecode::Program& program, const Function& function) {
  program.compile(function);
  return *call_at(program, pc_before(function, function.entry));
}

std::optional<Call> current_native(bytecode::Program& program, const Goroutine& g) {
  const Function* host = program.code_space().function_at(g.pc);
  if (g.at_safe_point || host == nullptr || g.pc == host->entry) return {};
  const Function* native = native_called_by(program, g.pc[-1]);
  // A native that was called through a func value is its own host.
  if (native == nullptr || native == host) return {};
  return call_at_entry(program, *native);
}

std::optional<Call> blocked_native(bytecode::Program& program, const Goroutine& g) {
  if (g.status() != runtime::GStatus::Waiting && g.status() != runtime::GStatus::Syscall) return {};
  return current_native(program, g);
}

std::optional<Call> own_call(bytecode::Program& program, const Goroutine& g) {
  std::optional<Call> found;
  visit_calls(program, g, [&](const Call& call) {
    if (!call.function->is_library) found = call;
    return !found;
  });
  return found;
}

std::optional<Call> inlining_caller(const bytecode::Program& program, const Call& call) {
  return call_at(program, call.pc + kOneLevel);
}

std::optional<Call> creator_of(const bytecode::Program& program, const Goroutine& g) {
  const Function* host = program.code_space().function_at(g.created_at);
  if (host == nullptr) return std::nullopt;
  return call_at(program, pc_before(*host, g.created_at));
}

}  // namespace minigo::vm
