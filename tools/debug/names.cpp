#include "tools/debug/names.h"

#include <algorithm>

#include "compiler/symbols/routine.h"
#include "tools/debug/error.h"

namespace minigo::tools::debug {

Value Names::LocalName::value() const {
  if (std::ranges::count(call->collected, number) != 0) {
    fail("{} was collected after its last use: go back to see it", variable().name);
  }
  Value found = Value::at(variable().type, call->memory_of(number));
  if (!variable().is_shared) found.local = {call->number, number, found.memory};
  return found;
}

Names::Names(compiler::Compiler& program, const types::Package* home, const ActivationStack* stack,
             size_t place)
    : program_(program), home_(home), package_(home), stack_(stack), place_(place) {
  if (stack == nullptr) return;
  package_ = compiler::Routine::of(*stack->calls()[place].function->function).package;
}

std::vector<Names::LocalName> Names::locals() const {
  std::vector<LocalName> found;
  if (stack_ == nullptr) return found;
  for (size_t place = place_;;) {
    const Activation& call = stack_->calls()[place];
    for (int32_t number = call.scope; number != bytecode::kNoVariable;) {
      number = found.emplace_back(LocalName{&call, number}).variable().previous;
    }
    if (std::exchange(place, call.parent) == call.parent) return found;
  }
}

bool Names::is_variable(std::string_view name) const {
  const types::Object* global = package_->scope->find(name);
  const auto has_name = [&](const LocalName& local) { return local.variable().name == name; };
  return (global != nullptr && global->is<types::Variable>()) ||
         std::ranges::any_of(locals(), has_name);
}

std::optional<Value> Names::find(std::string_view name) const {
  for (const LocalName& local : locals()) {
    if (local.variable().name == name) return local.value();
  }
  if (std::optional<Value> value = find_in(package_, name)) return value;
  if (name == "nil") return Value{};
  if (name != "true" && name != "false") return std::nullopt;
  return Value::of_constant(types::ConstantValue::of_bool(name == "true"));
}

std::optional<Value> Names::find_in(const types::Package* package, std::string_view name) const {
  types::Object* object = package->scope->find(name);
  if (object == nullptr) return std::nullopt;
  if (const auto* constant = object->as<types::Constant>()) {
    constant->resolved_type();
    return Value::of_constant(constant->value);
  }
  auto* variable = object->as<types::Variable>();
  if (variable == nullptr) fail("{} is not a variable or a constant", name);
  const auto [type, address] = program_.find_global(variable);
  if (type == nullptr) fail("nothing has used {} yet", name);
  return Value::at(type, address);
}

const types::Package* Names::find_package(std::string_view name) const {
  std::vector<const types::Package*> found = {package_, home_};
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i]->name == name) return found[i];
    for (const types::Package* imported : found[i]->imports) {
      if (std::ranges::find(found, imported) == found.end()) found.push_back(imported);
    }
  }
  return nullptr;
}

}  // namespace minigo::tools::debug
