#include "compiler/lower/variables.h"

#include "compiler/lower/memory.h"

namespace minigo::lower {

Value Cell::get(ir::Builder& code) const {
  return code.add(
      {.op = is_fixed ? Op::GetFixed : Op::GetVariable, .type = type, .number = number});
}

void Cell::set(ir::Builder& code, Value value) const {
  code.add(
      {.op = is_fixed ? Op::SetFixed : Op::SetVariable, .number = number, .operands = {value}});
}

Cell new_cell(ir::Builder& code, ir::Type type, bool is_fixed) {
  ir::Function& function = code.function();
  return {type, is_fixed,
          is_fixed ? function.fixed_register_count++
                   : static_cast<int64_t>(function.add_variable(type))};
}

bool Variables::is_shared(const types::Variable* variable) const {
  const bool changes =
      (variable->reassigned && !steady_.contains(variable)) || reassigned_.contains(variable);
  return variable->address_taken ||
         (changes && (variable->captured || captured_.contains(variable)));
}

void Variables::declare(const types::Variable* variable, const Operand* value, bool is_fixed) {
  const Type* type = source_.descriptor(variable->type);
  const bool shared = is_shared(variable);
  if (shared || !is_split(type) || has_array(type)) {
    // Nothing else refers to a value in memory, so unless its address could get out, it will do.
    const bool is_adopted = value != nullptr && !is_split(type) && !shared && !variable->captured &&
                            !captured_.contains(variable);
    const Value address = value == nullptr ? code_.allocate(type)
                          : is_adopted     ? value->only()
                                           : new_holding(code_, *value);
    bind_address(variable, type, address, shared, is_fixed);
    return debug_.declare(variable, at(variable));
  }
  Binding binding{type, false, false};
  for (const Part& part : parts_of(type)) {
    const Value word =
        value != nullptr ? value->words[binding.cells.size()] : code_.zero(part.type);
    binding.cells.emplace_back(new_cell(code_, part.type, is_fixed)).set(code_, word);
  }
  debug_.declare(variable, binding);
  bind(variable, std::move(binding));
}

void Variables::bind_address(const void* key, const Type* type, Value address, bool is_shared,
                             bool is_fixed) {
  const Cell cell = new_cell(code_, ir::Type::Pointer, is_fixed);
  cell.set(code_, address);
  bind(key, {type, true, is_shared, {cell}});
}

const Binding* Variables::find(const void* key) const {
  const auto found = bindings_.find(key);
  return found != bindings_.end() ? &found->second : nullptr;
}

}  // namespace minigo::lower
