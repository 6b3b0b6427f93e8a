#include "compiler/lower/start_up.h"

#include <algorithm>

#include "compiler/lower/assignments.h"
#include "compiler/lower/calls.h"
#include "compiler/lower/composites.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/heap_profile.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/ordering.h"
#include "frontend/types/static_values.h"

namespace minigo::lower {
namespace {

void initialize_package(Body& body, const types::Package* package) {
  compiler::Routines& routines = body.unit.routines;
  const types::PackageInfo& info = body.unit.program.checker.info(package);
  if (!info.initialization_order.empty()) {
    Routine& initializer = routines.new_routine(package->symbol_prefix() + ".init",
                                                compiler::PackageInitializer{&info});
    initializer.package = package;
    call_without_arguments(body, initializer);
  }
  for (types::Function* function : info.init_functions) {
    call_without_arguments(body, routines.function(function));
  }
}

// Using a variable is enough to give it its value, after those that it depends on.
void initialize_library_package(Body& body, const compiler::PackageOutline& outline,
                                bool is_tested) {
  if (outline.eager_variables.empty() && !outline.has_init_functions && !is_tested) return;
  const types::Package* package = body.unit.program.library(outline.path);
  const std::vector<types::Object*>& objects = body.unit.program.checker.info(package).objects;
  for (const uint32_t index : outline.eager_variables) {
    variable_place(body, objects[index]->as<types::Variable>());
  }
  for (size_t i = 0; is_tested && i < objects.size(); ++i) {
    auto* variable = objects[i]->as<types::Variable>();
    if (variable != nullptr && variable->declaration->info->is_test())
      variable_place(body, variable);
  }
  initialize_package(body, package);
}

Place place_to_initialize(Body& body, types::Variable* variable) {
  return variable->name != "_" ? variable_place(body, variable) : Place{};
}

void name_initial_value(Body& body, const types::Initializer& initializer) {
  const types::Variable* variable = initializer.variables[0];
  const Kind kind = body.source.type_of(initializer.value)->kind;
  if (variable->declaration == nullptr || (kind != Kind::Chan && kind != Kind::Pointer)) return;
  const auto& declaration = body.file().get<syntax::VariableDeclaration>(variable->declaration->id);
  for (const ExpressionId name : body.file()[declaration.names]) {
    if (body.info().object_of(name) == variable) give_name(body, initializer.value, name);
  }
}

}  // namespace

void lower_program_entry(Body& body) {
  const types::Package* main = body.unit.program.main;
  initialize_imports(body);
  initialize_package(body, main);
  call_without_arguments(
      body, body.unit.routines.function(main->scope->find("main")->as<types::Function>()));
  body.code.finish(Op::Return);
}

void initialize_imports(Body& body, std::span<const std::string_view> other_roots) {
  Unit& unit = body.unit;
  const std::vector<PackageToInitialize> packages = package_order(unit.program, other_roots);
  if (can_read_heap_profile(unit.program, packages)) call_runtime(body, "startHeapProfile", {});
  for (const auto& [path, own, library] : packages) {
    if (own == unit.program.main || !unit.initialized_imports.insert(path).second) continue;
    if (library != nullptr) {
      initialize_library_package(body, *library, own != nullptr);
    } else {
      initialize_package(body, own);
    }
  }
}

void lower_package_initializer(Body& body, const compiler::PackageInitializer& source) {
  // Go has static values in place before anything runs. Code that reaches one through an
  // interface, which hides the dependency, relies on that.
  std::vector<const types::Initializer*> order = source.package->initialization_order;
  std::stable_partition(order.begin(), order.end(), [](const types::Initializer* each) {
    return is_static(*each->info, each->value);
  });
  for (const types::Initializer* initializer : order) run_initializer(body, *initializer);
  body.code.finish(Op::Return);
}

void run_initializer(Body& body, const types::Initializer& initializer) {
  body.source.enter({initializer.info});
  body.origins.at(initializer.value);
  name_initial_value(body, initializer);
  hoist_calls(body, initializer.value);
  if (initializer.variables.size() == 1) {
    return assign(body, place_to_initialize(body, initializer.variables[0]), initializer.value);
  }
  const Operands values = evaluate_all(body, initializer.value);
  for (size_t i = 0; i < values.size(); ++i) {
    const Place place = place_to_initialize(body, initializer.variables[i]);
    if (place.type != nullptr) store(body, place, assigned_to(body, values[i], place.type));
  }
}

void lower_lazy_initializer(Body& body, const compiler::LazyInitializer& source) {
  ir::Builder& code = body.code;
  // The first value is there for whoever uses it, as if it had been set before main.
  body.is_watched = false;
  body.source.enter({source.initializer->info});
  body.origins.declare(body.file()[source.initializer->value].position);
  const Operands state{{body.basic(Kind::UnsafePointer), {code.pointer(source.state)}}};
  const BlockId done = body.function.add_block();
  require(body, !code.is_zero(call_runtime(body, "beginInit", state)[0].only()), done);
  run_initializer(body, *source.initializer);
  call_runtime(body, "endInit", state);
  code.continue_in(done);
  code.finish(Op::Return);
}

}  // namespace minigo::lower
