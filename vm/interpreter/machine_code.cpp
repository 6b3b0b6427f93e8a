#include "vm/interpreter/machine_code.h"

#include "runtime/sched/goroutine.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/operation_table.h"
#include "vm/interpreter/raise.h"
#include "vm/operations/faults.h"
#include "vm/stack/execution_context.h"
#include "vm/stack/frames.h"

namespace minigo::vm {
namespace {

using bytecode::MachineContext;
using runtime::Outcome;

// One stay of a thread in machine code. MachineContext::owner points to it.
struct Visit {
  runtime::M& m;
  const ExecutionContext& program;
  Goroutine* next = nullptr;  // Has bytecode to run.
};

Visit& visit_of(const MachineContext& context) { return *static_cast<Visit*>(context.owner); }

uint64_t* words_of(std::byte* frame) {
  return reinterpret_cast<uint64_t*>(frame + sizeof(FrameHeader));
}

void copy_register_words(uint64_t* to, const uint64_t* from, int64_t count) {
  for (int64_t i = 0; i < std::min<int64_t>(count, bytecode::kRegisterWords); ++i) to[i] = from[i];
}

void attach(MachineContext& context, Goroutine& g) {
  context.goroutine = &g;
  context.processor = g.m->p;
  context.frame = g.frame;
  context.stack_limit = g.stack_limit;
}

// Gives the top frame of `g` the room and the header that `code` needs, and its arguments. Throws a
// Failure if there is no room.
CodeAddress convert_frame(MachineContext& context, Goroutine& g, const Code& code) {
  g.reserve_stack(g.offset_of(g.frame), static_cast<size_t>(code.frame_bytes));
  g.reserve_locals(code.own_local_bytes);
  int64_t count = code.function->argument_words;
  if (g.pc != code.function->entry) {
    std::vector<uint64_t> values;
    for (const int32_t reg : code.inherited_registers)
      values.push_back(read_slots<uint64_t>(g.frame + reg));
    std::ranges::copy(values, words_of(g.frame));
    count = std::ssize(values);
  }
  copy_register_words(context.words, words_of(g.frame), count);
  FrameHeader& header = FrameHeader::of(g.frame);
  if (header.caller_offset != FrameHeader::kCalledByMachineCode) {
    header.bytecode_return_address = std::exchange(
        header.return_address, visit_of(context).program.machine_entry_points().return_to_bytecode);
  }
  attach(context, g);
  return code.body;
}

// The machine code that the interpreter would move to at once, if it were to run `next`.
const Code* code_entered_by(const Instruction& next) {
  if (next.opcode != Opcode::Enter) return nullptr;
  return next.pointer<const Function>()->machine_code.load(std::memory_order_acquire);
}

// Where machine code goes on after something that had this outcome. It starts and ends goroutines
// itself, since going to the interpreter and back would cost more than many of them do.
CodeAddress go_on(MachineContext& context, Outcome outcome) {
  Visit& visit = visit_of(context);
  for (;;) {
    Goroutine* g = outcome.is_done() ? static_cast<Goroutine*>(context.goroutine)
                                     : goroutine_after(visit.m, outcome);
    if (g == nullptr) return nullptr;
    attach(context, *g);
    if (visit.program.code().machine_code.contains(g->pc)) return g->pc;
    if (g->pc == &kEndGoroutine) {
      outcome = finish_goroutine(*g);
    } else if (const Code* code = code_entered_by(*static_cast<const Instruction*>(g->pc))) {
      outcome = guarded(*g, [&] {
        g->pc = convert_frame(context, *g, *code);
        return Outcome::done();
      });
    } else {
      visit.next = g;
      return nullptr;
    }
  }
}

Goroutine& save_position(const MachineContext& context) {
  auto& g = *static_cast<Goroutine*>(context.goroutine);
  g.pc = context.position;
  g.frame = context.frame;
  return g;
}

// The call starts over in bytecode, which will pass it on to any machine code.
CodeAddress on_call(MachineContext& context) {
  auto& g = *static_cast<Goroutine*>(context.goroutine);
  const auto& function = *std::bit_cast<const Function*>(context.subject);
  const size_t offset = g.offset_of(context.frame);
  FrameHeader& header = FrameHeader::of(context.frame);
  header.caller_offset = FrameHeader::kCalledByMachineCode;
  g.pc = header.return_address;
  g.frame = context.frame - visit_of(context).program.code().code_at(g.pc)->call_area;
  return go_on(context, guarded(g, [&] {
                 prepare_frame(g, function, offset);
                 g.frame = g.stack + offset;
                 g.pc = function.entry;
                 copy_register_words(words_of(g.frame), context.words, function.argument_words);
                 return g.m->p->preempt_requested() ? runtime::safe_point(g) : Outcome::done();
               }));
}

CodeAddress on_return(MachineContext& context) {
  Visit& visit = visit_of(context);
  auto& g = *static_cast<Goroutine*>(context.goroutine);
  const Frame caller = Frame::calling(
      visit.program.code(), FrameHeader::of(context.frame).bytecode_return_address, context.frame);
  if (caller.code != nullptr) {
    copy_register_words(words_of(context.frame), context.words,
                        static_cast<const Instruction*>(caller.pc)[-1].c);
  }
  g.pc = caller.pc;
  g.frame = caller.base;
  return go_on(context, Outcome::done());
}

CodeAddress on_native(MachineContext& context) {
  const auto native = std::bit_cast<NativeFunction>(context.subject);
  Goroutine& g = save_position(context);
  const Outcome outcome =
      guarded(g, [&] { return native(g, std::bit_cast<std::byte*>(context.words[0])); });
  if (!outcome.is_done() || g.pc != context.position) return go_on(context, outcome);
  attach(context, g);
  return context.position;
}

CodeAddress on_preempt(MachineContext& context) {
  Goroutine& g = save_position(context);
  return go_on(context, guarded(g, [&] { return runtime::safe_point(g); }));
}

CodeAddress on_check(MachineContext& context) {
  const Failure failure =
      failed_check(bytecode::Check::decode(context.subject), context.words[0], context.words[1]);
  return go_on(context, raise(save_position(context), failure));
}

CodeAddress on_failure(MachineContext& context) {
  return go_on(context, raise(save_position(context), take_failure(context.words[0])));
}

CodeAddress on_allocate(MachineContext& context) {
  Goroutine& g = save_position(context);
  const auto [type, count] = *std::bit_cast<const bytecode::AllocationRequest*>(context.subject);
  context.subject =
      std::bit_cast<uint64_t>(cache_of(g).allocate_array(type, static_cast<size_t>(count)));
  return context.subject != 0 ? context.position : go_on(context, Outcome::out_of_memory());
}

CodeAddress on_list_methods(MachineContext& context) {
  Goroutine& g = save_position(context);
  return go_on(context, guarded(g, [&] {
                 visit_of(context).program.types().methods(
                     runtime::dynamic_type(std::bit_cast<const void*>(context.subject)));
                 return Outcome::done();
               }));
}

CodeAddress on_flush_barrier(MachineContext& context) {
  static_cast<runtime::P*>(context.processor)->barrier.flush();
  return context.position;
}

// By MachineRequest.
constexpr MachineContext::Handler kHandlers[] = {on_call,     on_return,       on_native,
                                                 on_preempt,  on_check,        on_failure,
                                                 on_allocate, on_list_methods, on_flush_barrier};

// `start` fills the context in, and says where to start, or null for nowhere.
template <typename Start>
Goroutine* run_machine_code(Goroutine& g, Start start) {
  Visit visit{*g.m, ExecutionContext::of(g)};
  MachineContext context;
  context.goroutine = &g;
  context.handlers = kHandlers;
  context.owner = &visit;
  if (const CodeAddress address = start(context))
    visit.program.machine_entry_points().run(context, address);
  return visit.next;
}

bytecode::MachineLayout::Run run_for(bytecode::AllocationRequest request) {
  const size_t bytes = request.type->size * static_cast<size_t>(request.count);
  if (bytes == 0 || bytes > runtime::kMaxSmallSize) return {};
  const size_t shape = runtime::AllocationCache::shape_of_array(request.type, bytes);
  return {static_cast<int32_t>(shape), static_cast<int32_t>(runtime::slot_size_of(shape)),
          shape >= runtime::kFirstDescribedShape};
}

}  // namespace

// These classes have only plain members before the ones that are named, whatever the standard says.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
const bytecode::MachineLayout& machine_layout() {
  using Run = runtime::AllocationCache::Run;
  using Barrier = runtime::WriteBarrier;
  static_assert(offsetof(runtime::P, barrier) == 0 &&
                offsetof(Barrier, next) == offsetof(bytecode::MachineBarrier, next) &&
                offsetof(Barrier, end) == offsetof(bytecode::MachineBarrier, end) &&
                offsetof(Barrier, is_on) == offsetof(bytecode::MachineBarrier, is_on));
  static const bytecode::MachineLayout kLayout{
      .position = offsetof(Goroutine, pc),
      .frame = offsetof(Goroutine, frame),
      .local_stack = offsetof(Goroutine, locals),
      .local_top = offsetof(LocalStack, top),
      .local_limit = offsetof(LocalStack, limit),
      .preempt = offsetof(runtime::P, preempt),
      .allocation_runs = offsetof(runtime::P, cache),
      .run_bytes = sizeof(Run),
      .run_next = offsetof(Run, next),
      .run_end = offsetof(Run, end),
      .run_descriptors = offsetof(Run, descriptors),
      .run_for = run_for,
      .operations = kOperationTable.data(),
  };
  return kLayout;
}
#pragma GCC diagnostic pop

Goroutine* run_until_bytecode(runtime::M& m, Goroutine* g) {
  if (g == nullptr ||
      !static_cast<ExecutionContext&>(m.scheduler.executor()).code().machine_code.contains(g->pc))
    return g;
  return run_machine_code(*g,
                          [](MachineContext& context) { return go_on(context, Outcome::done()); });
}

Goroutine* move_to_machine_code(Goroutine& g, const Code& code) {
  return run_machine_code(g, [&](MachineContext& context) {
    return go_on(context, guarded(g, [&] {
                   g.pc = convert_frame(context, g, code);
                   return Outcome::done();
                 }));
  });
}

Goroutine* return_to_machine_code(Goroutine& g, int32_t result_words) {
  return run_machine_code(g, [&](MachineContext& context) {
    attach(context, g);
    copy_register_words(context.words, words_of(g.frame), result_words);
    return FrameHeader::of(g.frame).return_address;
  });
}

}  // namespace minigo::vm
