#include "compiler/passes/escape.h"

#include <algorithm>

#include "compiler/passes/lifetimes.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {

using compiler::ArgumentUse;

// An answer starts as "nothing escapes" and only grows, so recursion settles on the best one.
void ArgumentUses::ask(const Question& question, Routine* asker) {
  Routine& callee = *question.callee;
  if (asker != nullptr && std::ranges::count(askers_[&callee], asker) == 0)
    askers_[&callee].push_back(asker);
  if (callee.argument_uses.size() <= question.argument)
    callee.argument_uses.resize(question.argument + 1);
  if (!std::exchange(callee.argument_uses[question.argument].is_wanted, true))
    pending_.push_back(&callee);
}

void ArgumentUses::answer_all() {
  while (!pending_.empty()) {
    Routine* routine = pending_.back();
    std::erase(pending_, routine);
    analyze(*routine);
  }
  askers_.clear();
}

void ArgumentUses::analyze(Routine& routine) {
  const std::vector<ArgumentUse> before = routine.argument_uses;
  std::vector<Question> questions;
  if (const ir::Function* body = body_of_(routine)) {
    const Lifetimes lifetimes(*body, true);
    lifetimes.describe_arguments(routine.argument_uses);
    questions = lifetimes.questions(routine.argument_uses, false);
  } else {
    for (ArgumentUse& use : routine.argument_uses) use.escapes_after = 0;
  }
  // First, since a function that calls itself is one of its own askers.
  for (const Question& question : questions) ask(question, &routine);
  // Callees go on top, so that they have settled before their callers are looked at again.
  if (routine.argument_uses != before) {
    const std::vector<Routine*>& askers = askers_[&routine];
    pending_.insert(pending_.begin(), askers.begin(), askers.end());
  }
}

void ArgumentUses::analyze_arguments(Routine& routine, const ir::Function& function) {
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    if (function.parameters[index] == ir::Type::Pointer) ask({&routine, index + 1}, nullptr);
  }
  answer_all();
}

void ArgumentUses::place_allocations(ir::Function& function) {
  bool allocates = false;
  for_each_instruction(function, [&](Value, const Instruction& instruction) {
    allocates = allocates || instruction.op == Op::New || instruction.op == Op::Closure;
  });
  if (!allocates) return;

  std::optional<Lifetimes> lifetimes;
  for (bool has_news = true; has_news;) {
    lifetimes.emplace(function, body_of_ != nullptr);
    for (const Question& question : lifetimes->questions({}, true)) ask(question, nullptr);
    has_news = !pending_.empty();
    answer_all();
  }

  bool drops_buffer = false;
  for_each_instruction(function, [&](Value value, Instruction& instruction) {
    if (instruction.op != Op::New && instruction.op != Op::Closure) return;
    if (!lifetimes->escapes(value)) {
      instruction.flags |= ir::kLocal;
    } else if (instruction.has(ir::kOptional)) {
      function.replace(value, function.constant(ir::Type::Pointer, 0));
      drops_buffer = true;
    }
  });
  if (drops_buffer) tidy(function);
}

}  // namespace minigo::passes
