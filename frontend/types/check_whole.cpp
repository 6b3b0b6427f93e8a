// Checks everything that a package declares, in the order that Go does.
#include <algorithm>
#include <utility>

#include "frontend/syntax/linkname.h"
#include "frontend/types/check.h"

namespace minigo::types {
namespace {

// Aliases go last: a cycle through one is simplest to follow from the defined type in it.
void resolve_all(Checking& checking, std::span<Object* const> objects) {
  const auto is_alias = [](const Object* object) {
    return object->is<TypeName>() && (object->type == nullptr || object->type->is<Alias>());
  };
  checking.hold_actions([&] {
    for (Object* object : objects) {
      if (!is_alias(object)) checking.resolve(*object);
    }
    for (Object* object : objects) checking.resolve(*object);
  });
}

void report_endless_instantiation(Checking& checking, PackageState& package) {
  const std::vector<InstantiationGraph::Step> steps = package.instantiations.find_cycle();
  if (steps.empty()) return;
  const TypeName* first = steps.front().target;
  checking.diagnostics.add(*first->file, first->position, "instantiation cycle:");
  for (const InstantiationGraph::Step& step : steps)
    checking.diagnostics.add_note(*step.file, step.position, step.describe(package.package));
}

void report_missing_bodies(Checking& checking, std::span<Object* const> objects) {
  for (const Object* object : objects) {
    if (object->is<Function>() && object->name != "_" &&
        object->declaration->function().body == StatementId::None &&
        std::ranges::count(linknames_of(*object->file), object->name, &syntax::Linkname::local) ==
            0) {
      const Environment env(checking, object);
      env.error(env.file[object->declaration->id].position, "missing function body");
    }
  }
}

void check_linknames(const Environment& env) {
  const bool imports_unsafe = std::ranges::any_of(env.info.imports, [&](const Import* import) {
    return import->imported == env.context.unsafe_package();
  });
  for (const syntax::Linkname& linkname : linknames_of(env.file)) {
    const Object* local = env.package->scope->find(linkname.local);
    if (!imports_unsafe) {
      env.error(linkname.position, "//go:linkname only allowed in Go files that import \"unsafe\"");
    } else if (local == nullptr || !(local->is<Function>() || local->is<Variable>())) {
      env.error(linkname.position, "//go:linkname must refer to declared function or variable");
    }
  }
}

// Function literals in variables' initialisers are checked out of turn.
void number_local_types(PackageState& package) {
  std::unordered_map<const syntax::File*, size_t> file_order;
  for (const FileInfo* info : package.files) file_order.emplace(&info->file, file_order.size());
  const auto place = [&](const Named* type) {
    return std::pair(file_order[type->object->file], type->object->position);
  };
  std::sort(package.local_types.begin(), package.local_types.end(),
            [&](const Named* a, const Named* b) { return place(a) < place(b); });
  int number = 0;
  for (Named* type : package.local_types) type->local_number = ++number;
}

}  // namespace

void run_postponed(const Object* object) {
  for (const Action& action : std::exchange(state_of(object).postponed, {})) action();
}

void check_declared_body(Checking& checking, Function* function) {
  const Signature* signature = function->signature();
  DeclarationState& state = state_of(function);
  if (signature == nullptr || std::exchange(state.is_body_begun, true)) return;
  if (state.function().body == StatementId::None) return;
  Environment env(checking, function);
  env.scope = state.scope;
  env.type_parameters = signature->type_parameters.empty() ? &signature->receiver_type_parameters
                                                           : &signature->type_parameters;
  check_function_body(env, signature, state.function().body, 0);
}

Mark mark(const Checking& checking, const PackageState& package) {
  return {checking.diagnostics.size(), package.objects.size(), package.files.size()};
}

bool check_rest(Checking& checking, PackageState& package, Mark since) {
  const auto is_error_free = [&] { return checking.diagnostics.size() == since.errors; };
  const auto objects = std::span(package.objects).subspan(since.objects);
  resolve_all(checking, objects);
  for (Object* object : objects) {
    if (auto* variable = object->as<Variable>()) check_variable_initializer(checking, variable);
    run_postponed(object);
    if (auto* function = object->as<Function>()) check_declared_body(checking, function);
  }
  // What the overlay took out of the library may have been the only use of an import.
  for (FileInfo* info : std::span(package.files).subspan(since.files)) {
    if (package.is_library) break;
    report_unused_imports(Environment(checking, info));
    check_linknames(Environment(checking, info));
  }
  if (!package.is_library) order_initialization(checking, package, since.objects);
  if (since.files == 0) number_local_types(package);

  // As in Go, these are looked for only in a package that is otherwise sound.
  const std::vector<LimitedNode> nodes = std::exchange(package.limited_nodes, {});
  if (is_error_free()) report_endless_instantiation(checking, package);
  if (is_error_free()) check_limits(checking, nodes);
  if (is_error_free() && !package.is_library) report_missing_bodies(checking, objects);
  return is_error_free();
}

}  // namespace minigo::types
