#include "compiler/symbols/checked_program.h"

#include <fmt/core.h>

namespace minigo::compiler {
namespace {

[[noreturn]] void blame_library(const CheckedProgram& program, std::string_view name) {
  throw bytecode::CompileFailure{fmt::format("internal error: the library's {} is wrong:\n{}", name,
                                             program.diagnostics.render())};
}

}  // namespace

types::Object* find_declared(const types::Package* package, std::string_view name) {
  const size_t dot = name.find('.');
  types::Object* object = package != nullptr ? package->scope->find(name.substr(0, dot)) : nullptr;
  if (object == nullptr || dot == std::string_view::npos) return object;
  const auto* receiver = object->resolved_type()->as<types::Named>();
  return receiver != nullptr ? receiver->declared_method(name.substr(dot + 1)) : nullptr;
}

types::Object* CheckedProgram::library_object(std::string_view package,
                                              std::string_view name) const {
  if (types::Object* object = find_declared(library(package), name)) return object;
  throw bytecode::CompileFailure{
      fmt::format("internal error: the library lacks {}.{}", package, name)};
}

void CheckedProgram::check_body(types::Function* function) const {
  if (!checker.check_body(function)) blame_library(*this, function->name);
}

void CheckedProgram::check_initializer(types::Variable* variable) const {
  if (!checker.check_initializer(variable)) blame_library(*this, variable->name);
}

}  // namespace minigo::compiler
