// A function in the IR: a graph of basic blocks, whose instructions are in SSA form.
//
// Each instruction defines at most one value, once, and a Value names both. Where control flow
// joins, a Phi picks among the values that arrive. Memory is not in SSA form: instructions that
// touch it keep their order within a block.
//
// Invariants, which verifier.h checks:
//   - A block is its Phis, then other instructions, then one that ends it.
//   - A definition dominates its uses. A Phi's operands go with its block's predecessors, in order.
//   - No two edges join the same blocks.
//   - The entry block holds only a Start. Its first successor begins the body. If the function
//     defers calls, its second is where a recovered panic goes on, which no value can reach.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/operations.h"
#include "vm/bytecode/function.h"

namespace minigo::ir {

enum class Value : uint32_t { None };
enum class BlockId : uint32_t { Entry, None = UINT32_MAX };
enum class Variable : uint32_t {};

using Values = absl::InlinedVector<Value, 4>;
using BlockIds = absl::InlinedVector<BlockId, 2>;

using Flags = uint16_t;

enum Flag : Flags {
  // On what reads or writes memory: the race detector is to hear of it.
  kWatchRead = 1,
  kWatchWrite = 256,
  // On a Load or a Parameter: it is a length or a capacity, and so not negative.
  kLength = 512,
  // On a StorePointer or a Copy: the memory is still zero, so no write barrier is needed.
  kInitializes = 2048,
  // On a Branch, from the back end: it compares x & y with zero.
  kTestsBits = 1024,
  // On a New or a Closure: it does not outlive the call, so it goes on the local stack.
  kLocal = 2,
  // On a New: it is an Operation's buffer, and becomes nil rather than go on the heap.
  kOptional = 4,
  // On a New: it carries a large argument or result, whose address no callee keeps.
  kByReference = 8,
  // On a call: the last argument is the func value that is being called.
  kPassesClosure = 16,
  // On a Copy: the two places are either the same or apart.
  kNoOverlap = 32,
  // On a Constant: it is the address of a Function, or the first word of an interface.
  kFunction = 64,
  kTypeWord = 128,
  // On a Note, and on whatever only Notes need. A pass must decide as if it were not there, so that
  // a seed gives the same schedule under the debugger.
  kForDebugger = 4096,
};

struct Instruction {
  bool has(Flag flag) const { return (flags & flag) != 0; }

  // `reference` and `number`, as each operation means them.
  const bytecode::Function* callee() const {
    return static_cast<const bytecode::Function*>(reference);
  }
  const runtime::Type* go_type() const { return static_cast<const runtime::Type*>(reference); }
  Operation operation() const { return static_cast<Operation>(number); }
  bool is(Operation wanted) const { return op == Op::Runtime && operation() == wanted; }

  // Of an Address, a Load or a store. The index is None if there is none.
  size_t base_position() const { return is_store(op) ? 1 : 0; }
  Value base() const { return operands[base_position()]; }
  Value index() const {
    return operands.size() > base_position() + 1 ? operands.back() : Value::None;
  }

  // A Runtime's is that of its Operation.
  Effect effect() const {
    if (op != Op::Runtime) return info(op).effect;
    const bytecode::OperationKind kind = bytecode::info(operation()).kind;
    if (kind == bytecode::OperationKind::Reads) return Effect::Reads;
    return kind == bytecode::OperationKind::Makes ? Effect::Acts : Effect::Writes;
  }

  Op op = Op::Constant;
  Type type = Type::None;  // Of its value.
  Width width = Width::Word;
  Condition condition = Condition::Equal;
  uint8_t scale = 1;
  Flags flags = 0;
  uint32_t result_count = 0;
  uint32_t origin = 0;  // An index into Function::origins.
  BlockId block = BlockId::None;
  int64_t number = 0;
  const void* reference = nullptr;
  Values operands;
};

struct Block {
  Value last() const { return instructions.back(); }
  size_t position_of(BlockId predecessor) const;

  std::vector<Value> instructions;
  BlockIds predecessors;
  BlockIds successors;
  bool is_cold = false;  // It is expected to run rarely.
};

// A table with an entry for each Value, BlockId or Variable.
template <typename Id, typename Entry>
class Table {
 public:
  Table() = default;
  explicit Table(size_t size, const Entry& initial = Entry()) : entries_(size, initial) {}

  decltype(auto) operator[](Id id) { return entries_[static_cast<size_t>(id)]; }
  decltype(auto) operator[](Id id) const { return entries_[static_cast<size_t>(id)]; }
  bool covers(Id id) const { return static_cast<size_t>(id) < entries_.size(); }
  void grow(size_t size, const Entry& initial = Entry()) { entries_.resize(size, initial); }

 private:
  std::vector<Entry> entries_;
};

// What a call was given before it was inlined, for tracebacks. This is no use of the values, so
// passes may drop them. Compacting makes those None.
struct InlinedCall {
  uint32_t first_origin, end_origin;  // Those of the callee's body.
  Values arguments;
};

// What a Function has besides its graph.
struct FunctionFacts {
  const bytecode::Function* owner;
  std::vector<Type> parameters;
  std::vector<Type> results;
  std::vector<bytecode::Origin> origins;  // The first is the declaration.
  std::vector<Type> variables;
  // For each index, a position among the block's successors. The last entry is the default.
  std::vector<std::vector<uint32_t>> jump_tables;

  // If it defers calls, fixed register 0 holds their list, or points to it.
  int32_t fixed_register_count = 0;
  bool shares_defer_list = false;
  bool calls_recover = false;

  std::vector<InlinedCall> inlined_calls;  // Only bytecode has a use for them.
};

class Function : public FunctionFacts {
 public:
  explicit Function(const bytecode::Function* owner);

  // References stay valid as the function grows.
  Instruction& operator[](Value value) { return instructions_[static_cast<size_t>(value)]; }
  const Instruction& operator[](Value value) const {
    return instructions_[static_cast<size_t>(value)];
  }
  Block& operator[](BlockId block) { return blocks_[static_cast<size_t>(block)]; }
  const Block& operator[](BlockId block) const { return blocks_[static_cast<size_t>(block)]; }

  // Every id is below these. Not every id is still in use.
  size_t value_count() const { return instructions_.size(); }
  size_t block_count() const { return blocks_.size(); }
  size_t instruction_count() const;  // Of those that are in blocks, and not for the debugger.

  // The same function, with the ids that are in use numbered afresh. It has been tidied.
  Function compacted() const;

  Value add(Instruction instruction);  // To no block yet.
  BlockId add_block(bool is_cold = false);
  Variable add_variable(Type type);

  // Equal constants are one Value.
  Value constant(Type type, int64_t bits, Flags flags = 0);
  std::optional<int64_t> constant_of(Value value) const {
    const Instruction& instruction = (*this)[value];
    return instruction.op == Op::Constant ? std::optional(instruction.number) : std::nullopt;
  }

  // Makes `value` an Alias. Whoever meets it as an operand calls `resolve`.
  void replace(Value value, Value replacement);
  Value resolve(Value value) const {
    while ((*this)[value].op == Op::Alias) value = (*this)[value].operands[0];
    return value;
  }
  void resolve_operands(Instruction& instruction) const {
    for (Value& operand : instruction.operands) operand = resolve(operand);
  }

  // The Phis, with any that have become Aliases.
  std::span<const Value> phis_of(BlockId block) const;

  // The caller gives the target's Phis their new operands.
  void add_edge(BlockId from, BlockId to);
  void remove_edge(BlockId from, BlockId to);
  // Puts a new block on an edge, and returns it.
  BlockId split_edge(BlockId from, BlockId to);
  // Ends `block` with a Jump to one of its successors, in place of a choice among them.
  void keep_only_successor(BlockId block, BlockId kept);

  bool defers() const { return (*this)[BlockId::Entry].successors.size() > 1; }

  // All that it holds, for packing.
  template <typename Visit>
  void for_each_part(Visit visit) {
    visit(static_cast<FunctionFacts&>(*this));
    visit(instructions_);
    visit(blocks_);
    visit(constants_);
  }

 private:
  std::deque<Instruction> instructions_;
  std::deque<Block> blocks_;
  std::map<std::tuple<int64_t, Type, Flags>, Value> constants_;
};

}  // namespace minigo::ir
