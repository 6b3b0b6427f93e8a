#include "compiler/lower/report_names.h"

#include <algorithm>
#include <string>

#include "compiler/lower/memory.h"

namespace minigo::lower {
namespace {

struct InnerLock {
  int64_t offset;
  std::string path;  // Such as ".mu".
};

// Only the program's own structs are looked into, since the library's locks are not its concern.
void find_locks(Body& body, const types::Type* type, const InnerLock& at,
                std::vector<InnerLock>& found) {
  const auto* named = type->as<types::Named>();
  if (named != nullptr && named->object->package != nullptr &&
      body.unit.program.is_library(named->object->package)) {
    const types::Function* method = named->origin->declared_method("Lock");
    if (method != nullptr && body.unit.marks.of(method).takes_lock) found.push_back(at);
    return;
  }
  const auto* structure = type->under<types::Struct>();
  if (structure == nullptr) return;
  const Type* layout = body.unit.descriptors.of(type);
  for (size_t i = 0; i < structure->fields.size(); ++i) {
    const types::Variable& field = *structure->fields[i];
    find_locks(body, field.type,
               {at.offset + static_cast<int64_t>(layout->fields[i].offset),
                at.path + '.' + std::string(field.name)},
               found);
  }
}

bool is_own_code(Body& body) { return !body.unit.program.is_library(body.info().package); }

void name_locks(Body& body, Value pointer, const types::Type* pointee, ExpressionId name) {
  constexpr size_t kMostInOneValue = 4;
  std::vector<InnerLock> locks;
  find_locks(body, pointee, {0, ""}, locks);
  locks.resize(std::min(locks.size(), kMostInOneValue));
  const uint32_t origin = body.code.origin();
  for (const InnerLock& lock : locks) {
    body.origins.about_part(name, lock.path);
    body.code.runtime(Operation::NameLock,
                      {body.code.compute({.base = pointer, .offset = lock.offset})});
  }
  body.code.set_origin(origin);
}

// What a constructor calls its result is the same for all that it makes, and its caller knows
// better.
bool is_returned_type(Body& body, const Type* type) {
  const types::Tuple* results = body.results.variables;
  return results != nullptr && std::ranges::any_of(results->variables, [&](const auto* result) {
           return body.source.descriptor(result->type) == type;
         });
}

}  // namespace

void name_locks_in(Body& body, Value pointer, ExpressionId name) {
  if (!is_own_code(body)) return;
  name_locks(body, pointer, body.source.substituted(body.info().type_of(name)), name);
}

void name_locks_made_by(Body& body, ExpressionId value, const Operand& result) {
  const auto name = body.given_names.extract(value);
  if (!name || !is_own_code(body) || result.type->kind != Kind::Pointer) return;
  const types::Type* type = body.info().type_of(value);
  if (const auto* tuple = type->as<types::Tuple>()) type = tuple->type_at(0);
  const auto* pointer = body.source.substituted(type)->under<types::Pointer>();
  if (pointer == nullptr || is_returned_type(body, result.type)) return;
  name_locks(body, result.only(), pointer->element, name.mapped());
}

void name_lent_memory(Body& body, const syntax::Call& call, const Callee& callee,
                      const Operands& arguments) {
  const bool may_be_library = callee.routine == nullptr || callee.routine->is_library;
  if (!body.is_watched || !may_be_library || !is_own_code(body)) return;
  ir::Builder& code = body.code;
  const Expressions sources = body.file()[call.arguments];
  const uint32_t origin = code.origin();
  for (size_t i = 0; i < std::min(sources.size(), arguments.size()); ++i) {
    const Operand& argument = arguments[i];
    const bool is_slice = argument.type->kind == Kind::Slice;
    if (!is_slice && argument.type->kind != Kind::Pointer) continue;
    if (body.source.is_nil(sources[i]) || body.source.type_of(sources[i]) != argument.type)
      continue;
    const auto size = static_cast<int64_t>(argument.type->element->size);
    const Value bytes =
        is_slice ? code.binary(Op::Multiply, argument.length(), size) : code.integer(size);
    body.origins.about(sources[i]);
    const std::string_view name = body.function.origins[code.origin()].subject;
    code.runtime(Operation::Lend, {argument.words[0], bytes, code.pointer(name.data()),
                                   code.integer(std::ssize(name))});
  }
  code.set_origin(origin);
}

}  // namespace minigo::lower
