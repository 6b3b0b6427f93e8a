// The initialisation of packages: a program's own before main, in Go's order, and the library's
// variables one by one as they are first used.
#include <algorithm>
#include <set>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

// Of the packages whose imports are done, the next is always the one whose path sorts first.
std::vector<const types::Package*> initialization_order(const Unit& unit) {
  const auto is_own = [&](const types::Package* package) {
    return package != unit.program.context.unsafe_package() && !unit.is_library(package);
  };
  std::vector<const types::Package*> waiting{unit.program.main}, order;
  std::set<const types::Package*> unfinished{unit.program.main};
  for (size_t i = 0; i < waiting.size(); ++i) {
    for (const types::Package* import : waiting[i]->imports) {
      if (is_own(import) && unfinished.insert(import).second) waiting.push_back(import);
    }
  }
  std::ranges::sort(waiting, {}, &types::Package::path);
  while (!waiting.empty()) {
    const auto next = std::ranges::find_if(waiting, [&](const types::Package* package) {
      return std::ranges::none_of(package->imports,
                                  [&](const auto* import) { return unfinished.contains(import); });
    });
    order.push_back(*next);
    unfinished.erase(*next);
    waiting.erase(next);
  }
  return order;
}

}  // namespace

void Generator::entry() {
  initialize_imports();
  initialize_package(unit_.program.main);
  run_routine(unit_.function(unit_.program.main->scope->find("main")->as<types::Function>()));
}

// At a prompt, each input initialises what it is the first to import.
void Generator::initialize_imports() {
  for (const types::Package* package : initialization_order(unit_)) {
    if (package != unit_.program.main && unit_.initialized_imports.insert(package).second) {
      initialize_package(package);
    }
  }
}

void Generator::initialize_package(const types::Package* package) {
  const types::PackageInfo& info = unit_.program.checker.info(package);
  if (!info.initialization_order.empty()) {
    run_routine(
        unit_.new_routine(std::string(package->path) + ".init", [&info](Generator& generator) {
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
