// Announces to the race detector each access that lowering has flagged, just before it happens.
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

using ir::Operation;

class RaceChecks {
 public:
  explicit RaceChecks(ir::Function& function) : function_(function), code_(function) {}

  void run() {
    rewrite_blocks(code_, [this](Value, const Instruction& instruction) {
      if (instruction.has(ir::kForDebugger)) return true;
      const bool is_access = instruction.op == Op::Load || ir::is_store(instruction.op);
      if (!is_access || !is_flagged(instruction)) last_access_ = nullptr;
      if (is_flagged(instruction)) announce(instruction);
      return true;
    });
  }

 private:
  static bool is_flagged(const Instruction& instruction) {
    return instruction.has(ir::kWatchRead) || instruction.has(ir::kWatchWrite);
  }

  void announce(const Instruction& instruction) {
    const ir::Values& operands = instruction.operands;
    switch (instruction.op) {
      case Op::Copy:
        if (instruction.has(ir::kWatchRead)) watch(operands[1], operands[2], false);
        if (instruction.has(ir::kWatchWrite)) watch(operands[0], operands[2], true);
        return;
      case Op::Zero:
        return watch(operands[0], operands[1], true);
      case Op::Atomic:
        code_.runtime(Operation::WatchAtomic,
                      {operands[0], code_.integer(bytecode::bytes_in(instruction.width)),
                       code_.integer(instruction.number)});
        return;
      case Op::Runtime:
        return announce_operation(instruction);
      default:
        return announce_access(instruction);
    }
  }

  void announce_operation(const Instruction& call) {
    const ir::Values& operands = call.operands;
    const auto read = [&](size_t data, uint64_t element_bytes) {
      watch(operands[data],
            code_.binary(Op::Multiply, operands[data + 1], static_cast<int64_t>(element_bytes)),
            false);
    };
    switch (call.operation()) {
      case Operation::GrowSlice:
        return read(1, std::bit_cast<const runtime::Type*>(function_[operands[0]].number)->size);
      case Operation::BytesToString:
        return read(0, 1);
      case Operation::RunesToString:
        return read(0, sizeof(int32_t));
      default:  // A map counts as its first word.
        watch(operands[call.is(Operation::MapNext) ? 1 : 0], code_.integer(runtime::kWordSize),
              call.has(ir::kWatchWrite));
    }
  }

  // The parts of one value are loaded or stored in a row, and make one announcement.
  void announce_access(const Instruction& access) {
    const int64_t end = access.number + bytecode::bytes_in(access.width);
    const bool continues = last_access_ != nullptr && last_access_->origin == access.origin &&
                           ir::is_store(last_access_->op) == ir::is_store(access.op) &&
                           last_access_->base() == access.base() &&
                           last_access_->index() == access.index() &&
                           last_access_->number < access.number &&
                           access.number - last_end_ < int64_t{runtime::kWordSize};
    last_end_ = end;
    if (continues) {
      function_[last_watch_].operands[1] = code_.integer(end - last_access_->number);
      return;
    }
    watch(code_.compute({access.base(), access.index(), access.scale, access.number}),
          code_.integer(end - access.number), access.op != Op::Load);
    last_watch_ = function_[code_.block()].last();
    last_access_ = &access;
  }

  void watch(Value address, Value bytes, bool is_write) {
    const std::string_view name = function_.origins[code_.origin()].subject;
    code_.runtime(Operation::Watch, {address, bytes, code_.integer(is_write ? 1 : 0),
                                     code_.pointer(name.data()), code_.integer(std::ssize(name))});
  }

  ir::Function& function_;
  ir::Builder code_;
  const Instruction* last_access_ = nullptr;  // The first of the present row.
  int64_t last_end_ = 0;
  Value last_watch_{};
};

}  // namespace

void add_race_checks(ir::Function& function) { RaceChecks(function).run(); }

void add_access_notes(ir::Function& function) {
  ir::Builder code(function);
  rewrite_blocks(code, [&](Value value, const Instruction& check) {
    if (!check.is(Operation::Watch) && !check.is(Operation::WatchAtomic)) return true;
    const int64_t kind = function[check.operands[2]].number;
    const bool writes = check.is(Operation::Watch)
                            ? kind != 0
                            : kind != static_cast<int64_t>(ir::AtomicOperation::Load);
    code.append(value);
    code.note(writes ? bytecode::kWriteNote : bytecode::kReadNote,
              {check.operands[0], check.operands[1]});
    return false;
  });
}

}  // namespace minigo::passes
