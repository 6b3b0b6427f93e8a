// With Options::race, each access to memory that goroutines could share is announced first.
// Registers are never shared, so a variable that is not boxed costs nothing.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {

// These keep order by means that the detector does not see.
constexpr std::string_view kUnwatchedPackages[] = {"runtime", "sync", "sync/atomic",
                                                   "internal/sync"};

// A library variable's first value is there for whoever uses it, as if it had been set before main.
bool Generator::watches() const {
  if (!options_.instrument || initializing_ != nullptr) return false;
  return body_->info == nullptr ||
         std::ranges::count(kUnwatchedPackages, info().package->path) == 0;
}

bool Generator::watches(const Place& place) const {
  return watches() && place.root != Place::Root::Frame && !place.is_private &&
         place.type->size != 0;
}

// What a report calls the memory.
const runtime::String* Generator::race_name(ExpressionId source) {
  at(source);
  return source_text(source);
}

void Generator::watch(const Place& settled, bool writing) {
  if (!watches(settled)) return;
  const Register mark = code_.top();
  const bool is_global = settled.root == Place::Root::Global;
  const Register pointer = is_global ? address_of(settled, {}) : settled.base;
  const runtime::String* name = race_name(settled.source);
  code_.emit(Opcode::Watch, pointer, is_global ? 0 : static_cast<int32_t>(settled.offset),
             static_cast<int32_t>(settled.type->size), writing ? 1 : 0);
  code_.extra(name);
  code_.release(mark);
}

// A map counts as one variable: its first word.
void Generator::watch_map(Register map, bool writing, ExpressionId source) {
  if (!watches()) return;
  const auto* index = file().get_if<syntax::Index>(source);
  const runtime::String* name = race_name(index != nullptr ? index->operand : source);
  code_.emit(Opcode::Watch, map, 0, kWord, writing ? 1 : 0);
  code_.extra(name);
}

// The elements of `slice` from index `from` up to `to`, which are registers.
void Generator::watch_range(Register slice, Register from, Register to, const Type* element,
                            bool writing, ExpressionId source) {
  const runtime::String* name = race_name(source);
  code_.emit(Opcode::WatchElements, slice, from, static_cast<int32_t>(element->size),
             writing ? 1 : 0);
  code_.extra(name, to);
}

void Generator::watch_elements(Register slice, const Type* element, bool writing,
                               ExpressionId source) {
  if (watches()) watch_range(slice, integer(0), slice + kLength, element, writing, source);
}

// An append that has no room copies the elements that were there.
void Generator::watch_growth(Register result, Register before, const Type* element,
                             ExpressionId source) {
  if (!watches()) return;
  const Label in_place = code_.new_label();
  code_.jump(Opcode::JumpIfEqual, result, before, in_place);
  watch_elements(before, element, false, source);
  code_.bind(in_place);
}

void Generator::watch_appended(Register result, Register before, const Type* element,
                               ExpressionId source) {
  if (watches()) watch_range(result, before + kLength, result + kLength, element, true, source);
}

void Generator::watch_copy(Register to, Register from, const Type* from_type, ExpressionId source) {
  if (!watches()) return;
  const Register count = code_.allocate(kWord), start = integer(0);
  code_.emit(Opcode::Minimum, count, to + kLength, from + kLength);
  const bool is_string = from_type->kind == Kind::String;
  const Type* element = is_string ? basic(Kind::Uint8) : from_type->element;
  if (!is_string) watch_range(from, start, count, element, false, source);
  watch_range(to, start, count, element, true, source);
}

}  // namespace minigo::codegen
