// What the specification allows, but cannot be laid out, described or printed at run time.
#include "frontend/syntax/walk.h"
#include "frontend/types/check.h"
#include "frontend/types/sizes.h"
#include "frontend/types/spelling_limits.h"
#include "frontend/types/structure.h"

namespace minigo::types {
namespace {

// Finds where Go reports each expression of a file that it must lay out: at the first name of the
// declaration around it. One in a statement that declares nothing is reported where it is.
class LayoutPlaces {
 public:
  explicit LayoutPlaces(const FileInfo& info) : info_(info), file_(info.file) {
    for (const syntax::DeclarationId id : file_.declarations()) add(id);
    for (const syntax::FragmentItem& item : file_.fragment_items()) add(item.statement, {});
  }

  // Nothing within a constant or a function named `_`, for which no code is made.
  std::optional<ExpressionId> of(ExpressionId id) const {
    const auto found = places_.find(id);
    return found != places_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  void add(syntax::DeclarationId id) {
    ExpressionId name{};
    if (const auto* function = file_.get_if<syntax::FunctionDeclaration>(id)) {
      if (file_.name_of(name = function->name) == "_") return;
    } else if (const auto* type = file_.get_if<syntax::TypeDeclaration>(id)) {
      name = type->name;
    } else if (const auto* variables = file_.get_if<syntax::VariableDeclaration>(id)) {
      name = file_[variables->names].front();
    }
    for_each_child(file_, id, [&](auto child) { add(child, name); });
  }

  void add(StatementId id, ExpressionId /*outer_name*/) {
    if (const auto* group = file_.get_if<syntax::DeclarationStatement>(id)) {
      for (const syntax::DeclarationId each : file_[group->declarations]) add(each);
      return;
    }
    const auto* variables = file_.get_if<syntax::ShortVariableDeclaration>(id);
    const ExpressionId name = variables != nullptr ? file_[variables->left][0] : ExpressionId::None;
    for_each_child(file_, id, [&](auto child) { add(child, name); });
  }

  void add(ExpressionId id, ExpressionId name) {
    if (info_.mode_of(id) == Mode::Constant) return;
    places_.emplace(id, name != ExpressionId::None ? name : id);
    for_each_child(file_, id, [&](auto child) { add(child, name); });
  }

  const FileInfo& info_;
  const syntax::File& file_;
  std::unordered_map<ExpressionId, ExpressionId> places_;
};

// Finds `interface{ I }` within a method of I, a type with no end and no name to stop at.
class AnonymousCycles {
 public:
  bool leads_to_new_cycle(const Type* type) {
    if (type->is<Named>()) return false;
    const auto [entry, is_new] = is_open_.emplace(type->unaliased(), true);
    if (!is_new) return entry->second;
    bool found = false;
    const auto search = [&](const Type* part) {
      found |= leads_to_new_cycle(part);
      return false;
    };
    if (const auto* interface = type->as<Interface>()) {
      for (const Function* method : interface->type_set().methods) search(method->resolved_type());
    } else {
      any_part(type, search);
    }
    is_open_[type->unaliased()] = false;
    return found;
  }

 private:
  std::unordered_map<const Type*, bool> is_open_;
};

void check_printed(const Environment& env, ExpressionId id) {
  for (const ExpressionId argument : env.file[env.file.get<syntax::Call>(id).arguments]) {
    const Type* whole = env.info.type_of(argument);
    for (const Type* type : whole->is<Tuple>() ? types_of(whole->as<Tuple>()) : TypeList{whole}) {
      if (type->under<Struct>() != nullptr || type->under<Array>() != nullptr)
        env.error(env.file[id].position, "illegal types for operand: print\n\t{}", type);
    }
  }
}

}  // namespace

// This cannot wait for `check_limits`, since comparing two types takes as long as spelling them.
const Type* limit_spelling(const Environment& env, const Type* type, Position place) {
  if (env.package_state.is_library) return type;
  const std::optional<std::string> excess = find_spelling_excess(type, Completeness::BeingChecked);
  if (!excess) return type;
  env.error(place, "{}", *excess);
  return invalid_type();
}

void note_limited(const Environment& env, ExpressionId id) {
  if (!env.package_state.is_library) env.package_state.limited_nodes.push_back({&env.info, id});
}

void check_limits(Checking& checking, const std::vector<LimitedNode>& nodes) {
  AnonymousCycles cycles;
  std::unordered_map<const FileInfo*, LayoutPlaces> places;
  for (const auto& [info, id] : nodes) {
    const Environment env(checking, info);
    const Type* type = info->type_of(id);
    if (env.file.get_if<syntax::Call>(id) != nullptr) {
      check_printed(env, id);
    } else if (const std::optional<std::string> excess = find_size_excess(type, env.package)) {
      if (const auto place = places.try_emplace(info, *info).first->second.of(id))
        env.error(*place, "{}", *excess);
    } else if (type->is<Interface>() && cycles.leads_to_new_cycle(type)) {
      env.error(id,
                "invalid recursive type: anonymous interface refers to itself (see "
                "https://go.dev/issue/56103)");
    }
  }
}

}  // namespace minigo::types
