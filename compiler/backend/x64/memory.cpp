#include "compiler/backend/x64/memory.h"

#include "compiler/backend/x64/stubs.h"
#include "compiler/ir/builder.h"

namespace minigo::x64 {
namespace {

namespace Inst = x86::Inst;

constexpr int kVectorBytes = 16;

x86::Mem memory_operand(const Step& step) {
  const ir::Instruction& access = step.instruction;
  const Location base = step.operands[access.base_position()];
  const auto offset = static_cast<int32_t>(access.number);
  x86::Mem memory = base.is_register() ? x86::ptr(general(base), offset)
                                       : x86::ptr_abs(static_cast<uint64_t>(base.number + offset));
  if (access.index() != ir::Value::None)
    memory.setIndex(general(step.operands.back()), std::countr_zero(access.scale));
  if (access.op != ir::Op::Address) memory.setSize(bytecode::bytes_in(access.width));
  return memory;
}

void load_integer(Emitter& out, const x86::Gp& to, const asmjit::Operand& from, ir::Width width) {
  const int bytes = bytecode::bytes_in(width);
  if (bytecode::extends_sign(width)) {
    out.emit(bytes == 4 ? Inst::kIdMovsxd : Inst::kIdMovsx, to.r64(), from);
  } else {
    out.emit(bytes >= 4 ? Inst::kIdMov : Inst::kIdMovzx, part_of(to, std::max(bytes, 4)), from);
  }
}

// Covers `bytes` with pieces of one size. The last may overlap the one before it.
template <typename Visit>
void for_each_piece(int64_t bytes, Visit visit) {
  const auto size =
      static_cast<int32_t>(std::min<uint64_t>(std::bit_floor<uint64_t>(bytes), kVectorBytes));
  for (int32_t done = 0; done < bytes; done += size)
    visit(std::min(done, static_cast<int32_t>(bytes) - size), size);
}

void zero_memory(Emitter& out, const x86::Gp& address, int64_t bytes) {
  if (bytes >= kVectorBytes) out.vxorps(kVectorScratch, kVectorScratch, kVectorScratch);
  for_each_piece(bytes, [&](int32_t offset, int32_t size) {
    const x86::Mem piece = x86::ptr(address, offset, size);
    size == kVectorBytes ? out.vmovups(piece, kVectorScratch) : out.mov(piece, 0);
  });
}

void new_local(Emitter& out, const Step& step) {
  constexpr int64_t kLargestUnrolled = 256, kBytesInTurn = 4 * kVectorBytes;
  const x86::Gp object = general(step.result);
  out.mov(object, frame_word(out.frame.local_area().base_register));
  if (const int64_t offset = out.frame.local_offset(step.value); offset != 0)
    out.add(object, offset);
  const int64_t bytes = ir::allocated_bytes(step.instruction);
  if (bytes <= kLargestUnrolled) return zero_memory(out, object, bytes);
  // From the end, and then the first piece for whatever is left.
  zero_memory(out, object, kBytesInTurn);
  const Label again = out.newLabel();
  out.mov(kScratch.r32(), bytes - kBytesInTurn);
  out.bind(again);
  for (int32_t offset = 0; offset < kBytesInTurn; offset += kVectorBytes) {
    out.vmovups(x86::ptr(object, kScratch, 0, offset), kVectorScratch);
  }
  out.sub(kScratch, kBytesInTurn);
  out.jg(again);
}

void allocate_slowly(Emitter& out, const x86::Gp& object, bytecode::AllocationRequest request) {
  out.lea(kScratch,
          out.pooled(std::bit_cast<uint64_t>(request.type), static_cast<uint64_t>(request.count)));
  out.call_address(minigo_x64_allocate);
  out.mov(object, kScratch);
}

// Nothing but its own goroutine's scan looks at the local stack, and that is over before it runs.
bool needs_barrier(const ir::Function& function, const ir::Instruction& write, ir::Value place) {
  while (function[place].op == ir::Op::Address) place = function[place].base();
  const bool is_local = function[place].op == ir::Op::New && function[place].has(ir::kLocal);
  return !is_local && !write.has(ir::kInitializes);
}

// These words are about to change. They are read here and not in the stub, since one may fault.
void emit_barrier(Emitter& out, std::vector<x86::Mem> words) {
  const Label done = out.newLabel();
  out.cmp(x86::byte_ptr(kProcessor, offsetof(bytecode::MachineBarrier, is_on)), 0);
  out.jne(out.later([&out, words = std::move(words), done] {
    for (const x86::Mem& word : words) {
      out.mov(kScratch, word);
      out.call_address(minigo_x64_record_pointer);
    }
    out.jmp(done);
  }));
  out.bind(done);
}

// For a Copy or a Zero.
void emit_barrier_for_block(Emitter& out, const Step& step) {
  const ir::Instruction& write = step.instruction;
  const runtime::Type* type = write.go_type();
  if (type == nullptr || !needs_barrier(out.function, write, write.operands[0])) return;
  const bool has_mask = type->size <= runtime::Type::kMaskedSize;
  std::vector<x86::Mem> words;
  for (int32_t offset = 0; offset < step.operands.back().number; offset += sizeof(void*)) {
    if (has_mask && (type->pointer_mask >> offset % type->size / sizeof(void*) & 1) == 0) continue;
    words.push_back(x86::qword_ptr(general(step.operands[0]), offset));
  }
  emit_barrier(out, std::move(words));
}

// And, Or and CompareAndSwap, with the address in rdx, the new value or the mask in rcx, and what
// is expected in rax.
void compare_and_exchange(Emitter& out, const Step& step, ir::AtomicOperation operation) {
  const int bytes = bytecode::bytes_in(step.instruction.width);
  const x86::Mem word = x86::ptr(x86::rdx, 0, bytes);
  const x86::Gp seen = part_of(x86::rax, bytes), result = general(step.result);
  Moves moves{{Location::in(kRdx), step.operands[0]}, {Location::in(kRcx), step.operands.back()}};
  if (operation == ir::AtomicOperation::CompareAndSwap)
    moves.push_back({Location::in(kRax), step.operands[1]});
  out.move_all(std::move(moves));
  if (operation == ir::AtomicOperation::CompareAndSwap) {
    out.lock().emit(Inst::kIdCmpxchg, word, part_of(x86::rcx, bytes));
    out.sete(result.r8());
    out.movzx(result.r32(), result.r8());
    return;
  }
  const Label again = out.newLabel();
  out.mov(seen, word);
  out.bind(again);
  out.mov(kScratch, x86::rcx);
  out.emit(operation == ir::AtomicOperation::And ? Inst::kIdAnd : Inst::kIdOr, kScratch, x86::rax);
  out.lock().emit(Inst::kIdCmpxchg, word, part_of(kScratch, bytes));
  out.jne(again);
  load_integer(out, result, seen, step.instruction.width);
}

}  // namespace

void emit_address(Emitter& out, const Step& step) {
  out.lea(general(step.result), memory_operand(step));
}

void emit_load(Emitter& out, const Step& step) {
  const ir::Instruction& load = step.instruction;
  if (!ir::is_float(load.type))
    return load_integer(out, general(step.result), memory_operand(step), load.width);
  out.emit(load.type == ir::Type::Float32 ? Inst::kIdVmovss : Inst::kIdVmovsd, vector(step.result),
           memory_operand(step));
}

void emit_store(Emitter& out, const Step& step) {
  const Location value = step.operands[0];
  const int bytes = bytecode::bytes_in(step.instruction.width);
  const x86::Mem memory = memory_operand(step);
  if (const ir::Instruction& store = step.instruction;
      store.op == ir::Op::StorePointer && needs_barrier(out.function, store, store.base())) {
    emit_barrier(out, {memory});
  }
  if (value.is_constant()) {
    const int unused_bits = 64 - 8 * bytes;
    out.mov(memory, static_cast<int64_t>(static_cast<uint64_t>(value.number) << unused_bits) >>
                        unused_bits);
  } else if (is_vector(value.reg())) {
    out.emit(bytes == 4 ? Inst::kIdVmovss : Inst::kIdVmovsd, memory, vector(value));
  } else {
    out.mov(memory, part_of(general(value), bytes));
  }
}

// Two pieces at a time, both loaded before either is stored.
void emit_copy(Emitter& out, const Step& step) {
  emit_barrier_for_block(out, step);
  const x86::Gp to = general(step.operands[0]), from = general(step.operands[1]);
  std::vector<int32_t> offsets;
  int32_t size = 0;
  for_each_piece(step.operands[2].number, [&](int32_t offset, int32_t piece) {
    offsets.push_back(offset);
    size = piece;
  });
  const auto transfer = [&](size_t i, bool is_load) {
    const x86::Xmm held = i % 2 == 0 ? kVectorScratch : kOtherVectorScratch;
    const x86::Mem memory = x86::ptr(is_load ? from : to, offsets[i], size);
    if (size >= 4) {
      const asmjit::InstId id = size == kVectorBytes ? Inst::kIdVmovups
                                : size == 8          ? Inst::kIdVmovq
                                                     : Inst::kIdVmovd;
      is_load ? out.emit(id, held, memory) : out.emit(id, memory, held);
    } else if (is_load) {
      out.emit(size == 2 ? Inst::kIdVpinsrw : Inst::kIdVpinsrb, held, held, memory, asmjit::Imm(0));
    } else {
      out.emit(size == 2 ? Inst::kIdVpextrw : Inst::kIdVpextrb, memory, held, asmjit::Imm(0));
    }
  };
  for (size_t first = 0; first < offsets.size(); first += 2) {
    for (const bool is_load : {true, false}) {
      for (size_t i = first; i < std::min(first + 2, offsets.size()); ++i) transfer(i, is_load);
    }
  }
}

void emit_zero(Emitter& out, const Step& step) {
  emit_barrier_for_block(out, step);
  zero_memory(out, general(step.operands[0]), step.operands[1].number);
}

// Any load is an acquire on this processor, and any locked instruction a full fence.
void emit_atomic(Emitter& out, const Step& step) {
  const auto operation = static_cast<ir::AtomicOperation>(step.instruction.number);
  const ir::Values& operands = step.instruction.operands;
  if (operands.size() > 1 && out.function[operands.back()].type == ir::Type::Pointer) {
    emit_barrier(out, {x86::qword_ptr(general(step.operands[0]))});
  }
  if (operation >= ir::AtomicOperation::And) return compare_and_exchange(out, step, operation);
  const ir::Width width = step.instruction.width;
  const int bytes = bytecode::bytes_in(width);
  const x86::Mem word = x86::ptr(general(step.operands[0]), 0, bytes);
  if (operation == ir::AtomicOperation::Load)
    return load_integer(out, general(step.result), word, width);
  const x86::Gp held = part_of(kScratch, bytes);
  out.mov(kScratch, general(step.operands[1]));
  if (operation == ir::AtomicOperation::Add) {
    out.lock().xadd(word, held);
    out.add(kScratch, general(step.operands[1]));
  } else {
    out.xchg(word, held);
  }
  load_integer(out, general(step.result), held, width);
}

void emit_is_initialized(Emitter& out, const Step& step) {
  const x86::Gp result = general(step.result);
  out.load_address(kScratch, step.instruction.reference);
  out.xor_(result.r32(), result.r32());
  out.cmp(x86::dword_ptr(kScratch), ir::kInitialized);
  out.sete(result.r8());
}

// The same steps as AllocationCache::allocate takes.
void emit_new(Emitter& out, const Step& step) {
  if (step.instruction.has(ir::kLocal)) return new_local(out, step);
  const bytecode::MachineLayout& layout = out.layout;
  const x86::Gp object = general(step.result);
  const bytecode::AllocationRequest request{step.instruction.go_type(), step.instruction.number};
  const bytecode::MachineLayout::Run run = layout.run_for(request);
  if (run.index < 0) return allocate_slowly(out, object, request);

  const auto field = [&](int32_t offset) {
    return x86::qword_ptr(kProcessor,
                          layout.allocation_runs + run.index * layout.run_bytes + offset);
  };
  const Label done = out.newLabel();
  out.mov(object, field(layout.run_next));
  out.cmp(object, field(layout.run_end));
  out.je(out.later([&out, object, request, done] {
    allocate_slowly(out, object, request);
    out.jmp(done);
  }));
  out.lea(kScratch, x86::ptr(object, run.slot_bytes));
  out.mov(field(layout.run_next), kScratch);
  if (run.records_type) {
    out.mov(kScratch, field(layout.run_descriptors));
    out.vmovq(kVectorScratch, out.pooled(std::bit_cast<uint64_t>(request.type)));
    out.vmovq(x86::qword_ptr(kScratch), kVectorScratch);
    out.add(kScratch, sizeof(void*));
    out.mov(field(layout.run_descriptors), kScratch);
  }
  out.bind(done);
}

// The checker has made sure that the type has the method, so the table's entry needs no test.
void emit_method(Emitter& out, const Step& step) {
  using runtime::MethodTable;
  static_assert(sizeof(MethodTable::Entry) == 16);
  const x86::Gp first_word = general(step.operands[0]), code = general(step.result);
  const Label again = out.newLabel();
  out.bind(again);
  out.mov(kScratch, x86::qword_ptr(first_word, offsetof(runtime::Type, method_table) -
                                                   runtime::kInterfaceTableOffset));
  out.test(kScratch, kScratch);
  out.jz(out.later([&out, first_word, again] {
    out.mov(kScratch, first_word);
    out.call_address(minigo_x64_list_methods);
    out.jmp(again);
  }));
  out.mov(code.r32(), step.instruction.number);
  out.and_(code.r32(), x86::dword_ptr(kScratch, offsetof(MethodTable, mask)));
  out.mov(kScratch, x86::qword_ptr(kScratch, offsetof(MethodTable, entries)));
  out.add(code.r32(), code.r32());
  out.mov(code, x86::qword_ptr(kScratch, code, 3, offsetof(MethodTable::Entry, code)));
}

}  // namespace minigo::x64
