#include "vm/stack/call_stack.h"

#include <algorithm>
#include <vector>

#include "vm/stack/frames.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

constexpr int kDepthShift = 48;
constexpr uintptr_t kOneLevel = uintptr_t{1} << kDepthShift;

// The innermost call of a frame that will go on at `next`. No instruction is shorter than two
// bytes.
uintptr_t pc_before(const Code& code, CodeAddress next) {
  return reinterpret_cast<uintptr_t>(next) + (next == code.start ? 1 : -1);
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

const Function* native_called_by(const Frame& frame) {
  if (frame.code->is_machine_code) {
    const Code::StackMap* map = frame.code->stack_map_at(frame.pc);
    return map != nullptr ? map->native : nullptr;
  }
  const Instruction& last = static_cast<const Instruction*>(frame.pc)[-1];
  return last.opcode == Opcode::CallNative ? last.pointer<const Function>() : nullptr;
}

}  // namespace

std::optional<Call> call_at(const bytecode::Program& program, uintptr_t pc) {
  const auto* address = reinterpret_cast<CodeAddress>(pc % kOneLevel);
  const Code* code = program.code_space().code_at(address);
  if (code == nullptr || code->offset_of(address) >= code->bytes) return std::nullopt;

  const uint32_t offset = code->offset_of(address);
  const bytecode::Origin* origin = offset <= 1 ? &code->origins.front() : &code->origin_at(offset);
  for (uintptr_t depth = pc / kOneLevel; depth > 0; --depth) {
    if (origin->caller == bytecode::Origin::kNoCaller) return std::nullopt;
    origin = &code->origins[static_cast<size_t>(origin->caller)];
  }
  const bool is_inlined = origin->caller != bytecode::Origin::kNoCaller;
  return Call{pc,     origin->function, origin->file, origin->line, code->function,
              offset, is_inlined,       origin};
}

bool visit_calls_before(const bytecode::Program& program, CodeAddress next,
                        const std::function<bool(const Call&)>& visit, const std::byte* frame) {
  const Code* code = program.code_space().code_at(next);
  if (code == nullptr) return true;  // One of the VM's own instructions.
  uintptr_t pc = pc_before(*code, next);
  for (; std::optional<Call> call = call_at(program, pc); pc += kOneLevel) {
    call->frame = frame;
    call->next = next;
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

  Frame frame = Frame::top_of(g, program.code_space());
  for (; !frame.is_past_first(); frame = frame.caller()) {
    if (frame.is_unwinding()) {
      if (!visit_unwinding(*reinterpret_cast<const Unwinding*>(frame.base))) return;
      continue;
    }
    if (!visit_calls_before(program, frame.pc, visit, frame.base)) return;
  }
  if (frame.pc == &kEndProgram && !visit_runtime("main")) return;
  visit_runtime("goexit", Call::Role::Bottom);
}

Call call_at_entry(bytecode::Program& program, const Function& function) {
  program.compile(function);
  return *call_at(program, pc_before(*function.bytecode, function.entry));
}

std::optional<Call> current_native(bytecode::Program& program, const Goroutine& g) {
  const Frame top = Frame::top_of(g, program.code_space());
  const Function* native = top.has_started() ? native_called_by(top) : nullptr;
  // A native that was called through a func value has a frame of its own.
  if (native == nullptr || native == top.origin().function) return {};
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
  const Code* code = program.code_space().code_at(g.created_at);
  if (code == nullptr) return std::nullopt;
  return call_at(program, pc_before(*code, g.created_at));
}

}  // namespace minigo::vm
