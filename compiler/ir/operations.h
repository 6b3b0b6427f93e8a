// The operations of the IR, and what the passes may assume of each.
//
// They are all on single words. Lowering has already split strings, slices, interfaces and small
// structs into their words, and spelt out every check.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm/bytecode/arithmetic.h"
#include "vm/bytecode/checks.h"
#include "vm/bytecode/operations.h"

namespace minigo::ir {

using bytecode::AtomicOperation;
using bytecode::Check;
using bytecode::CheckKind;
using bytecode::Condition;
using bytecode::kInitialized;
using bytecode::Operation;
using bytecode::Width;

// An Integer is extended to 64 bits, and a bool is 0 or 1. Only a Pointer keeps memory alive.
enum class Type : uint8_t { None, Integer, Pointer, Float32, Float64 };

constexpr bool is_float(Type type) { return type == Type::Float32 || type == Type::Float64; }

enum class Effect : uint8_t {
  Pure,     // It depends on its operands alone, and may run anywhere.
  Guarded,  // The same, but it is valid only after the checks that come before it.
  Reads,    // It may be dropped if its value is not used, but not merged with another.
  Acts,     // It must run, though it changes no memory.
  Writes,
  Ends,  // The last of its block.
};

// clang-format off

// `number`, `reference` and the like are fields of the Instruction. An [address] is one operand or
// two, and stands for base + index * scale + number.
#define MINIGO_IR_OPERATIONS(X)                                                                    \
  X(Constant, Pure)       /* The bits in `number`. It is in no block. */                           \
  X(Parameter, Acts)      /* The argument word `number`. */                                        \
  X(Phi, Reads)           /* The operand for the predecessor that control came from. */            \
  X(Alias, Reads)         /* Was replaced by its operand. Only within a pass. */                   \
  X(GetVariable, Reads)   /* Variable `number`. Only until the pass that builds SSA form. */       \
  X(SetVariable, Acts)    /* (value) */                                                            \
  X(GetFixed, Reads)      /* The fixed register `number`, which survives a panic. */               \
  X(SetFixed, Acts)       /* (value) */                                                            \
  X(Compare, Pure)        /* (x, y): whether `condition` holds. */                                 \
  X(Select, Pure)         /* (x, y, if it holds, if not) */                                        \
  X(FusedMultiplyAdd, Pure)                                                                        \
  X(Reinterpret, Reads)   /* (value, pointers that it was computed from…): the same bits. */       \
  X(Check, Acts)          /* (x, y): panics with the Check `number` unless `condition` holds. */   \
  X(KeepAlive, Acts)      /* (pointer) */                                                          \
  X(Address, Pure)        /* ([address]) */                                                        \
  X(Load, Reads)          /* ([address]), of `width`. */                                           \
  X(Store, Writes)        /* (value, [address]), of `width`. The value is no pointer. */           \
  X(StorePointer, Writes) /* (pointer, [address]) */                                               \
  X(Copy, Writes)         /* (to, from, bytes). `reference` is their type if it has pointers. */   \
  X(Zero, Writes)         /* (to, bytes), likewise. */                                             \
  X(Atomic, Writes)       /* (pointer, values…): the AtomicOperation `number`, of `width`. */      \
  X(IsInitialized, Acts)  /* Whether the state of a library variable at `reference` says so. */    \
  X(New, Reads)           /* The address of `number` zeros of the type `reference`. */             \
  X(Closure, Reads)       /* (captured words…): a func value for the Function `reference`. */      \
  X(Captured, Guarded)    /* (func value): its word `number`, where word 0 is its Function. */     \
  X(Method, Guarded)      /* (first word of an interface): the Function for selector `number`. */  \
  X(Call, Writes)         /* (arguments…) of the Function `reference`, with `result_count`. */     \
  X(CallIndirect, Writes) /* (arguments…, Function) */                                             \
  X(CallNative, Writes)   /* As Call. */                                                           \
  X(Runtime, Writes)      /* (arguments…) of the Operation `number`. */                            \
  X(Result, Reads)        /* (call): its result word `number`. It directly follows the call. */    \
  X(Start, Ends)          /* The entry block's only instruction: see Function. */                  \
  X(Jump, Ends)                                                                                    \
  X(Branch, Ends)         /* (x, y): to the first successor if `condition` holds. */               \
  X(Switch, Ends)         /* (index): by the jump table `number`. */                               \
  X(Return, Ends)         /* (results…) */                                                         \
  X(Unreachable, Ends)    /* Follows a call that always panics. */

// clang-format on

enum class Op : uint8_t {
  MINIGO_IR_OPERATIONS(MINIGO_AS_ENUMERATOR) MINIGO_BINARY_OPERATIONS(MINIGO_AS_ENUMERATOR)
      MINIGO_UNARY_OPERATIONS(MINIGO_AS_ENUMERATOR)
};

constexpr bool is_binary(Op op) { return op >= Op::Add && op < Op::ExtendInt8; }
constexpr bool is_unary(Op op) { return op >= Op::ExtendInt8; }
constexpr bool is_extension(Op op) { return op >= Op::ExtendInt8 && op <= Op::ExtendUint32; }
constexpr bool is_division(Op op) { return op >= Op::Divide && op <= Op::RemainderUnsigned; }
constexpr bool is_call(Op op) { return op >= Op::Call && op <= Op::Runtime; }
constexpr bool is_store(Op op) { return op == Op::Store || op == Op::StorePointer; }

constexpr bool commutes(Op op) {
  return op == Op::Add || op == Op::Multiply || op == Op::And || op == Op::Or || op == Op::Xor ||
         op == Op::MultiplyHigh || op == Op::MultiplyHighUnsigned;
}

constexpr Op extension_to(Width width) {
  return static_cast<Op>(static_cast<int>(Op::ExtendInt8) + static_cast<int>(width));
}
constexpr Width width_of_extension(Op op) {
  return static_cast<Width>(static_cast<int>(op) - static_cast<int>(Op::ExtendInt8));
}

// The condition on integers that gives the same answer for swapped operands.
constexpr Condition mirrored(Condition condition) {
  if (condition <= Condition::NotEqual) return condition;
  const int first =
      static_cast<int>(condition >= Condition::Below ? Condition::Below : Condition::Less);
  return static_cast<Condition>(first + ((static_cast<int>(condition) - first) ^ 2));
}

struct OpInfo {
  std::string_view name;
  Effect effect;
  Type result = Type::None;  // Of arithmetic.
};

#define MINIGO_AS_INFO(name, effect) {#name, Effect::effect},
#define MINIGO_AS_ARITHMETIC_INFO(name, type, ...) \
  {#name, is_division(Op::name) ? Effect::Guarded : Effect::Pure, Type::type},
inline constexpr OpInfo kOps[] = {MINIGO_IR_OPERATIONS(MINIGO_AS_INFO) MINIGO_BINARY_OPERATIONS(
    MINIGO_AS_ARITHMETIC_INFO) MINIGO_UNARY_OPERATIONS(MINIGO_AS_ARITHMETIC_INFO)};
#undef MINIGO_AS_INFO
#undef MINIGO_AS_ARITHMETIC_INFO

constexpr const OpInfo& info(Op op) { return kOps[static_cast<int>(op)]; }

// The value of an arithmetic operation. A unary one ignores `y`.
inline uint64_t evaluate(Op op, uint64_t x, uint64_t y) {
#define MINIGO_AS_BINARY_CASE(name, ...) \
  case Op::name:                         \
    return bytecode::compute::name(x, y);
#define MINIGO_AS_UNARY_CASE(name, ...) \
  case Op::name:                        \
    return bytecode::compute::name(x);
  switch (op) {
    MINIGO_BINARY_OPERATIONS(MINIGO_AS_BINARY_CASE)
    MINIGO_UNARY_OPERATIONS(MINIGO_AS_UNARY_CASE)
    default:
      __builtin_unreachable();
  }
#undef MINIGO_AS_BINARY_CASE
#undef MINIGO_AS_UNARY_CASE
}

}  // namespace minigo::ir
