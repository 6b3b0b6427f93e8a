#include "tools/repl/saved_names.h"

#include "compiler/symbols/redefinitions.h"
#include "frontend/types/last_value.h"
#include "frontend/types/type_string.h"

namespace minigo::tools::repl {

SavedNames::SavedNames(const std::deque<Record>& records, const types::Package& main)
    : main_(main) {
  for (const Record& record : records) {
    note_names(*record.input.fragment.info);
    for (const auto& [former, latter] : record.input.fragment.redeclarations) {
      const auto* old_function = former->as<types::Function>();
      const auto* new_function = latter->as<types::Function>();
      if (old_function == nullptr || new_function == nullptr) continue;
      if (old_function->owner != nullptr || compiler::can_replace(old_function, new_function)) {
        successors_[former] = latter;
      }
    }
  }
  for (const types::Object* object : main.scope->objects()) {
    const bool has_own_name = !object->is<types::PackageName>() && !types::is_last_value(*object);
    if (object->package == &main && has_own_name) of(*object);
  }
}

// A predeclared name that some input uses must not be hidden, though a later input may have.
void SavedNames::note_names(const types::FileInfo& info) {
  for (uint32_t index = 1; index < info.file.expression_count(); ++index) {
    const types::Object* object = info.object_of(syntax::ExpressionId{index});
    if (object == nullptr || object->scope == nullptr) continue;
    (object->package == nullptr ? taken_ : locals_).emplace(object->name);
  }
}

std::string SavedNames::claim(std::string_view wanted, bool is_made_up) {
  std::string name(wanted);
  for (int number = 1; taken_.contains(name) || (is_made_up && locals_.contains(name)); ++number) {
    is_made_up = true;
    name = fmt::format("{}_{}", wanted, number);
  }
  return *taken_.insert(name).first;
}

std::string SavedNames::of(const types::Object& object) {
  if (const auto* import = object.as<types::PackageName>()) return of(*import->imported);
  const auto* function = object.as<types::Function>();
  const bool is_global = object.is_package_level() || (function != nullptr && function->is_init());
  const bool is_last_value = types::is_last_value(object);
  if (object.package == nullptr || !is_global || (object.name == "_" && !is_last_value))
    return std::string(object.name);
  if (object.package != &main_) return fmt::format("{}.{}", of(*object.package), object.name);
  if (is_replaced(object)) return of(*successors_[&object]);
  std::string& name = names_[&object];
  if (name.empty()) name = is_last_value ? claim("last", true) : claim(object.name);
  return name;
}

std::string SavedNames::of(const types::Package& package) {
  auto& [imported, name] = imports_[package.path];
  if (std::exchange(imported, &package) == nullptr) name = claim(package.name);
  return name;
}

std::string SavedNames::of(const types::Type* type) {
  bool can_be_named = true;
  types::type_string(type, [&](const types::TypeName& name) {
    can_be_named &= name.package == nullptr ||
                    (name.is_package_level() &&
                     (name.package == &main_ ||
                      (name.exported() && !name.package->path.starts_with("internal/"))));
    return "";
  });
  if (!can_be_named) return "";
  return types::type_string(type, [this](const types::TypeName& name) { return of(name); });
}

std::string SavedNames::import_declaration() const {
  std::string lines;
  for (const auto& [path, import] : imports_) {
    const auto& [package, name] = import;
    lines += fmt::format("\t{}\"{}\"\n", name == package->name ? "" : name + " ", path);
  }
  return lines.empty() ? "" : "import (\n" + lines + ")\n\n";
}

}  // namespace minigo::tools::repl
