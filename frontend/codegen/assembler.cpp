#include "frontend/codegen/assembler.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "frontend/codegen/peephole.h"
#include "vm/bytecode/program.h"

namespace minigo::codegen {
namespace {

constexpr int64_t kMaxFrameBytes = 1'000'000'000;  // The most that a stack may hold.

struct OperandKinds {
  bool a_is_register, b_is_register, c_is_register, d_is_register, p_is_register, c_is_jump;
};

constexpr auto kOperandKinds = [] {
  std::array<OperandKinds, std::size(bytecode::kOpcodes)> kinds{};
  for (size_t i = 0; i < kinds.size(); ++i) {
    const bytecode::OpcodeInfo& info = bytecode::kOpcodes[i];
    kinds[i] = {info.uses("$a"), info.uses("$b"), info.uses("$c"),
                info.uses("$d"), info.uses("$p"), info.uses("@c")};
  }
  return kinds;
}();

const OperandKinds& kinds_of(const Instruction& instruction) {
  return kOperandKinds[static_cast<size_t>(instruction.opcode)];
}

}  // namespace

Register Assembler::allocate(int64_t bytes) {
  if (bytes > kMaxFrameBytes - top_) {
    throw bytecode::CompileFailure{fmt::format("stack frame too large (>1GB): {}", function_.name)};
  }
  const Register first = top_;
  top_ += static_cast<int32_t>(bytes);
  highest_ = std::max(highest_, top_);
  return first;
}

void Assembler::emit(Instruction instruction) {
  if (!reachable_) return;
  if (fuse_with_last(instruction)) {
    code_.back() = instruction;
    return;
  }
  code_.push_back(instruction);
  origin_of_instruction_.push_back(current_origin());
}

bool Assembler::fuse_with_last(Instruction& instruction) {
  if (!optimize_ || code_.size() == last_target_) return false;
  const std::optional<Instruction> fused = fuse(code_.back(), instruction, top_);
  // An instruction has one line, and a panic in either part must show its own.
  if (!fused || static_cast<uint32_t>(current_origin()) != origin_of_instruction_.back())
    return false;
  instruction = *fused;
  return true;
}

Label Assembler::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::bind(Label label) {
  LabelState& state = labels_[static_cast<size_t>(label)];
  if (!state.used) return;
  const bool jumps_here = code_.size() > last_target_ && code_.back().opcode == Opcode::Jump &&
                          code_.back().c == static_cast<int32_t>(label);
  if (jumps_here) {
    code_.pop_back();
    origin_of_instruction_.pop_back();
  }
  bind_entry(label);
}

void Assembler::bind_entry(Label label) {
  last_target_ = code_.size();
  labels_[static_cast<size_t>(label)].index = static_cast<int32_t>(last_target_);
  if (in_loop()) loop_labels_.push_back(label);
  reachable_ = true;
}

void Assembler::jump(Label label) {
  jump(Opcode::Jump, 0, 0, label);
  end_path();
}

void Assembler::jump(Opcode opcode, int32_t a, int32_t b, Label label) {
  if (!reachable_) return;
  labels_[static_cast<size_t>(label)].used = true;
  emit(opcode, a, b, static_cast<int32_t>(label));
}

void Assembler::jump_table(Register index, int32_t first, const std::vector<Label>& targets,
                           Label fallback) {
  emit(Opcode::JumpTable, index, first, static_cast<int32_t>(targets.size()));
  for (Label target : targets) jump(Opcode::Jump, 0, 0, target);
  jump(fallback);
  last_target_ = code_.size();
}

void Assembler::begin_loop() {
  if (loop_depth_++ > 0) return;
  loop_start_ = last_target_ = code_.size();
  loop_origin_ = current_origin();
}

void Assembler::end_loop() {
  if (--loop_depth_ > 0) return;
  const size_t count = loop_loads_.size();
  code_.insert(code_.begin() + loop_start_, loop_loads_.begin(), loop_loads_.end());
  origin_of_instruction_.insert(origin_of_instruction_.begin() + loop_start_, count, loop_origin_);
  for (Label label : loop_labels_) labels_[static_cast<size_t>(label)].index += count;
  last_target_ += count;
  most_loop_constant_bytes_ = std::max(most_loop_constant_bytes_, loop_constant_bytes_);
  loop_labels_.clear();
  loop_loads_.clear();
  loop_constant_bytes_ = 0;
}

std::optional<Register> Assembler::loop_constant(Instruction load, int32_t bytes) {
  // Above very large arguments, a constant would be out of reach of operand d.
  if (!optimize_ || !in_loop() || !reachable_ || !fits_short(int64_t{2} * arguments_end_)) {
    return std::nullopt;
  }
  for (const Instruction& known : loop_loads_) {
    if (known.opcode == load.opcode && known.w() == load.w()) return known.a;
  }
  if (loop_constant_bytes_ + bytes > kMaxLoopConstantBytes) return std::nullopt;
  load.a = kFirstLoopConstant + loop_constant_bytes_;
  loop_constant_bytes_ += bytes;
  loop_loads_.push_back(load);
  return load.a;
}

int32_t Assembler::current_origin() {
  std::vector<bytecode::Origin>& origins = function_.origins;
  if (site_of_last_origin_ != site_) {
    site_of_last_origin_ = site_;
    const syntax::Location location = site_.file != nullptr
                                          ? site_.file->locate(site_.position)
                                          : syntax::Location{"<autogenerated>", 1};
    const bytecode::Origin origin{site_.function,   location.file_name,    location.line,
                                  site_.caller,     site_.unsigned_bounds, site_.subject,
                                  site_.declared_at};
    const auto fields = [](const bytecode::Origin& o) {
      return std::tuple(o.function, o.file.data(), o.line, o.caller, o.unsigned_bounds, o.subject);
    };
    if (origins.empty() || fields(origins.back()) != fields(origin)) origins.push_back(origin);
  }
  return static_cast<int32_t>(origins.size() - 1);
}

void Assembler::resolve_labels() {
  for (size_t index = 0; index < code_.size(); ++index) {
    Instruction& instruction = code_[index];
    if (!kinds_of(instruction).c_is_jump) continue;
    const int32_t target = labels_[instruction.c].index;
    assert(target != kUnbound);
    instruction.c = (target - static_cast<int32_t>(index)) * int32_t{sizeof(Instruction)};
  }
}

Register Assembler::final_register(Register provisional) const {
  if (provisional < 0) return provisional - kFirstLoopConstant + arguments_end_;
  return provisional >= arguments_end_ ? provisional + most_loop_constant_bytes_ : provisional;
}

void Assembler::make_room_for_loop_constants() {
  for (size_t index = 0; index < code_.size(); ++index) {
    Instruction& instruction = code_[index];
    const OperandKinds& kinds = kinds_of(instruction);
    if (kinds.a_is_register) instruction.a = final_register(instruction.a);
    if (kinds.b_is_register) instruction.b = final_register(instruction.b);
    if (kinds.c_is_register) instruction.c = final_register(instruction.c);
    if (kinds.d_is_register) instruction.d = static_cast<int16_t>(final_register(instruction.d));
    if (kinds.p_is_register) code_[index + 1].a = final_register(instruction.p());
  }
}

void Assembler::finish(bytecode::CodeSpace& code_space, std::optional<Label> recovery,
                       std::optional<Register> defer_list) {
  const bytecode::CompileFailure too_large{fmt::format(
      "program too large: more than {} instructions", bytecode::CodeSpace::kMaxInstructions)};
  if (code_.size() > bytecode::CodeSpace::kMaxInstructions) throw too_large;
  resolve_labels();
  if (most_loop_constant_bytes_ > 0) make_room_for_loop_constants();
  if (optimize_) {
    thread_jumps(code_);
    pair_instructions(code_);
  }

  function_.entry = code_space.add(function_, code_);
  if (function_.entry == nullptr) throw too_large;
  function_.instruction_count = static_cast<uint32_t>(code_.size());
  function_.origin_of_instruction = std::move(origin_of_instruction_);
  if (recovery)
    function_.recovery = function_.entry + labels_[static_cast<size_t>(*recovery)].index;
  if (defer_list) function_.defer_list = final_register(*defer_list);
  function_.frame_bytes.store(highest_ + most_loop_constant_bytes_, std::memory_order_release);
}

}  // namespace minigo::codegen
