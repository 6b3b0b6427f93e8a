#include "compiler/backend/x64/calls.h"

#include "compiler/backend/x64/constraints.h"
#include "compiler/backend/x64/stubs.h"

namespace minigo::x64 {
namespace {

using bytecode::MachineContext;
using ir::Op;

// A Function has members of the standard library, so `offsetof` may not be used on it.
int32_t machine_entry_offset(const bytecode::Function& any) {
  return static_cast<int32_t>(reinterpret_cast<const char*>(&any.machine_entry) -
                              reinterpret_cast<const char*>(&any));
}

ir::Operation operation_for(const ir::Instruction& call) {
  using enum ir::Operation;
  if (call.op == Op::Runtime) return call.operation();
  if (call.reference == nullptr) return call.op == Op::Copy ? CopyBytes : ZeroBytes;
  return call.op == Op::Copy ? CopyPointers : ZeroPointers;
}

}  // namespace

Calls::Calls(Emitter& out, const ir::ControlFlow& flow, const ir::Liveness& liveness,
             const bytecode::Code* predecessor)
    : out_(out),
      function_(out.function),
      liveness_(liveness),
      predecessor_(predecessor),
      entry_(out.newLabel()) {
  find_live_pointers(flow);
}

void Calls::find_live_pointers(const ir::ControlFlow& flow) {
  std::vector<ir::Value> pointers;
  for (const ir::BlockId block : flow.order()) {
    if (flow.starts_cycle(block)) live_pointers_[liveness_.start_of(block)];
    for (const ir::Value value : function_[block].instructions) {
      const Convention convention = convention_of(function_, function_[value]);
      if (is_safe_point(convention)) live_pointers_[liveness_.point_of(value)];
      calls_go_ = calls_go_ || convention == Convention::Go;
      if (function_[value].type == ir::Type::Pointer) pointers.push_back(value);
      if (function_[value].op == Op::Parameter) parameters_.push_back(value);
    }
  }
  for (const ir::Value pointer : pointers) {
    for (const ir::Range range : liveness_.ranges_of(pointer)) {
      for (auto at = live_pointers_.lower_bound(range.start);
           at != live_pointers_.end() && at->first < range.end; ++at) {
        at->second.push_back(pointer);
      }
    }
  }
}

// Whatever is live at a safe point is in the frame, and a parameter's place is where it came.
uint32_t Calls::live_arguments_at(ir::Point point) const {
  uint32_t live = 0;
  for (const ir::Value parameter : parameters_) {
    const int64_t word = function_[parameter].number;
    if (word < std::numeric_limits<uint32_t>::digits && liveness_.is_live_at(parameter, point))
      live |= uint32_t{1} << word;
  }
  return live;
}

void Calls::add_stack_map(ir::Point point, size_t native_words, const bytecode::Function* native) {
  bytecode::Code& code = out_.tables;
  const std::vector<ir::Value>& pointers = live_pointers_.at(point);
  code.stack_maps.push_back(
      {static_cast<uint32_t>(out_.offset()), static_cast<uint32_t>(code.pointer_registers.size()),
       static_cast<uint32_t>(pointers.size()), static_cast<uint32_t>(native_words),
       live_arguments_at(point), native});
  for (const ir::Value pointer : pointers)
    code.pointer_registers.push_back(out_.frame.register_of(pointer));
}

// It goes in rdx, which carries no argument or result.
x86::Gp Calls::load_local_stack() {
  out_.mov(x86::rdx, context_field(offsetof(MachineContext, goroutine)));
  out_.mov(x86::rdx, x86::qword_ptr(x86::rdx, out_.layout.local_stack));
  return x86::rdx;
}

size_t Calls::emit_prologue() {
  const bytecode::MachineLayout& layout = out_.layout;
  const bytecode::LocalArea& locals = out_.frame.local_area();
  out_.bind(entry_);
  // Only the VM enters the code for a loop.
  if (predecessor_ == nullptr) {
    const Label must_wait = out_.later([this] {
      out_.load_address(kScratch, function_.owner);
      out_.jmp(asmjit::Imm(reinterpret_cast<uintptr_t>(minigo_x64_start_again)));
    });
    // Not by `pop`. AMD's processors would guess that it reads what the last return pushed, and
    // undoing that guess takes five times as long as the whole call.
    out_.vmovq(kVectorScratch, x86::ptr(x86::rsp));
    out_.add(x86::rsp, sizeof(void*));
    out_.vmovq(x86::ptr(kFrame), kVectorScratch);
    // The caller has made room for the arguments and the results.
    if (out_.frame.frame_bytes() > out_.frame.fixed_register(0)) {
      out_.lea(kScratch, x86::ptr(kFrame, out_.frame.frame_bytes()));
      out_.cmp(kScratch, context_field(offsetof(MachineContext, stack_limit)));
      out_.ja(must_wait);
    }
    // Without a call or a loop, it cannot run for long.
    if (calls_go_) {
      out_.cmp(x86::byte_ptr(kProcessor, layout.preempt), 0);
      out_.jne(must_wait);
    }
    if (locals.bytes != 0) {
      const x86::Gp stack = load_local_stack();
      out_.mov(kScratch, x86::qword_ptr(stack, layout.local_limit));
      out_.sub(kScratch, x86::qword_ptr(stack, layout.local_top));
      out_.cmp(kScratch, locals.bytes);
      out_.jb(must_wait);
    }
  }
  const size_t body = out_.offset();
  if (locals.bytes != 0) {
    const x86::Mem top = x86::qword_ptr(load_local_stack(), layout.local_top);
    out_.mov(kScratch, top);
    out_.mov(frame_word(locals.base_register), kScratch);
    out_.add(kScratch, locals.bytes);
    out_.mov(top, kScratch);
  }
  for (int32_t i = 0; i < function_.fixed_register_count; ++i)
    out_.mov(frame_word(out_.frame.fixed_register(i)), 0);
  return body;
}

void Calls::emit_return(const Step& step) {
  Moves moves;
  for (const Location& result : step.operands) {
    const int64_t index = std::ssize(moves);
    moves.push_back({index < bytecode::kRegisterWords
                         ? Location::in(kWordRegisters[index])
                         : Location::in_frame(bytecode::word_register(index)),
                     result});
  }
  out_.move_all(std::move(moves));
  if (const int64_t bytes = out_.tables.local_bytes(); bytes != 0) {
    out_.sub(x86::qword_ptr(load_local_stack(), out_.layout.local_top), bytes);
  }
  out_.push(frame_word(0));
  out_.ret();
}

Location Calls::argument_in_area(int64_t index) const {
  return Location::in_frame(out_.frame.call_area() + bytecode::word_register(index));
}

void Calls::emit_call(const Step& step) {
  const Convention convention = convention_of(function_, step.instruction);
  if (convention == Convention::Go) return call_go(step);
  convention == Convention::Native ? call_native(step) : call_operation(step);
}

void Calls::call_go(const Step& step) {
  const bytecode::Function* callee =
      step.instruction.op == Op::Call ? step.instruction.callee() : nullptr;
  Moves moves;
  for (const Location& argument : step.operands) {
    const int64_t index = std::ssize(moves);
    moves.push_back({index < bytecode::kRegisterWords ? Location::in(kWordRegisters[index])
                                                      : argument_in_area(index),
                     argument});
  }
  if (callee == nullptr) moves.back().to = Location::in(kR11);
  out_.move_all(std::move(moves));

  // A signal's position lies two bytes into the next instruction: see stubs.cpp.
  const auto note_edge = [this] { out_.tables.call_edges.push_back(out_.offset() + 1); };
  out_.add(kFrame, out_.frame.call_area());
  note_edge();
  const bytecode::Code* compiled =
      callee != nullptr ? callee->machine_code.load(std::memory_order_acquire) : nullptr;
  if (callee != nullptr) out_.name_callee(callee->name);
  if (callee == function_.owner && predecessor_ == nullptr) {
    out_.call(entry_);
  } else if (compiled != nullptr) {
    out_.call_address(compiled->start);
  } else {
    if (callee != nullptr) out_.load_address(kScratch, callee);
    out_.call(x86::qword_ptr(kScratch, machine_entry_offset(*function_.owner)));
  }
  add_stack_map(liveness_.point_of(step.value));
  out_.sub(kFrame, out_.frame.call_area());
  note_edge();
}

void Calls::call_native(const Step& step) {
  const ir::Instruction& call = step.instruction;
  const bytecode::Function* native = call.op == Op::CallNative ? call.callee() : nullptr;
  for (size_t i = 0; i < step.operands.size(); ++i)
    out_.move(argument_in_area(static_cast<int64_t>(i)), step.operands[i]);
  out_.lea(x86::rax, frame_word(argument_in_area(0).number));
  out_.load_address(kScratch,
                    native != nullptr ? native->native : out_.layout.operations[call.number]);
  out_.name_callee(native != nullptr ? std::string_view(native->name)
                                     : bytecode::info(call.operation()).name);
  out_.call_address(minigo_x64_native);
  add_stack_map(liveness_.point_of(step.value), ir::call_words(call), native);
}

// The position is saved for a fault, a failure or a profile.
void Calls::call_operation(const Step& step) {
  const ir::Instruction& call = step.instruction;
  const ir::Operation operation = operation_for(call);
  Moves moves;
  for (const Location& argument : step.operands)
    moves.push_back({Location::in(kOperationArguments[moves.size()]), argument});
  out_.move_all(std::move(moves));
  const Label after = out_.newLabel();
  out_.mov(x86::rdi, context_field(offsetof(MachineContext, goroutine)));
  out_.lea(x86::rax, x86::ptr(after));
  out_.mov(x86::qword_ptr(x86::rdi, out_.layout.position), x86::rax);
  out_.mov(x86::qword_ptr(x86::rdi, out_.layout.frame), kFrame);
  out_.name_callee(bytecode::info(operation).name);
  out_.call_address(out_.layout.operations[static_cast<size_t>(operation)]);
  out_.bind(after);
  if (call.op != Op::Runtime) return;
  // Subtracting one overflows for Words::kFailed alone.
  out_.cmp(x86::rdx, 1);
  out_.jo(out_.later([this] { out_.call_address(minigo_x64_failure); }));
}

void Calls::emit_incoming(const Step& step) {
  const ir::Instruction& incoming = step.instruction;
  const int64_t index = incoming.number;
  const Convention convention = incoming.op == Op::Parameter
                                    ? Convention::Go
                                    : convention_of(function_, function_[incoming.operands[0]]);
  if (convention == Convention::Go && index < bytecode::kRegisterWords) {
    out_.move(step.result, Location::in(kWordRegisters[index]));
  } else if (incoming.op == Op::Result && convention != Convention::Operation) {
    out_.move(step.result, argument_in_area(index));
  }
}

void Calls::emit_preemption_test(ir::BlockId block, const RegisterFile& registers) {
  const Label done = out_.newLabel();
  out_.cmp(x86::byte_ptr(kProcessor, out_.layout.preempt), 0);
  out_.jne(out_.later([this, block, &registers, done] {
    for_each_register(registers.used(), [&](Register reg) {
      out_.move(Location::spilled(registers.holder(reg)), Location::in(reg));
    });
    out_.call_address(minigo_x64_preempt);
    add_stack_map(liveness_.start_of(block));
    for_each_register(registers.used(), [&](Register reg) {
      out_.move(Location::in(reg), Location::spilled(registers.holder(reg)));
    });
    out_.jmp(done);
  }));
  out_.bind(done);
}

}  // namespace minigo::x64
