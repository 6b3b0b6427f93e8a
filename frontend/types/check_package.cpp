// Enters the names that files declare. No declaration is checked here.
#include <unordered_set>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

using syntax::DeclarationId;

// Enters the declarations of one file.
class Collector {
 public:
  Collector(const Environment& env, std::vector<Function*>& methods)
      : env_(env), methods_(methods) {
    env_.scope = env.package->scope;
  }

  void collect(DeclarationId id) {
    id_ = id;
    std::visit([this](const auto& node) { add(node); }, env_.file[id].node);
  }

 private:
  template <class T>
  T* new_object(ExpressionId name, uint32_t name_index = 0) {
    T* object = env_.new_object<T>(name);
    add_to_package(env_, object, id_).name_index = name_index;
    return object;
  }

  void declare(Object* object) {
    const bool is_entry = object->name == "main" && env_.package->name == "main";
    object->scope = env_.scope;
    if (!object->is<Function>() && (is_entry || object->name == "init")) {
      env_.error(object->position, "cannot declare {} - must be func", object->name);
    } else if (object->name != "init") {
      env_.declare(object);
    }
  }

  void add(const syntax::ImportDeclaration&) {}

  void add(const syntax::ConstantDeclaration& node) {
    uint32_t index = 0;
    for (const ExpressionId name : env_.file[node.names])
      declare(new_object<Constant>(name, index++));
  }

  void add(const syntax::VariableDeclaration& node) {
    uint32_t index = 0;
    for (const ExpressionId name : env_.file[node.names]) {
      auto* variable = new_object<Variable>(name, index++);
      variable->variable_kind = VariableKind::Global;
      declare(variable);
    }
  }

  void add(const syntax::TypeDeclaration& node) {
    auto* name = new_object<TypeName>(node.name);
    if (!node.is_alias) env_.context.new_named(name);
    declare(name);
  }

  void add(const syntax::FunctionDeclaration& node) {
    auto* function = new_object<Function>(node.name);
    if (!node.receiver.empty()) return methods_.push_back(function);
    if (function->name == "init") env_.package_state.init_functions.push_back(function);
    declare(function);
  }

  Environment env_;
  std::vector<Function*>& methods_;
  DeclarationId id_{};
};

// The defined type that a method is declared on, found through aliases by their syntax alone. Null
// if there is none in this package, which checking the receiver will report.
Named* find_receiver_base(Function* method) {
  const syntax::File* file = method->file;
  ExpressionId type = (*file)[method->declaration->function().receiver].front().type;
  for (std::unordered_set<const Object*> aliases;;) {
    const ReceiverSyntax receiver = take_receiver_apart(*file, type);
    if (receiver.is_pointer && std::exchange(method->pointer_receiver, true)) return nullptr;
    Object* name = method->package->scope->find(file->name_of(receiver.base));
    if (name == nullptr || !name->is<TypeName>() || name->package != method->package)
      return nullptr;
    file = name->file;
    const auto& declaration = file->get<syntax::TypeDeclaration>(name->declaration->id);
    if (!declaration.is_alias) return const_cast<Named*>(name->type->as<Named>());
    if (!aliases.insert(name).second) return nullptr;
    type = declaration.type;
  }
}

void attach_method(Checking& checking, Function* method) {
  Named* base = find_receiver_base(method);
  if (base == nullptr || method->name == "_") return;
  const Environment env(checking, method);
  Function* other = base->declared_method(method->name);
  if (env.is_interactive()) {
    env.package_state.bindings->push_back({other, method});
    base->remove_method(other);
  } else if (other != nullptr) {
    env.error(method->position, "method {}.{} already declared at {}", base->object->name,
              method->name, to_string(other->file->locate(other->position)));
    return;
  }
  base->add_method(method);
}

}  // namespace

DeclarationState& add_to_package(const Environment& env, Object* object, DeclarationId id) {
  auto* state = env.context.make<DeclarationState>();
  state->info = &env.info;
  state->id = id;
  state->order = static_cast<uint32_t>(env.package_state.objects.size());
  object->declaration = state;
  env.package_state.objects.push_back(object);
  return *state;
}

Environment add_file(Checking& checking, PackageState& package, syntax::File file) {
  Scope* scope = checking.context.new_scope(package.package->scope);
  package.files.push_back(
      checking.context.make<FileState>(std::move(file), package.package, scope));
  return {checking, package.files.back()};
}

void add_declarations(const Environment& env, std::span<const DeclarationId> declarations) {
  std::vector<Function*> methods;
  Collector collector(env, methods);
  for (const DeclarationId id : declarations) collector.collect(id);
  for (Function* method : methods) attach_method(env.checking, method);
}

void add_files(Checking& checking, PackageState& package, std::vector<syntax::File> files) {
  std::vector<Function*> methods;
  for (syntax::File& file : files) {
    const Environment env = add_file(checking, package, std::move(file));
    const ExpressionId name = env.file.package_name();
    if (env.file.name_of(name) == "_") {
      env.error(name, "invalid package name _");
    } else if (env.file.name_of(name) != env.package->name) {
      env.error(name, "package {}; expected package {}", name, env.package->name);
      continue;
    }
    for (const DeclarationId id : env.file.imports())
      add_import(env, env.file.get<syntax::ImportDeclaration>(id));
    Collector collector(env, methods);
    for (const DeclarationId id : env.file.declarations()) collector.collect(id);
  }
  for (FileInfo* info : package.files) report_names_taken_by_imports(Environment(checking, info));
  for (Function* method : methods) attach_method(checking, method);
}

}  // namespace minigo::types
