// Two instructions that do the same to the same operands give the same value, so one that dominates
// the other can stand for it. For loads, memory must also not have changed in between.
#include <algorithm>
#include <unordered_set>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

// A word of memory whose content is a known value.
struct KnownWord {
  friend bool operator==(const KnownWord&, const KnownWord&) = default;

  Value base, index;
  int64_t offset;
  uint8_t scale;
  ir::Width width;
  Value content;
  bool is_extended;  // As a load would leave it.
};
using KnownWords = std::vector<KnownWord>;

constexpr size_t kMostKnownWords = 24;

class ValueNumbering {
 public:
  explicit ValueNumbering(ir::Function& function)
      : function_(function),
        flow_(function),
        code_(function),
        seen_(function.value_count(), Hash{function}, Same{function}),
        known_at_end_(function.block_count()) {}

  void run() {
    for (const BlockId block : flow_.order()) {
      KnownWords known = known_at_start(block);
      rewrite_block(code_, block, [&](Value value, Instruction& instruction) {
        if (instruction.op == Op::Load)
          return keep_unless_replaced(function_, value, load(value, known));
        if (instruction.effect() == ir::Effect::Writes || instruction.op == Op::IsInitialized) {
          return write(instruction, known);
        }
        return keep_unless_replaced(function_, value, earlier_twin(value, instruction));
      });
      known_at_end_[block] = std::move(known);
    }
  }

 private:
  struct Hash {
    size_t operator()(Value value) const {
      const Instruction& instruction = function[value];
      size_t hash =
          static_cast<size_t>(instruction.op) + 31 * static_cast<size_t>(instruction.number);
      for (const Value operand : instruction.operands)
        hash = hash * 1'000'003 + static_cast<size_t>(operand);
      return hash;
    }
    const ir::Function& function;
  };

  struct Same {
    bool operator()(Value first, Value second) const {
      const auto key = [](const Instruction& of) {
        return std::tie(of.op, of.type, of.condition, of.scale, of.number, of.operands);
      };
      return key(function[first]) == key(function[second]);
    }
    const ir::Function& function;
  };

  // A check that has passed would pass again.
  Value earlier_twin(Value value, Instruction& instruction) {
    if (instruction.effect() > ir::Effect::Guarded && instruction.op != Op::Check)
      return Value::None;
    ir::Values& operands = instruction.operands;
    if (ir::commutes(instruction.op) && operands[0] > operands[1] &&
        !function_.constant_of(operands[1])) {
      std::swap(operands[0], operands[1]);
    }
    const auto [found, is_new] = seen_.insert(value);
    if (is_new) return Value::None;
    if (flow_.dominates(function_[*found].block, code_.block())) return *found;
    seen_.erase(found);
    seen_.insert(value);
    return Value::None;
  }

  // A loop starts knowing nothing, so that one that waits on a racy flag still sees it change.
  KnownWords known_at_start(BlockId block) const {
    const ir::BlockIds& predecessors = function_[block].predecessors;
    if (predecessors.empty() || flow_.starts_cycle(block)) return {};
    KnownWords known = known_at_end_[predecessors[0]];
    for (const BlockId other : std::span(predecessors).subspan(1)) {
      std::erase_if(known, [&](const KnownWord& word) {
        return std::ranges::count(known_at_end_[other], word) == 0;
      });
    }
    return known;
  }

  static KnownWord word_at(const Instruction& access, Value content) {
    const bool is_indexed = access.index() != Value::None;
    return {access.base(),        access.index(),
            access.number,        static_cast<uint8_t>(is_indexed ? access.scale : 1),
            access.width,         content,
            access.op == Op::Load};
  }

  static bool has_same_root(const KnownWord& a, const KnownWord& b) {
    return a.base == b.base && a.index == b.index && a.scale == b.scale;
  }

  static void remember(const KnownWord& word, KnownWords& known) {
    if (known.size() == kMostKnownWords) known.erase(known.begin());
    known.push_back(word);
  }

  Value load(Value value, KnownWords& known) {
    const Instruction& instruction = function_[value];
    const KnownWord wanted = word_at(instruction, value);
    for (const KnownWord& word : known) {
      if (!has_same_root(word, wanted) || word.offset != wanted.offset ||
          word.width != wanted.width || function_[word.content].type != instruction.type) {
        continue;
      }
      const bool needs_extension = !word.is_extended && instruction.type == ir::Type::Integer;
      return needs_extension ? code_.extend(word.content, word.width) : word.content;
    }
    remember(wanted, known);
    return Value::None;
  }

  // Types say nothing here, since package unsafe lets any two pointers meet.
  bool may_overlap(const KnownWord& a, const KnownWord& b) const {
    const auto apart = [&](int64_t distance) {
      return distance >= bytecode::bytes_in(a.width) || -distance >= bytecode::bytes_in(b.width);
    };
    if (has_same_root(a, b)) return !apart(b.offset - a.offset);
    if (a.base == b.base) return true;
    const Instruction& first = function_[a.base];
    const Instruction& second = function_[b.base];
    if (first.op == Op::Constant && second.op == Op::Constant) {
      const bool is_indexed = a.index != Value::None || b.index != Value::None;
      return is_indexed || !apart(second.number + b.offset - first.number - a.offset);
    }
    // A new object is apart from all that was there before it.
    const auto is_root = [](const Instruction& base) {
      return base.op == Op::New || base.op == Op::Parameter || base.op == Op::Constant;
    };
    const bool has_fresh = (first.op == Op::New && !first.has(ir::kLocal)) ||
                           (second.op == Op::New && !second.has(ir::kLocal));
    const bool are_both_new = first.op == Op::New && second.op == Op::New;
    return !are_both_new && !(has_fresh && is_root(first) && is_root(second));
  }

  // Returns whether to keep it: a store of what is there already does nothing.
  bool write(const Instruction& instruction, KnownWords& known) const {
    if (!ir::is_store(instruction.op)) {
      known.clear();
      return true;
    }
    const KnownWord stored = word_at(instruction, instruction.operands[0]);
    const bool changes_nothing = std::ranges::any_of(known, [&](const KnownWord& word) {
      return has_same_root(word, stored) && word.offset == stored.offset &&
             word.width == stored.width && word.content == stored.content;
    });
    if (changes_nothing) return false;
    std::erase_if(known, [&](const KnownWord& word) { return may_overlap(word, stored); });
    remember(stored, known);
    return true;
  }

  ir::Function& function_;
  const ir::ControlFlow flow_;
  ir::Builder code_;
  std::unordered_set<Value, Hash, Same> seen_;
  ir::Table<BlockId, KnownWords> known_at_end_;
};

}  // namespace

void number_values(ir::Function& function) {
  ValueNumbering(function).run();
  tidy(function);
}

}  // namespace minigo::passes
