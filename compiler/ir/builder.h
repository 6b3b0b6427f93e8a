// Adds instructions to the end of a block. Lowering and the passes both build with it.
#pragma once

#include <span>

#include "compiler/ir/function.h"
#include "vm/bytecode/debug_notes.h"

namespace minigo::ir {

// `x condition y`, not yet computed, so that it can become a Branch, a Select or a bool.
struct Test {
  Test operator!() const { return {bytecode::opposite(condition), x, y}; }

  Condition condition;
  Value x, y;
};

// base + index * scale + offset, not yet computed, so that an access can do that itself.
struct Address {
  Address operator+(int64_t distance) const { return {base, index, scale, offset + distance}; }

  Value base{};
  Value index{};
  uint8_t scale = 1;
  int64_t offset = 0;
};

constexpr bool fits_int32(int64_t number) { return number == static_cast<int32_t>(number); }

class Builder {
 public:
  explicit Builder(Function& function) : function_(function) {}

  Function& function() const { return function_; }
  BlockId block() const { return block_; }
  void set_block(BlockId block) { block_ = block; }
  uint32_t origin() const { return origin_; }
  void set_origin(uint32_t origin) { origin_ = origin; }

  Value add(Instruction instruction);
  void append(Value existing);

  Value integer(int64_t value) { return function_.constant(Type::Integer, value); }
  Value zero(Type type) { return function_.constant(type, 0); }
  // The address of something outside the heap.
  Value pointer(const void* address, Flags flags = 0);
  Value function_value(const bytecode::Function& function) { return pointer(&function, kFunction); }
  Value descriptor(const runtime::Type* type, uintptr_t offset = 0);

  Value get(Variable variable);
  void set(Variable variable, Value value);

  Value unary(Op op, Value x);
  Value binary(Op op, Value x, Value y);
  Value binary(Op op, Value x, int64_t y) { return binary(op, x, integer(y)); }
  Value extend(Value x, Width width);
  Value reinterpret(Value x, Type type);

  Test is_zero(Value x) { return {Condition::Equal, x, zero(function_[x].type)}; }
  Value compare(Test test);
  Value select(Test test, Value if_so, Value if_not);
  void check(Check check, Value x, Value y);
  void check_nil(Value pointer) { check({CheckKind::Nil}, pointer, zero(function_[pointer].type)); }

  // The element `index` of an array at `array`.
  Address element(Address array, Value index, int64_t element_bytes);
  Value compute(Address address);
  Value load(Type type, Width width, Address address, Flags flags = 0);
  void store(Value value, Width width, Address address, Flags flags = 0);
  void copy(Value to, Value from, Value bytes, const runtime::Type* type, Flags flags = 0);
  void clear(Value to, Value bytes, const runtime::Type* type, Flags flags = 0);
  Value allocate(const runtime::Type* type, int64_t count = 1, Flags flags = 0);

  // Adds a call and a Result for each of `results`.
  Values call(Instruction call, std::span<const Type> results);
  Values runtime(Operation operation, Values arguments, std::initializer_list<Type> results = {});
  void note(const bytecode::Note& note, Values words);

  // These end the block. What is added before the next `set_block` cannot be reached.
  void jump(BlockId target);
  void branch(Test test, BlockId if_so, BlockId if_not);
  void jump_table(Value index, std::span<const BlockId> targets, BlockId otherwise);
  void finish(Op op, Values operands = {});

  // Ends the block with a jump to `next`, and goes on there.
  void continue_in(BlockId next);

 private:
  Value access(Instruction instruction, Address address);

  Function& function_;
  BlockId block_ = BlockId::None;
  uint32_t origin_ = 0;
};

}  // namespace minigo::ir
