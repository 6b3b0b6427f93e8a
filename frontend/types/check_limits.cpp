// What the specification allows, but cannot be laid out, described or printed at run time.
#include "frontend/types/check.h"
#include "frontend/types/sizes.h"
#include "frontend/types/spelling_limits.h"
#include "frontend/types/structure.h"

namespace minigo::types {
namespace {

constexpr int64_t kAddressSpaceBytes = int64_t{1} << 50;
constexpr int64_t kChannelElementBytes = 1 << 16;

bool reaches_size(const Type* type, int64_t limit) {
  if (has_variable_size(type)) return false;
  const int64_t size = size_of(type);
  return size == kTooLarge || size >= limit;
}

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
  for (const auto& [info, id] : nodes) {
    const Environment env(checking, info);
    const Type* type = info->type_of(id);
    if (env.file.get_if<syntax::Call>(id) != nullptr) {
      check_printed(env, id);
    } else if (const auto* channel = type->as<Channel>()) {
      if (reaches_size(channel->element, kChannelElementBytes))
        env.error(id, "channel element type too large (>64kB)");
    } else if (const auto* array = type->as<Array>()) {
      if (reaches_size(array, kAddressSpaceBytes) &&
          !reaches_size(array->element, kAddressSpaceBytes))
        env.error(id, "type {} larger than address space", type);
    } else if (cycles.leads_to_new_cycle(type)) {
      env.error(id,
                "invalid recursive type: anonymous interface refers to itself (see "
                "https://go.dev/issue/56103)");
    }
  }
}

}  // namespace minigo::types
