#include "compiler/backend/x64/emitter.h"

#include "compiler/ir/builder.h"

namespace minigo::x64 {

x86::Gp part_of(const x86::Gp& reg, int bytes) {
  if (bytes == 1) return reg.r8();
  if (bytes == 2) return reg.r16();
  return bytes == 4 ? x86::Gp(reg.r32()) : x86::Gp(reg.r64());
}

Location Emitter::settled(Location location) const {
  if (location.kind != Location::Kind::Spilled) return location;
  return Location::in_frame(frame.register_of(static_cast<ir::Value>(location.number)));
}

void Emitter::move_to_general(const x86::Gpq& to, Location from) {
  if (from.is_constant()) {
    // Writing the low half clears the rest, and takes fewer bytes.
    const bool is_small = from.number == static_cast<uint32_t>(from.number);
    mov(part_of(to, is_small ? 4 : 8), from.number);
  } else if (!from.is_register()) {
    mov(to, frame_word(from.number));
  } else if (is_vector(from.reg())) {
    vmovq(to, vector(from));
  } else {
    mov(to, general(from));
  }
}

void Emitter::move_to_vector(const x86::Xmm& to, Location from) {
  if (from == Location::constant(0)) {
    vxorps(to, to, to);
  } else if (!from.is_register()) {
    vmovq(to, vector_operand(from).as<x86::Mem>());
  } else if (is_vector(from.reg())) {
    vmovaps(to, vector(from));
  } else {
    vmovq(to, general(from));
  }
}

// It leaves r11 alone, which a call may be using for its callee.
void Emitter::move_to_frame(const x86::Mem& to, Location from) {
  if (from.is_constant() && ir::fits_int32(from.number)) {
    mov(to, from.number);
  } else if (from.is_register() && !is_vector(from.reg())) {
    mov(to, general(from));
  } else {
    vmovq(to, in_vector(from));
  }
}

void Emitter::move(Location to, Location from) {
  to = settled(to);
  from = settled(from);
  if (to == from) return;
  if (!to.is_register()) return move_to_frame(frame_word(to.number), from);
  is_vector(to.reg()) ? move_to_vector(vector(to), from) : move_to_general(general(to), from);
}

void Emitter::move_all(Moves moves) {
  bool uses_scratch = false;
  for (Move& each : moves) {
    each = {settled(each.to), settled(each.from)};
    uses_scratch = uses_scratch || each.to == Location::in(kR11);
  }
  ir::order_moves(std::move(moves), Location::in(uses_scratch ? kXmm14 : kR11),
                  [this](Location to, Location from) { move(to, from); });
}

void Emitter::load_address(const x86::Gp& to, const void* address) {
  move_to_general(to.r64(), Location::constant(std::bit_cast<int64_t>(address)));
}

asmjit::Operand Emitter::general_operand(Location location, int bytes, bool may_be_immediate) {
  if (location.is_constant() && may_be_immediate) {
    if (bytes == 4) return asmjit::Imm(static_cast<int32_t>(location.number));
    if (ir::fits_int32(location.number)) return asmjit::Imm(location.number);
  }
  if (location.kind != Location::Kind::Frame) return part_of(in_general(location), bytes);
  return x86::ptr(kFrame, static_cast<int32_t>(location.number), static_cast<uint32_t>(bytes));
}

asmjit::Operand Emitter::vector_operand(Location location) {
  if (location.is_register()) return vector(location);
  if (location.is_constant()) return pooled(static_cast<uint64_t>(location.number));
  return x86::ptr(kFrame, static_cast<int32_t>(location.number));
}

x86::Gp Emitter::in_general(Location location) {
  if (location.is_register()) return general(location);
  move_to_general(kScratch, location);
  return kScratch;
}

x86::Xmm Emitter::in_vector(Location location) {
  if (location.is_register()) return vector(location);
  move_to_vector(kVectorScratch, location);
  return kVectorScratch;
}

x86::Mem Emitter::pooled(uint64_t low, uint64_t high) {
  const auto [entry, is_new] = pool_.try_emplace({low, high});
  if (is_new) entry->second = newLabel();
  return x86::ptr(entry->second);
}

void Emitter::set_origin(uint32_t origin) {
  origin_ = origin;
  std::vector<bytecode::Code::OriginRange>& ranges = tables.origin_ranges;
  const auto here = static_cast<uint32_t>(offset());
  if (!ranges.empty() && ranges.back().offset == here) ranges.pop_back();
  if (ranges.empty() || ranges.back().origin != origin) ranges.push_back({here, origin});
}

Label Emitter::later(std::function<void()> write) {
  return deferred_.emplace_back(Deferred{newLabel(), origin_, std::move(write)}).label;
}

void Emitter::write_deferred_code() {
  for (; !deferred_.empty(); deferred_.pop_front()) {
    bind(deferred_.front().label);
    set_origin(deferred_.front().origin);
    deferred_.front().write();
  }
  align(asmjit::AlignMode::kData, 2 * sizeof(uint64_t));
  for (const auto& [words, label] : pool_) {
    bind(label);
    embedUInt64(words.first);
    embedUInt64(words.second);
  }
}

}  // namespace minigo::x64
