#include "frontend/types/exports.h"

#include <unordered_set>
#include <vector>

#include "frontend/syntax/walk.h"
#include "frontend/types/info.h"
#include "frontend/types/structure.h"

namespace minigo::types {
namespace {

class ExportSearch {
 public:
  explicit ExportSearch(const Package* package) : package_(package) {}

  bool reaches(const Object* goal) {
    for (const Object* object : package_->scope->objects()) {
      if (object->exported()) add(object);
    }
    while (!waiting_.empty() && !seen_.contains(goal)) {
      const Object* object = waiting_.back();
      waiting_.pop_back();
      follow(object);
    }
    return seen_.contains(goal);
  }

 private:
  void add(const Object* object) {
    if (object != nullptr && object->package == package_ && seen_.insert(object).second)
      waiting_.push_back(object);
  }

  void follow(const Object* object) {
    const Type* type = object->resolved_type();
    add_parts(type);
    if (const auto* function = object->as<Function>()) {
      const Signature* signature = function->signature();
      if (!signature->type_parameters.empty() || !signature->receiver_type_parameters.empty())
        add_names_in(*function->file, function->declaration->id);
    } else if (const auto* named = type->as<Named>(); named != nullptr && named->object == object) {
      add_parts(named->underlying());
      for (const Function* method : named->methods()) add(method);
    }
  }

  void add_parts(const Type* type) {
    if (!seen_.insert(type).second) return;
    if (const auto* named = type->as<Named>()) add(named->object);
    any_part(type, [&](const Type* part) {
      add_parts(part);
      return false;
    });
  }

  // This goes by spelling, since no body can be checked in the middle of another declaration.
  template <typename Id>
  void add_names_in(const syntax::File& file, Id id) {
    if constexpr (std::is_same_v<Id, syntax::ExpressionId>) {
      if (const auto* selector = file.get_if<syntax::Selector>(id))
        return add_names_in(file, selector->operand);
      if (!file.name_of(id).empty()) add(package_->scope->find(file.name_of(id)));
    }
    for_each_child(file, id, [&](auto child) { add_names_in(file, child); });
  }

  const Package* package_;
  std::unordered_set<const void*> seen_;  // Objects and types.
  std::vector<const Object*> waiting_;
};

}  // namespace

bool is_reached_from_exports(const Object* object) {
  return ExportSearch(object->package).reaches(object);
}

}  // namespace minigo::types
