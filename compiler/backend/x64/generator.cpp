// Lays a function's blocks out, joins them with jumps, and hands each instruction to its part of
// the back end.
#include <fmt/core.h>

#include "compiler/backend/x64/allocator.h"
#include "compiler/backend/x64/arithmetic.h"
#include "compiler/backend/x64/block_order.h"
#include "compiler/backend/x64/calls.h"
#include "compiler/backend/x64/conditions.h"
#include "compiler/backend/x64/constraints.h"
#include "compiler/backend/x64/memory.h"
#include "compiler/backend/x64/selection.h"
#include "vm/bytecode/program.h"

namespace minigo::x64 {
namespace {

using ir::BlockId;
using ir::Op;

class ThrowingErrorHandler final : public asmjit::ErrorHandler {
  void handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) override {
    throw bytecode::CompileFailure{
        fmt::format("internal error: cannot encode machine code: {}", message)};
  }
};

class Generator {
 public:
  Generator(asmjit::CodeHolder& holder, const ir::Function& function, const Request& request,
            bytecode::Code& code)
      : function_(function),
        request_(request),
        flow_(function),
        liveness_(function, flow_),
        allocation_(allocate_registers(function, flow_, liveness_)),
        frame_(
            function, flow_, liveness_,
            [this](ir::Value value) -> bool { return allocation_.is_spilled[value]; }, 0),
        out_(holder, function, frame_, request.layout, code),
        calls_(out_, flow_, liveness_, request.predecessor),
        labels_(function.block_count()) {
    for (const BlockId block : flow_.order()) labels_[block] = out_.newLabel();
  }

  void run() {
    bytecode::Code& code = out_.tables;
    describe_frame(code);
    if (request_.listing != nullptr)
      out_.addDiagnosticOptions(asmjit::DiagnosticOptions::kValidateAssembler);
    const auto* start = static_cast<const std::byte*>(request_.region.next_start());
    code.body = start + calls_.emit_prologue();
    std::vector<BlockId> order = order_blocks(function_, flow_);
    std::erase_if(order, [this](BlockId block) { return final_target(block) != block; });
    for (size_t i = 0; i < order.size(); ++i) {
      next_ = i + 1 < order.size() ? order[i + 1] : BlockId::None;
      align_loop(order[i], i > 0 ? order[i - 1] : order[i]);
      if (function_.defers() && order[i] == function_[BlockId::Entry].successors[1])
        code.recovery = start + out_.offset();
      emit_block(order[i]);
    }
    out_.write_deferred_code();
  }

 private:
  void describe_frame(bytecode::Code& code) const {
    frame_.describe(code);
    code.is_machine_code = true;
    const bytecode::Code* before = request_.predecessor;
    if (before == nullptr || before->local_areas.empty()) return;
    // The address of the inherited area came as one more fixed register.
    bytecode::LocalArea inherited = before->local_areas.front();
    inherited.base_register = frame_.fixed_register(--code.fixed_register_count);
    code.local_areas.insert(code.local_areas.begin(), std::move(inherited));
  }

  // Fetching goes in lines, so a small loop should start at one.
  void align_loop(BlockId block, BlockId before) {
    constexpr uint32_t kAlignment = 32;
    const ir::Loop* loop = flow_.loop_of(block);
    if (loop != nullptr && !function_[block].is_cold && !flow_.contains(*loop, before)) {
      out_.align(asmjit::AlignMode::kCode, kAlignment);
    }
  }

  void emit_block(BlockId block) {
    out_.bind(labels_[block]);
    out_.set_origin(function_[function_[block].instructions[0]].origin);
    if (flow_.starts_cycle(block)) calls_.emit_preemption_test(block, allocation_.at_start[block]);
    for (const ir::Value value : function_[block].instructions) {
      const Placement& placement = allocation_.placements[value];
      note_origin(function_[value].origin);
      for (const Move& move : placement.before) out_.move(move.to, move.from);
      Step step{value, function_[value], {}, out_.settled(placement.result)};
      for (const Location& operand : placement.operands)
        step.operands.push_back(out_.settled(operand));
      emit(step);
    }
  }

  void note_origin(uint32_t index) {
    out_.set_origin(index);
    const bytecode::Origin& origin = function_.origins[index];
    if (request_.listing == nullptr || std::exchange(listed_line_, origin.line) == origin.line)
      return;
    const bool is_inlined = origin.caller != bytecode::Origin::kNoCaller;
    out_.comment(
        fmt::format("; line {}{}", origin.line, is_inlined ? " of " + origin.function->name : "")
            .c_str());
  }

  void emit(const Step& step) {
    const ir::Instruction& instruction = step.instruction;
    if (convention_of(function_, instruction) != Convention::None) return calls_.emit_call(step);
    switch (instruction.op) {
      case Op::Phi:
      case Op::KeepAlive:
        return;
      case Op::Parameter:
      case Op::Result:
        return calls_.emit_incoming(step);
      case Op::GetFixed:
        return out_.move(step.result,
                         Location::in_frame(frame_.fixed_register(instruction.number)));
      case Op::SetFixed:
        return out_.move(Location::in_frame(frame_.fixed_register(instruction.number)),
                         step.operands[0]);
      case Op::Reinterpret:
        return out_.move(step.result, step.operands[0]);
      case Op::Compare:
        return emit_compare(out_, step);
      case Op::Select:
        return emit_select(out_, step);
      case Op::Check:
        return emit_check(out_, step);
      case Op::Address:
        return emit_address(out_, step);
      case Op::Load:
        return emit_load(out_, step);
      case Op::Store:
      case Op::StorePointer:
        return emit_store(out_, step);
      case Op::Copy:
        return emit_copy(out_, step);
      case Op::Zero:
        return emit_zero(out_, step);
      case Op::Atomic:
        return emit_atomic(out_, step);
      case Op::IsInitialized:
        return emit_is_initialized(out_, step);
      case Op::New:
        return emit_new(out_, step);
      case Op::Method:
        return emit_method(out_, step);
      case Op::Start:
      case Op::Jump:
        return take_edge(instruction.block, 0, next_);
      case Op::Branch:
        return emit_branch(step);
      case Op::Switch:
        return emit_switch(step);
      case Op::Return:
        return calls_.emit_return(step);
      case Op::Unreachable:
        out_.ud2();
        return;
      default:
        return emit_arithmetic(out_, step);
    }
  }

  bool has_moves(BlockId from, size_t exit) const {
    return std::ranges::any_of(allocation_.edges[from][exit], [&](const Move& move) {
      return out_.settled(move.to) != out_.settled(move.from);
    });
  }

  // Passes over blocks that only jump on.
  BlockId final_target(BlockId block) const {
    while (function_[function_[block].last()].op == Op::Jump &&
           function_[block].instructions.size() == function_.phis_of(block).size() + 1 &&
           !flow_.starts_cycle(block) && !has_moves(block, 0) &&
           function_[block].predecessors[0] != BlockId::Entry) {
      block = function_[block].successors[0];
    }
    return block;
  }

  BlockId target_of(BlockId from, size_t exit) const {
    return final_target(function_[from].successors[exit]);
  }

  // `following` is the block that comes next in memory, if any does.
  void take_edge(BlockId from, size_t exit, BlockId following) {
    out_.move_all(allocation_.edges[from][exit]);
    if (target_of(from, exit) != following) out_.jmp(labels_[target_of(from, exit)]);
  }

  Label label_for_edge(BlockId from, size_t exit) {
    if (!has_moves(from, exit)) return labels_[target_of(from, exit)];
    return out_.later([this, from, exit] { take_edge(from, exit, BlockId::None); });
  }

  // The conditional jump is best for an edge that is cold, or else has no moves and leads
  // elsewhere.
  void emit_branch(const Step& step) {
    const BlockId block = step.instruction.block;
    const auto fitness = [&](size_t exit) {
      const BlockId target = target_of(block, exit);
      return std::tuple(function_[target].is_cold, target != next_, !has_moves(block, exit),
                        flow_.depth_of(target));
    };
    const size_t taken = fitness(0) >= fitness(1) ? 0 : 1;
    const ir::Condition condition = step.instruction.condition;
    jump_if(out_, step, taken == 0 ? condition : bytecode::opposite(condition),
            label_for_edge(block, taken));
    take_edge(block, 1 - taken, next_);
  }

  void emit_switch(const Step& step) {
    const BlockId block = step.instruction.block;
    const std::vector<uint32_t>& entries = function_.jump_tables[step.instruction.number];
    std::vector<Label> targets;
    for (size_t i = 0; i < function_[block].successors.size(); ++i)
      targets.push_back(label_for_edge(block, i));
    const x86::Gp index = general(step.operands[0]);
    out_.cmp(index, entries.size() - 1);
    out_.jae(targets[entries.back()]);
    out_.lea(kScratch, x86::ptr(out_.later([this, &entries, targets] {
               for (const uint32_t entry : entries) out_.embedLabel(targets[entry]);
             })));
    out_.jmp(x86::qword_ptr(kScratch, index, 3));
  }

  const ir::Function& function_;
  const Request& request_;
  const ir::ControlFlow flow_;
  const ir::Liveness liveness_;
  const Allocation allocation_;
  const ir::FrameLayout frame_;
  Emitter out_;
  Calls calls_;
  ir::Table<BlockId, Label> labels_;
  BlockId next_{};
  uint32_t listed_line_ = 0;
};

}  // namespace

std::unique_ptr<bytecode::Code> generate(ir::Function& function, const Request& request) {
  select_instructions(function);
  asmjit::CodeHolder holder;
  ThrowingErrorHandler errors;
  asmjit::StringLogger logger;
  const auto address = std::bit_cast<uint64_t>(request.region.next_start());
  holder.init(asmjit::Environment::host(), address);
  holder.setErrorHandler(&errors);
  if (request.listing != nullptr) holder.setLogger(&logger);

  auto code = std::make_unique<bytecode::Code>();
  Generator(holder, function, request, *code).run();
  holder.flatten();
  holder.resolveUnresolvedLinks();
  holder.relocateToBase(address);
  std::vector<std::byte> bytes(holder.codeSize());
  holder.copyFlattenedData(bytes.data(), bytes.size());
  if (request.listing != nullptr) *request.listing = logger.data();
  return request.region.add(*code, bytes) ? std::move(code) : nullptr;
}

}  // namespace minigo::x64
