// An object qualifies if nothing is done with its address but to load and store at constant
// offsets, and no two of those accesses overlap in part. Each distinct field then becomes a
// variable. An object that the debugger is told of stays as well, with its stores, for it alone.
#include <algorithm>
#include <map>
#include <set>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

constexpr size_t kMostFields = 32;

class Promotion {
 public:
  explicit Promotion(ir::Function& function) : function_(function), code_(function) {}

  bool run() {
    for_each_instruction(function_, [&](Value value, const Instruction& instruction) {
      if (instruction.op == Op::New && !instruction.has(ir::kForDebugger)) objects_[value];
    });
    if (objects_.empty()) return false;
    for_each_instruction(function_,
                         [&](Value, const Instruction& instruction) { note_uses(instruction); });
    if (objects_.empty()) return false;
    for (auto& [object, fields] : objects_) {
      for (auto& [offset, field] : fields) field.variable = function_.add_variable(field.type);
    }
    rewrite_blocks(code_, [&](Value value, Instruction& instruction) {
      return instruction.has(ir::kForDebugger) || keep(value, instruction);
    });
    build_ssa(function_);
    return true;
  }

 private:
  struct Field {
    int bytes;
    ir::Type type;
    ir::Variable variable{};
  };
  using Fields = std::map<int64_t, Field>;  // By offset.

  void note_uses(const Instruction& user) {
    for (size_t i = 0; i < user.operands.size(); ++i) {
      if (function_[user.operands[i]].op != Op::New) continue;
      if (user.has(ir::kForDebugger)) {
        shown_.insert(user.operands[i]);
        continue;
      }
      const auto object = objects_.find(user.operands[i]);
      if (object != objects_.end() && !allows(user, i, object->second)) objects_.erase(object);
    }
  }

  bool allows(const Instruction& user, size_t position, Fields& fields) const {
    const Instruction& object = function_[user.operands[position]];
    const int64_t size = object.number * static_cast<int64_t>(object.go_type()->size);
    if (user.op == Op::Zero)
      return position == 0 && function_.constant_of(user.operands[1]) == size;
    const bool is_access = user.op == Op::Load || ir::is_store(user.op);
    if (!is_access || position != user.base_position() || user.index() != Value::None) return false;

    const int bytes = bytecode::bytes_in(user.width);
    const ir::Type type = user.op == Op::Load ? user.type : function_[user.operands[0]].type;
    if (user.number < 0 || user.number + bytes > size) return false;
    const auto [at, is_new] = fields.try_emplace(user.number, Field{bytes, type});
    // Through package unsafe a word can have several types. It must keep a pointer alive.
    if (type == ir::Type::Pointer) at->second.type = type;
    if (!is_new) return at->second.bytes == bytes;
    const bool follows_last =
        at == fields.begin() || std::prev(at)->first + std::prev(at)->second.bytes <= at->first;
    const bool precedes_next =
        std::next(at) == fields.end() || at->first + bytes <= std::next(at)->first;
    return follows_last && precedes_next && fields.size() <= kMostFields;
  }

  Value as_type(Value value, ir::Type type) {
    const ir::Type from = function_[value].type;
    const bool needs_two_steps =
        from != type && from != ir::Type::Integer && type != ir::Type::Integer;
    return code_.reinterpret(needs_two_steps ? code_.reinterpret(value, ir::Type::Integer) : value,
                             type);
  }

  bool keep_for_debugger(Value object, Instruction& instruction) const {
    if (!shown_.contains(object)) return false;
    instruction.flags |= ir::kForDebugger;
    return true;
  }

  bool keep(Value value, Instruction& instruction) {
    const Op op = instruction.op;
    const bool zeroes = op == Op::New || op == Op::Zero;
    if (!zeroes && op != Op::Load && !ir::is_store(op)) return true;
    const auto object = objects_.find(op == Op::New ? value : instruction.base());
    if (object == objects_.end()) return true;
    if (zeroes) {
      for (const auto& [offset, field] : object->second)
        code_.set(field.variable, code_.zero(field.type));
      return keep_for_debugger(object->first, instruction);
    }
    const Field& field = object->second.at(instruction.number);
    if (op != Op::Load) {
      code_.set(field.variable, as_type(instruction.operands[0], field.type));
      return keep_for_debugger(object->first, instruction);
    }
    const Value loaded = as_type(code_.get(field.variable), instruction.type);
    const bool is_integer = instruction.type == ir::Type::Integer;
    return keep_unless_replaced(function_, value,
                                is_integer ? code_.extend(loaded, instruction.width) : loaded);
  }

  ir::Function& function_;
  ir::Builder code_;
  std::map<Value, Fields> objects_;
  std::set<Value> shown_;  // To the debugger.
};

}  // namespace

bool promote_allocations(ir::Function& function) { return Promotion(function).run(); }

}  // namespace minigo::passes
