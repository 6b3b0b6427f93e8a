// The initialisation of packages, before main and in Go's order. Most of the library's variables
// are left out of that, and get their values one by one as they are first used.
#include <algorithm>

#include "frontend/codegen/generator.h"
#include "frontend/codegen/heap_profile.h"
#include "frontend/codegen/package_order.h"
#include "frontend/types/static_values.h"

namespace minigo::codegen {

void Generator::entry() {
  initialize_imports();
  initialize_package(unit_.program.main);
  run_routine(unit_.function(unit_.program.main->scope->find("main")->as<types::Function>()));
}

// At a prompt, each input initialises what it is the first to import.
void Generator::initialize_imports(std::span<const std::string_view> other_roots) {
  const std::vector<PackageToInitialize> packages = package_order(unit_.program, other_roots);
  if (can_read_heap_profile(unit_.program, packages)) call_runtime("startHeapProfile", {});
  for (const auto& [path, own, library] : packages) {
    if (own == unit_.program.main || !unit_.initialized_imports.insert(path).second) continue;
    if (library != nullptr) {
      initialize_library_package(*library, own != nullptr);
    } else {
      initialize_package(own);
    }
  }
}

// Using a variable is enough to give it its value, after those that it depends on.
void Generator::initialize_library_package(const PackageOutline& outline, bool is_tested) {
  if (outline.eager_variables.empty() && !outline.has_init_functions && !is_tested) return;
  const types::Package* package = unit_.program.library(outline.path);
  const std::vector<types::Object*>& objects = unit_.program.checker.info(package).objects;
  for (const uint32_t index : outline.eager_variables) {
    global_place(objects[index]->as<types::Variable>());
  }
  for (size_t i = 0; is_tested && i < objects.size(); ++i) {
    auto* variable = objects[i]->as<types::Variable>();
    if (variable != nullptr && variable->declaration->info->is_test()) global_place(variable);
  }
  initialize_package(package);
}

void Generator::initialize_package(const types::Package* package) {
  const types::PackageInfo& info = unit_.program.checker.info(package);
  if (!info.initialization_order.empty()) {
    run_routine(
        unit_.new_routine(package->symbol_prefix() + ".init", [&info](Generator& generator) {
          // Go has static values in place before anything runs. Code that reaches one through an
          // interface, which hides the dependency, relies on that.
          std::vector<const types::Initializer*> order = info.initialization_order;
          std::stable_partition(order.begin(), order.end(), [](const types::Initializer* each) {
            return is_static(*each->info, each->value);
          });
          for (const auto* initializer : order) generator.run_initializer(*initializer);
        }));
  }
  for (types::Function* function : info.init_functions) run_routine(unit_.function(function));
}

void Generator::run_routine(Routine& routine) {
  const Type* signature = unit_.types.function_of({}, {}, false);
  call({.signature = signature, .routine = &routine, .may_inline = false}, {}, {}, {});
}

void Generator::run_initializer(const types::Initializer& initializer) {
  const Register mark = code_.top();
  enter(initializer.info, {});
  at(initializer.value);
  hoist_calls(initializer.value);
  const Operands values = operands({&initializer.value, 1});
  for (size_t i = 0; i < values.size(); ++i) {
    types::Variable* variable = initializer.variables[i];
    if (const types::Declaration* declaration = variable->declaration) {
      const auto names = file()[file().get<syntax::VariableDeclaration>(declaration->id).names];
      for (ExpressionId name : values[i].type->kind == Kind::Chan ? names : Expressions()) {
        if (info().object_of(name) == variable) christen(values[i], name);
      }
    }
    assign(variable->name != "_" ? global_place(variable) : Place{}, values[i]);
  }
  code_.release(mark);
}

void Generator::lazy_initializer(const types::Initializer& from, const std::byte* state) {
  initializing_ = &from;
  enter(from.info, {});
  at(from.value);
  const Operand address{.form = Operand::Form::Address,
                        .type = basic(Kind::UnsafePointer),
                        .place = {.root = Place::Root::Global, .address = state}};
  const Label done = code_.new_label();
  code_.jump(Opcode::JumpIfEqualImmediate, call_runtime("beginInit", {&address, 1}), 0, done);
  run_initializer(from);
  call_runtime("endInit", {&address, 1});
  code_.bind(done);
}

}  // namespace minigo::codegen
