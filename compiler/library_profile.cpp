#include "compiler/library_profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/splitting.h"

namespace minigo::compiler {
namespace {

bool is_importable(const types::Package* package) {
  return std::ranges::none_of(base::split(package->path, '/'), [](std::string_view element) {
    return element == "internal" || element == "vendor";
  });
}

// Makes the routines that a program's entry calls, and checks the constants that it may name.
void prepare_package(Unit& unit, const types::Package* package) {
  const types::PackageInfo& info = unit.program.checker.info(package);
  for (const uint32_t index : unit.program.library_index.find(package->path)->eager_variables) {
    unit.globals.of(info.objects[index]->as<types::Variable>());
  }
  for (types::Function* function : info.init_functions) unit.routines.function(function);
  if (!is_importable(package)) return;
  for (types::Object* object : info.objects) {
    if (object->exported() && object->is<types::Constant>()) object->resolved_type();
  }
}

// Makes the routine for a declaration. Closures, wrappers and instances get theirs as code that
// mentions them is compiled.
void prepare_declaration(Unit& unit, types::Object* object, bool is_pointer) {
  if (auto* variable = object->as<types::Variable>()) {
    unit.globals.of(variable);
  } else if (auto* function = object->as<types::Function>()) {
    unit.program.check_body(function);
    if (type_parameters_of(function).empty()) unit.routines.function(function);
  } else if (object->is<types::TypeName>()) {
    const Type* type = unit.descriptors.of(object->resolved_type());
    unit.types.methods(is_pointer ? unit.types.pointer_to(type) : type);
  }
}

void prepare_names(std::span<const std::string_view> profile, Unit& unit) {
  std::set<const types::Package*> prepared;
  for (const std::string_view name : profile) {
    const auto [before, after] = base::cut(name, "[...]");
    const std::string symbol = fmt::format("{}{}", before, after);
    const types::Package* package = unit.linker.package_of(symbol);
    if (package != nullptr && prepared.insert(package).second) prepare_package(unit, package);
    if (types::Object* object = unit.linker.declared_as(symbol)) {
      prepare_declaration(unit, object, name.ends_with(')'));
    }
  }
}

bool is_public(const Routine& routine) {
  const Declared* declared = routine.declared();
  return declared != nullptr && declared->function->exported() && is_importable(routine.package);
}

}  // namespace

std::string profile_name(const Routine& routine) {
  const auto* lazy = std::get_if<LazyInitializer>(&routine.source);
  if (lazy == nullptr) return routine.name;
  const types::Variable* variable = lazy->initializer->variables.front();
  return fmt::format("{}.{}", variable->package->symbol_prefix(), variable->name);
}

std::string profile_name(const types::Type* type) {
  const auto* pointer = type->as<types::Pointer>();
  const auto* named = (pointer != nullptr ? pointer->element : type)->as<types::Named>();
  if (named == nullptr || named->is_instance() || named->object->declaration == nullptr) return "";
  const std::string name(named->object->name);
  return fmt::format("{}.{}", named->object->package->symbol_prefix(),
                     pointer != nullptr ? "(*" + name + ")" : name);
}

void compile_profile(std::span<const std::string_view> profile, Unit& unit,
                     BytecodePipeline& pipeline, const std::function<void(Routine&)>& compile) {
  prepare_names(profile, unit);
  const std::set<std::string_view> names(profile.begin(), profile.end());
  // Compiling one routine may add more.
  for (size_t index = 0; index < unit.routines.all().size(); ++index) {
    Routine& routine = unit.routines.all()[index];
    if (!names.contains(profile_name(routine))) continue;
    compile(routine);
    if (is_public(routine)) pipeline.analyze_arguments(routine);
  }
  for (Routine& routine : unit.routines.all()) {
    routine.lowered.pack();
    routine.optimized.pack();
  }
}

}  // namespace minigo::compiler
