// A Closure is one operation for as long as the passes may want to look inside it.
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {

void expand_closures(ir::Function& function, const runtime::Type* pointer_type) {
  constexpr int64_t kWord = runtime::kWordSize;
  ir::Builder code(function);
  const auto width_of = [](ir::Type type) {
    return type == ir::Type::Float32 ? ir::Width::Uint32 : ir::Width::Word;
  };
  rewrite_blocks(code, [&](Value value, const Instruction& instruction) {
    if (instruction.op == Op::Captured) {
      const ir::Address word{.base = instruction.operands[0], .offset = instruction.number * kWord};
      return keep_unless_replaced(function, value,
                                  code.load(instruction.type, width_of(instruction.type), word));
    }
    if (instruction.op != Op::Closure) return true;
    const Value closure =
        code.allocate(pointer_type, std::ssize(instruction.operands) + 1, instruction.flags);
    ir::Address word{closure};
    code.store(code.function_value(*instruction.callee()), ir::Width::Word, word, ir::kInitializes);
    for (const Value captured : instruction.operands) {
      word = word + kWord;
      code.store(captured, width_of(function[captured].type), word, ir::kInitializes);
    }
    return keep_unless_replaced(function, value, closure);
  });
  tidy(function);
}

}  // namespace minigo::passes
