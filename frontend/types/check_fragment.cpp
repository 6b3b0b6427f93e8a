// One input typed at a prompt.
//
// Its items are checked in order, except that a run of declarations is checked as a file would be,
// so that they may refer to one another. Every binding is logged, and undone after an error.
#include <utility>

#include "frontend/types/check.h"
#include "frontend/types/last_value.h"

namespace minigo::types {
namespace {

class FragmentChecker {
 public:
  explicit FragmentChecker(const Environment& env)
      : env_(env), package_(env.package_state), body_{env.context.signature_of(nullptr, nullptr)} {
    env_.scope = env.package->scope;
    env_.body = &body_;
    fragment_.info = &env.info;
  }

  Fragment check() {
    std::vector<StatementId> statements;
    for (const syntax::FragmentItem& item : env_.file.fragment_items()) {
      if (const auto* group = env_.file.get_if<syntax::DeclarationStatement>(item.statement)) {
        for (const syntax::DeclarationId id : env_.file[group->declarations]) add_declaration(id);
      } else {
        finish_declarations();
        check_top_level(statements.emplace_back(item.statement));
      }
    }
    finish_declarations();
    check_branches(env_, statements);
    return std::move(fragment_);
  }

 private:
  void add_declaration(syntax::DeclarationId id) {
    if (const auto* import = env_.file.get_if<syntax::ImportDeclaration>(id)) {
      add_import(env_, *import);
    } else {
      declarations_.push_back(id);
    }
  }

  void finish_declarations() {
    const Mark before{old_errors_, package_.objects.size(), package_.files.size()};
    const size_t old_initializers = package_.initialization_order.size();
    add_declarations(env_, std::exchange(declarations_, {}));
    check_rest(env_.checking, package_, before);
    for (const Initializer* each :
         std::span(package_.initialization_order).subspan(old_initializers))
      fragment_.steps.push_back({.initializer = each});
  }

  void check_top_level(StatementId id) {
    fragment_.steps.push_back({.statement = id});
    const auto* statement = env_.file.get_if<syntax::ExpressionStatement>(id);
    if (statement == nullptr) return check_statement(env_, id);
    Operand x = check_any(env_, statement->expression);
    const auto* tuple = x.type->as<Tuple>();
    const bool is_sound =
        tuple != nullptr || (require_value(env_, x) && infer_function_value(env_, x, nullptr) &&
                             assign(env_, x, nullptr, "expression"));
    if (is_sound && has_values_to_show(env_.info, statement->expression)) {
      declare_last_value(id, tuple != nullptr ? tuple->type_at(0) : x.type);
    }
  }

  void declare_last_value(StatementId id, const Type* type) {
    auto* variable = env_.context.new_object<Variable>(kLastValueName, env_.package, type,
                                                       &env_.file, env_.file[id].position);
    variable->variable_kind = VariableKind::Global;
    DeclarationState& state = add_to_package(env_, variable, syntax::DeclarationId::None);
    state.is_begun = state.is_body_begun = true;
    package_.bindings->push_back({env_.scope->replace(variable), variable});
  }

  Environment env_;
  PackageState& package_;
  Body body_;
  size_t old_errors_ = env_.checking.diagnostics.size();
  std::vector<syntax::DeclarationId> declarations_;
  Fragment fragment_;
};

void undo(Package* package, const Fragment::Redeclaration& binding) {
  const auto* method = binding.latter->as<Function>();
  if (method != nullptr && method->owner != nullptr) {
    auto* owner = const_cast<Named*>(method->owner);
    owner->remove_method(method);
    if (binding.former != nullptr) owner->add_method(binding.former->as<Function>());
  } else if (binding.former != nullptr) {
    package->scope->replace(binding.former);
  } else {
    package->scope->remove(binding.latter->name);
  }
}

}  // namespace

std::optional<Fragment> check_fragment(Checking& checking, PackageState& package,
                                       syntax::File file) {
  const Mark before = mark(checking, package);
  const size_t old_initializers = package.initialization_order.size();
  const size_t old_init_functions = package.init_functions.size();
  package.bindings.emplace();
  Fragment fragment = FragmentChecker(add_file(checking, package, std::move(file))).check();
  const std::vector<Fragment::Redeclaration> bindings =
      *std::exchange(package.bindings, std::nullopt);

  if (checking.diagnostics.size() > before.errors) {
    for (auto each = bindings.rbegin(); each != bindings.rend(); ++each)
      undo(package.package, *each);
    package.files.pop_back();
    package.objects.resize(before.objects);
    package.initialization_order.resize(old_initializers);
    package.init_functions.resize(old_init_functions);
    return std::nullopt;
  }
  for (Object* object : std::span(package.objects).subspan(before.objects))
    fragment.objects.push_back(object);
  for (const auto& binding : bindings) {
    if (binding.former != nullptr) fragment.redeclarations.push_back(binding);
  }
  return fragment;
}

}  // namespace minigo::types
