// Package encoding/binary, and much code like it, reads and writes a number a byte at a time. The
// processor can do that in one access, and one more instruction if the bytes are in reverse order.
#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

// One byte of a number: the Load or the Store that moves it, and its place among the number's bits.
struct Byte {
  Value access;
  int64_t shift;
};
using Bytes = std::vector<Byte>;

// How bytes that make up a whole number lie in memory.
struct WideAccess {
  ir::Address address;
  ir::Width width;
  bool is_reversed;
};

class Combining {
 public:
  explicit Combining(ir::Function& function)
      : function_(function),
        code_(function),
        writes_before_(function.value_count()),
        is_term_(function.value_count()) {
    for_each_instruction(function, [&](Value, const Instruction& instruction) {
      if (instruction.op != Op::Or) return;
      for (const Value operand : instruction.operands) is_term_[operand] = true;
    });
  }

  void run() {
    for (const BlockId block : reverse_postorder(function_)) {
      stored_.clear();
      ++writes_;
      rewrite_block(code_, block, [this](Value value, const Instruction& instruction) {
        writes_before_[value] = writes_;
        if (instruction.effect() >= ir::Effect::Writes || instruction.op == Op::IsInitialized)
          ++writes_;
        if (instruction.op == Op::Store && instruction.width <= ir::Width::Uint8)
          return keep_store(value);
        if (instruction.effect() > ir::Effect::Guarded) stored_.clear();
        const bool is_whole = instruction.op == Op::Or && !is_term_[value];
        return keep_unless_replaced(function_, value, is_whole ? wide_load(value) : Value::None);
      });
    }
  }

 private:
  static constexpr size_t kMostBytes = 8;

  // `value` as something that is shifted by a constant, which may be zero.
  Byte unshifted(Value value, Op shift) const {
    const Instruction& form = function_[value];
    const auto count = form.op == shift ? function_.constant_of(form.operands[1]) : std::nullopt;
    return count ? Byte{form.operands[0], *count} : Byte{value, 0};
  }

  std::optional<WideAccess> as_wide(Bytes bytes) const {
    if (bytes.size() < 2 || !std::has_single_bit(bytes.size())) return std::nullopt;
    std::ranges::sort(bytes, {}, [&](const Byte& each) { return function_[each.access].number; });
    const Instruction& first = function_[bytes[0].access];
    const bool is_reversed = bytes[0].shift != 0;
    const int64_t count = std::ssize(bytes);
    for (int64_t i = 0; i < count; ++i) {
      const Instruction& access = function_[bytes[i].access];
      if (access.base() != first.base() || access.index() != first.index() ||
          access.scale != first.scale || access.number != first.number + i ||
          bytes[i].shift != 8 * (is_reversed ? count - 1 - i : i)) {
        return std::nullopt;
      }
    }
    const ir::Width width = count == 2   ? ir::Width::Uint16
                            : count == 4 ? ir::Width::Uint32
                                         : ir::Width::Word;
    return WideAccess{{first.base(), first.index(), first.scale, first.number}, width, is_reversed};
  }

  Value in_order(Value number, const WideAccess& wide) {
    if (!wide.is_reversed) return number;
    const Value reversed = code_.unary(Op::ReverseBytes, number);
    const int spare_bits = 64 - 8 * bytecode::bytes_in(wide.width);
    return spare_bits == 0 ? reversed : code_.binary(Op::ShiftRightUnsigned, reversed, spare_bits);
  }

  // False unless `value` is made only of bytes that memory still holds.
  bool gather(Value value, Bytes& bytes, size_t depth) const {
    const Instruction& form = function_[value];
    if (form.op == Op::Or) {
      return depth < kMostBytes && gather(form.operands[0], bytes, depth + 1) &&
             gather(form.operands[1], bytes, depth + 1);
    }
    const Value source = bytes.emplace_back(unshifted(value, Op::ShiftLeft)).access;
    return bytes.size() <= kMostBytes && function_[source].op == Op::Load &&
           function_[source].width == ir::Width::Uint8 && writes_before_.covers(source) &&
           writes_before_[source] == writes_;
  }

  Value wide_load(Value whole) {
    Bytes bytes;
    const std::optional<WideAccess> wide = gather(whole, bytes, 0) ? as_wide(bytes) : std::nullopt;
    return wide ? in_order(code_.load(ir::Type::Integer, wide->width, wide->address), *wide)
                : Value::None;
  }

  // A wider store takes the place of those before it, and may in turn give way to a wider one.
  bool keep_store(Value store) {
    Byte part = unshifted(function_[store].operands[0], Op::ShiftRightUnsigned);
    if (part.shift == 0) part = unshifted(part.access, Op::ShiftRight);
    if (stored_.empty() || stored_.size() == kMostBytes || part.access != number_) {
      stored_.clear();
      replaceable_.clear();
    }
    number_ = part.access;
    stored_.push_back({store, part.shift});
    const std::optional<WideAccess> wide = as_wide(stored_);
    if (!wide) {
      replaceable_.push_back(store);
      return true;
    }
    std::vector<Value>& done = function_[code_.block()].instructions;
    for (const Value narrow : replaceable_)
      done.erase(std::find(done.rbegin(), done.rend(), narrow).base() - 1);
    code_.store(in_order(number_, *wide), wide->width, wide->address);
    replaceable_ = {done.back()};
    return false;
  }

  ir::Function& function_;
  ir::Builder code_;
  uint32_t writes_ = 0;  // Goes up whenever memory may have changed.
  ir::Table<Value, uint32_t> writes_before_;
  ir::Table<Value, bool> is_term_;

  // The bytes of `number_` that have just been stored, and the stores in the block that do it.
  Value number_{};
  Bytes stored_;
  std::vector<Value> replaceable_;
};

}  // namespace

void combine_accesses(ir::Function& function) {
  Combining(function).run();
  tidy(function);
}

}  // namespace minigo::passes
