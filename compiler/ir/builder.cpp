#include "compiler/ir/builder.h"

#include <unordered_map>

namespace minigo::ir {

Value Builder::add(Instruction instruction) {
  instruction.origin = origin_;
  const Value value = function_.add(std::move(instruction));
  append(value);
  return value;
}

void Builder::append(Value existing) {
  if (block_ == BlockId::None) block_ = function_.add_block();
  function_[existing].block = block_;
  function_[block_].instructions.push_back(existing);
}

Value Builder::pointer(const void* address, Flags flags) {
  return function_.constant(Type::Pointer, reinterpret_cast<int64_t>(address), flags);
}

// Descriptors are not on the heap, so to the collector this is a number.
Value Builder::descriptor(const runtime::Type* type, uintptr_t offset) {
  const auto word = static_cast<int64_t>(reinterpret_cast<uintptr_t>(type) + offset);
  return function_.constant(Type::Integer, word, kTypeWord);
}

Value Builder::get(Variable variable) {
  const auto number = static_cast<int64_t>(variable);
  return add({.op = Op::GetVariable, .type = function_.variables[number], .number = number});
}

void Builder::set(Variable variable, Value value) {
  add({.op = Op::SetVariable, .number = static_cast<int64_t>(variable), .operands = {value}});
}

Value Builder::unary(Op op, Value x) {
  return add({.op = op, .type = info(op).result, .operands = {x}});
}

Value Builder::binary(Op op, Value x, Value y) {
  return add({.op = op, .type = info(op).result, .operands = {x, y}});
}

Value Builder::extend(Value x, Width width) {
  return width == Width::Word ? x : unary(extension_to(width), x);
}

Value Builder::reinterpret(Value x, Type type) {
  return function_[x].type == type ? x
                                   : add({.op = Op::Reinterpret, .type = type, .operands = {x}});
}

Value Builder::compare(Test test) {
  return add({.op = Op::Compare,
              .type = Type::Integer,
              .condition = test.condition,
              .operands = {test.x, test.y}});
}

Value Builder::select(Test test, Value if_so, Value if_not) {
  return add({.op = Op::Select,
              .type = function_[if_so].type,
              .condition = test.condition,
              .operands = {test.x, test.y, if_so, if_not}});
}

void Builder::check(Check check, Value x, Value y) {
  add({.op = Op::Check,
       .condition = check.passes_if(),
       .number = check.encoded(),
       .operands = {x, y}});
}

// The scale is one that processors have: a larger size is partly multiplied out.
Address Builder::element(Address array, Value index, int64_t element_bytes) {
  if (element_bytes == 0) return array;
  if (const std::optional<int64_t> known = function_.constant_of(index)) {
    return array + static_cast<int64_t>(static_cast<uint64_t>(*known) * element_bytes);
  }
  if (array.index != Value::None) array = {compute(array)};
  constexpr int64_t kLargestScale = 8;
  const int64_t scale = std::min(element_bytes & -element_bytes, kLargestScale);
  array.index = scale == element_bytes ? index : binary(Op::Multiply, index, element_bytes / scale);
  array.scale = static_cast<uint8_t>(scale);
  return array;
}

Value Builder::access(Instruction instruction, Address address) {
  if (!fits_int32(address.offset)) {
    const Value offset = integer(std::exchange(address.offset, 0));
    address.base =
        add({.op = Op::Address, .type = Type::Pointer, .operands = {address.base, offset}});
  }
  instruction.operands.push_back(address.base);
  if (address.index != Value::None) instruction.operands.push_back(address.index);
  instruction.scale = address.scale;
  instruction.number = address.offset;
  return add(std::move(instruction));
}

Value Builder::compute(Address address) {
  if (address.index == Value::None && address.offset == 0) return address.base;
  return access({.op = Op::Address, .type = Type::Pointer}, address);
}

Value Builder::load(Type type, Width width, Address address, Flags flags) {
  return access({.op = Op::Load, .type = type, .width = width, .flags = flags}, address);
}

void Builder::store(Value value, Width width, Address address, Flags flags) {
  const Op op = function_[value].type == Type::Pointer ? Op::StorePointer : Op::Store;
  access({.op = op, .width = width, .flags = flags, .operands = {value}}, address);
}

void Builder::copy(Value to, Value from, Value bytes, const runtime::Type* type, Flags flags) {
  add({.op = Op::Copy,
       .flags = flags,
       .reference = type->has_pointers() ? type : nullptr,
       .operands = {to, from, bytes}});
}

void Builder::clear(Value to, Value bytes, const runtime::Type* type, Flags flags) {
  add({.op = Op::Zero,
       .flags = flags,
       .reference = type->has_pointers() ? type : nullptr,
       .operands = {to, bytes}});
}

Value Builder::allocate(const runtime::Type* type, int64_t count, Flags flags) {
  return add(
      {.op = Op::New, .type = Type::Pointer, .flags = flags, .number = count, .reference = type});
}

Values Builder::call(Instruction call, std::span<const Type> results) {
  call.result_count = static_cast<uint32_t>(results.size());
  const Value made = add(std::move(call));
  Values values;
  for (const Type type : results) {
    values.push_back(
        add({.op = Op::Result, .type = type, .number = std::ssize(values), .operands = {made}}));
  }
  return values;
}

Values Builder::runtime(Operation operation, Values arguments,
                        std::initializer_list<Type> results) {
  return call({.op = Op::Runtime,
               .number = static_cast<int64_t>(operation),
               .operands = std::move(arguments)},
              results);
}

void Builder::note(const bytecode::Note& note, Values words) {
  words.insert(words.begin(), integer(reinterpret_cast<int64_t>(&note)));
  add({.op = Op::Runtime,
       .flags = kForDebugger,
       .number = static_cast<int64_t>(Operation::Note),
       .operands = std::move(words)});
}

void Builder::jump(BlockId target) {
  if (block_ == BlockId::None) return;
  add({.op = Op::Jump});
  function_.add_edge(std::exchange(block_, BlockId::None), target);
}

void Builder::branch(Test test, BlockId if_so, BlockId if_not) {
  if (if_so == if_not) return jump(if_so);
  add({.op = Op::Branch, .condition = test.condition, .operands = {test.x, test.y}});
  function_.add_edge(block_, if_so);
  function_.add_edge(std::exchange(block_, BlockId::None), if_not);
}

void Builder::jump_table(Value index, std::span<const BlockId> targets, BlockId otherwise) {
  add({.op = Op::Switch, .number = std::ssize(function_.jump_tables), .operands = {index}});
  std::vector<uint32_t>& table = function_.jump_tables.emplace_back();
  std::unordered_map<BlockId, uint32_t> positions;
  const auto add_entry = [&](BlockId target) {
    const auto [entry, is_new] = positions.try_emplace(target, positions.size());
    if (is_new) function_.add_edge(block_, target);
    table.push_back(entry->second);
  };
  for (const BlockId target : targets) add_entry(target);
  add_entry(otherwise);
  block_ = BlockId::None;
}

void Builder::finish(Op op, Values operands) {
  add({.op = op, .operands = std::move(operands)});
  block_ = BlockId::None;
}

void Builder::continue_in(BlockId next) {
  jump(next);
  block_ = next;
}

}  // namespace minigo::ir
