// Import declarations. A library's are followed only when their names are first used.
#include <algorithm>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

std::string_view path_of(const Environment& env, const Import& import) {
  return env.file[env.file.get<syntax::Literal>(import.path).value];
}

// The name that a package is expected to have: "rand" for math/rand, and for math/rand/v2.
std::string_view name_in_path(std::string_view path) {
  const size_t slash = path.rfind('/');
  const std::string_view last = path.substr(slash + 1);
  const bool is_version = slash != path.npos && last.size() > 1 && last[0] == 'v' &&
                          last.find_first_not_of("0123456789", 1) == last.npos;
  return is_version ? name_in_path(path.substr(0, slash)) : last;
}

bool check_import_path(const Environment& env, const Import& import) {
  const std::string_view path = path_of(env, import);
  if (path.empty()) return env.error(import.path, "invalid import path (empty string)");
  for (const char c : path) {
    constexpr std::string_view kForbidden = "!\"#$%&'()*,:;<=>?[\\]^{|}`\x7f";
    if (static_cast<unsigned char>(c) > ' ' && kForbidden.find(c) == kForbidden.npos) continue;
    const std::string shown = c >= ' ' && c != '\x7f' ? fmt::format(" '{}'", c) : "";
    return env.error(import.path, "invalid import path (invalid character U+{}{})",
                     fmt::format("{:04X}", static_cast<int>(c)), shown);
  }
  return true;
}

void note_import(const Environment& env, Package* package) {
  if (std::ranges::count(env.package->imports, package) == 0)
    env.package->imports.push_back(package);
}

void import_all_names(const Environment& env, const Import& import) {
  for (Object* object : import.imported->scope->objects()) {
    if (!object->exported()) continue;
    if (env.is_at_prompt()) {
      env.declare(object);
      continue;
    }
    const Object* other = env.scope->insert(object);
    if (other == nullptr) continue;
    env.error(import.position, "{} redeclared in this block", other->name);
    env.note(other, "other declaration of {}", other->name);
  }
}

}  // namespace

Package* imported_package(const Environment& env, PackageName* name) {
  if (name->imported != nullptr) return name->imported;
  const auto& import = *static_cast<Import*>(name);
  const std::string_view path = path_of(env, import);
  if (path == "unsafe") return name->imported = env.context.unsafe_package();
  Package* package = env.checking.importer.import(path, env.file, env.file[import.path].position);
  if (package == nullptr) {
    package = env.context.new_package(path, name_in_path(path));
    package->fake = true;
  } else {
    note_import(env, package);
  }
  return name->imported = package;
}

void add_import(const Environment& env, const syntax::ImportDeclaration& declaration) {
  const bool is_renamed = declaration.name != ExpressionId::None;
  auto* import = env.context.new_object<Import>(
      env.file.name_of(declaration.name), env.package, invalid_type(), &env.file,
      env.file.start_of(is_renamed ? declaration.name : declaration.path));
  import->path = declaration.path;
  import->is_renamed = is_renamed;
  if (!check_import_path(env, *import)) return;
  if (!env.package_state.is_library || import->name == "." || env.info.is_test()) {
    imported_package(env, import);
  }
  if (!is_renamed) {
    import->name =
        import->imported != nullptr ? import->imported->name : name_in_path(path_of(env, *import));
  }
  if (import->name == "init") {
    env.error(import->position, "cannot import package as init - init must be a func");
    return;
  }
  env.info.imports.push_back(import);
  if (import->name == ".") {
    import_all_names(env, *import);
  } else {
    env.declare(import);
  }
}

void report_unused_imports(const Environment& env) {
  for (const Import* import : env.info.imports) {
    if (import->used || import->name == "_") continue;
    if (import->imported != nullptr && import->imported->fake) continue;
    const std::string_view path = path_of(env, *import);
    if (import->name == "." || import->name == path.substr(path.rfind('/') + 1)) {
      env.error(import->position, "{} imported and not used", quote(path));
    } else {
      env.error(import->position, "{} imported as {} and not used", quote(path), import->name);
    }
  }
}

void report_names_taken_by_imports(const Environment& env) {
  for (const Object* imported : env.scope->objects()) {
    const Object* declared = env.package->scope->find(imported->name);
    if (declared == nullptr || declared->declaration == nullptr) continue;
    const Environment there(env.checking, declared);
    const auto* name = imported->as<PackageName>();
    const Package* from = name != nullptr ? name->imported : imported->package;
    there.error(declared->position, "{} already declared through {} of package {} ({})",
                declared->name, name != nullptr ? "import" : "dot-import",
                from != nullptr ? from->name : imported->name,
                quote(from != nullptr ? from->path : imported->name));
    there.note(imported, "other declaration of {}", declared->name);
  }
}

PackageName* import_implicitly(const Environment& env, std::string_view name) {
  Package* package = env.is_interactive() ? env.checking.importer.import_implicitly(name) : nullptr;
  if (package == nullptr) return nullptr;
  auto* import = env.context.new_object<Import>(name, env.package, invalid_type());
  import->imported = package;
  note_import(env, package);
  env.package->scope->insert(import);
  env.package_state.bindings->push_back({nullptr, import});
  return import;
}

}  // namespace minigo::types
