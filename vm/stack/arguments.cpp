#include "vm/stack/arguments.h"

#include <algorithm>
#include <bit>

#include "vm/stack/slots.h"

namespace minigo::vm {
namespace {

using bytecode::InlinedArguments;
using bytecode::word_register;

// The code for a loop is given registers of the bytecode's frame, of which some are parameters.
std::vector<ArgumentWord> in_machine_frame(const Code& code, const Call& call) {
  std::vector<ArgumentWord> words(call.function->parameter_words());
  const Code::StackMap* map = code.stack_map_at(call.next);
  for (uint32_t live = map != nullptr ? map->live_arguments : 0; live != 0; live &= live - 1) {
    const int index = std::countr_zero(live);
    const int32_t came_from =
        code.inherited_registers.empty() ? word_register(index) : code.inherited_registers[index];
    const auto word = static_cast<size_t>((came_from - word_register(0)) / bytecode::kSlotBytes);
    if (word < words.size())
      words[word] = {read_slots<uint64_t>(call.frame + word_register(index)), true, true};
  }
  return words;
}

// An instruction's result may take the register of its operand. A frame that has failed there has
// not written it, but one that is about to repeat the next instruction has, and they look alike.
bool is_in_register(const InlinedArguments::Word& word, const Code& code, CodeAddress next) {
  const Instruction& last = static_cast<const Instruction*>(next)[-1];
  const bool may_be_overwritten =
      bytecode::info(last.opcode).roles[0] == bytecode::Role::Writes && last.a == word.reg;
  const uint32_t offset = code.offset_of(&last);
  return !may_be_overwritten &&
         std::ranges::any_of(word.stretches, [offset](InlinedArguments::Stretch stretch) {
           return stretch.start <= offset && offset < stretch.end;
         });
}

}  // namespace

std::optional<std::vector<ArgumentWord>> ArgumentFinder::words_of(const Call& call) {
  if (call.frame == nullptr) return std::nullopt;
  const Code& code = *space_.code_at(call.next);
  if (call.is_inlined) return of_inlined_call(code, call);
  if (code.is_machine_code) return in_machine_frame(code, call);
  std::vector<ArgumentWord> words;
  for (int32_t index = 0; index < call.function->parameter_words(); ++index)
    words.push_back(in_bytecode_register(code, call, word_register(index)));
  return words;
}

ArgumentWord ArgumentFinder::in_bytecode_register(const Code& code, const Call& call, int32_t reg) {
  ArgumentWord word{read_slots<uint64_t>(call.frame + reg), true};
  if (!wants_roots_) return word;
  liveness_.try_emplace(&code, code)
      .first->second.for_each_live(static_cast<const Instruction*>(call.next),
                                   [&](int32_t live) { word.is_root |= live == reg; });
  return word;
}

std::optional<std::vector<ArgumentWord>> ArgumentFinder::of_inlined_call(const Code& code,
                                                                         const Call& call) {
  const auto origin = static_cast<uint32_t>(call.origin - code.origins.data());
  const auto found = std::ranges::find_if(code.inlined_arguments, [origin](const auto& each) {
    return each.first_origin <= origin && origin < each.end_origin;
  });
  if (found == code.inlined_arguments.end()) return std::nullopt;
  std::vector<ArgumentWord> words;
  for (const InlinedArguments::Word& word : found->words) {
    if (word.constant) {
      words.push_back({static_cast<uint64_t>(*word.constant), true});
    } else if (is_in_register(word, code, call.next)) {
      words.push_back(in_bytecode_register(code, call, word.reg));
    } else {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace minigo::vm
