#include "frontend/types/lookup.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <utility>

#include "base/text/runes.h"
#include "frontend/types/predicates.h"
#include "frontend/types/type_set.h"

namespace minigo::types {
namespace {

// The operand, or a field embedded in it at some depth.
struct Holder {
  const Type* type;  // Without the pointer, if it is reached through one.
  std::vector<int> path;
  bool indirect = false;
  bool duplicated = false;  // Reached in more than one way, so its members are ambiguous.

  Member member(Object* object, int field_index) const {
    Member found{duplicated ? LookupStatus::Ambiguous : LookupStatus::Found, object, path,
                 indirect};
    if (object->is<Variable>()) found.path.push_back(field_index);
    return found;
  }
};

// Visits the members of a type breadth first, one depth of embedding at a time.
class MemberWalk {
 public:
  explicit MemberWalk(const Type* type) {
    const auto* pointer = type->under<Pointer>();
    if (pointer == nullptr) {
      level_.push_back({type});
    } else if (type_set_of(pointer->element) == nullptr) {
      level_.push_back({pointer->element, {}, true});
      fields_only_ = type->is<Named>();
    }
  }

  bool done() const { return level_.empty(); }
  const std::vector<Holder>& level() const { return level_; }

  // A defined pointer type has the fields of its element but not the methods, which still hide
  // deeper fields. And a method with a pointer receiver needs an address.
  Member check_access(Member member, bool addressable) const {
    if (const Function* method = member.method()) {
      if (fields_only_) return {};
      if (method->pointer_receiver && !member.indirect && !addressable) {
        member.status = LookupStatus::NeedsPointer;
      }
    }
    if (!member.found()) member.object = nullptr;
    return member;
  }

  // Calls visit(holder, object, field index) for each member at this depth.
  template <class Visit>
  void for_each_member(const Visit& visit) const {
    for (const Holder& holder : level_) {
      if (const auto* named = holder.type->as<Named>()) {
        for (Function* method : named->methods()) visit(holder, method, 0);
      }
      if (const auto* structure = holder.type->under<Struct>()) {
        int index = 0;
        for (Variable* field : structure->fields) visit(holder, field, index++);
      } else if (const TypeSet* set = type_set_of(holder.type)) {
        for (Function* method : set->methods) visit(holder, method, 0);
      }
    }
  }

  void descend() {
    std::vector<Holder> outer = std::exchange(level_, {});
    for (const Holder& holder : outer) passed_.push_back(key(holder.type));
    for (const Holder& holder : outer) {
      const auto* structure = holder.type->under<Struct>();
      for (size_t i = 0; structure != nullptr && i < structure->fields.size(); ++i) {
        if (structure->fields[i]->embedded) add_embedded(holder, *structure->fields[i], i);
      }
    }
  }

 private:
  // All instances of a generic type have members of the same names, so they count as one.
  static const Type* key(const Type* type) {
    const auto* named = type->as<Named>();
    return named != nullptr ? named->origin : type->unaliased();
  }

  void add_embedded(Holder holder, const Variable& field, size_t index) {
    holder.type = field.resolved_type();
    holder.path.push_back(static_cast<int>(index));
    if (const auto* pointer = holder.type->as<Pointer>()) {
      holder.type = pointer->element;
      holder.indirect = true;
    }
    if (std::find(passed_.begin(), passed_.end(), key(holder.type)) != passed_.end()) return;
    for (Holder& other : level_) {
      if (key(other.type) == key(holder.type)) {
        other.duplicated = true;
        return;
      }
    }
    level_.push_back(std::move(holder));
  }

  std::vector<Holder> level_;
  TypeList passed_;  // At a lesser depth, where their members hide these.
  bool fields_only_ = false;
};

template <class Match>
Member find_member(const Type* type, bool addressable, const Match& match) {
  for (MemberWalk walk(type); !walk.done(); walk.descend()) {
    Member found;
    const Holder* found_in = nullptr;
    walk.for_each_member([&](const Holder& holder, Object* object, int index) {
      // A second match in one type is a redeclaration, which has its own error.
      if (!match(*object) || &holder == found_in) return;
      if (found_in == nullptr) {
        found = holder.member(object, index);
      } else {
        found.status = LookupStatus::Ambiguous;
      }
      found_in = &holder;
    });
    if (found_in != nullptr) return walk.check_access(std::move(found), addressable);
  }
  return {};
}

std::string fold_case(std::string_view name) {
  std::string folded;
  while (!name.empty()) {
    const base::DecodedRune next = base::first_rune(name);
    base::push_rune(folded, base::fold_case(next.rune));
    name.remove_prefix(next.width);
  }
  return folded;
}

}  // namespace

Member lookup_member(const Type* type, bool addressable, const Package* package,
                     std::string_view name) {
  if (name == "_") return {};
  return find_member(type, addressable,
                     [&](const Object& object) { return object.has_name(package, name); });
}

Member lookup_similar_member(const Type* type, bool addressable, std::string_view name) {
  if (name == "_") return {};
  const std::string folded = fold_case(name);
  return find_member(type, addressable,
                     [&](const Object& object) { return fold_case(object.name) == folded; });
}

std::vector<Member> method_set(const Type* type) {
  struct Candidate {
    Member member;
    size_t depth;
  };
  std::map<const Object*, Candidate, decltype(&method_precedes)> by_name(method_precedes);
  for (MemberWalk walk(type); !walk.done(); walk.descend()) {
    walk.for_each_member([&](const Holder& holder, Object* object, int index) {
      const size_t depth = holder.path.size();
      const auto [entry, is_new] = by_name.try_emplace(object, Candidate{{}, depth});
      if (is_new) {
        entry->second.member = walk.check_access(holder.member(object, index), false);
      } else if (entry->second.depth == depth) {
        entry->second.member = {};
      }
    });
  }
  std::vector<Member> methods;
  for (auto& [object, candidate] : by_name) {
    if (candidate.member.method() != nullptr && object->name != "_")
      methods.push_back(std::move(candidate.member));
  }
  return methods;
}

bool has_invalid_embedded_fields(const Type* type) {
  for (MemberWalk walk(type); !walk.done(); walk.descend()) {
    for (const Holder& holder : walk.level()) {
      const TypeSet* set = type_set_of(holder.type);
      if (!is_valid(holder.type->underlying()) || (set != nullptr && set->has_errors)) return true;
    }
  }
  return false;
}

}  // namespace minigo::types
