#include "frontend/types/sizes.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/types/object.h"
#include "frontend/types/predicates.h"
#include "frontend/types/structure.h"
#include "frontend/types/type_string.h"

namespace minigo::types {
namespace {

// Deeper nesting by value means a type that contains itself, which the checker reports.
constexpr int kMaxNesting = 5000;

constexpr int64_t kAddressSpaceBytes = int64_t{1} << 50;
constexpr int64_t kChannelElementBytes = 1 << 16;

struct Layout {
  int64_t size;
  int64_t alignment;
};

int64_t add(int64_t a, int64_t b) {
  int64_t sum = 0;
  return a < 0 || b < 0 || __builtin_add_overflow(a, b, &sum) ? kTooLarge : sum;
}

int64_t round_up(int64_t offset, int64_t alignment) {
  const int64_t padded = add(offset, alignment - 1);
  return padded < 0 ? kTooLarge : padded & -alignment;
}

class Measurer {
 public:
  Layout measure(const Type* type) {
    type = default_type(type)->underlying();
    if (!is_valid(type) || depth_ > kMaxNesting) broken_ = true;
    if (broken_) return {0, 1};
    switch (type->kind) {
      case TypeKind::Basic:
        return measure(*type->as<Basic>());
      case TypeKind::Array:
        return measure(*type->as<Array>());
      case TypeKind::Struct:
        return measure(*type->as<Struct>());
      case TypeKind::Slice:
        return {3 * kWordSize, kWordSize};
      case TypeKind::Interface:
        return {2 * kWordSize, kWordSize};
      default:
        return {kWordSize, kWordSize};
    }
  }

  Layout place_fields(const Struct& type, std::vector<int64_t>* offsets) {
    Layout whole{0, 1};
    Layout last{0, 1};
    for (const Variable* field : type.fields) {
      last = measure_part(field->resolved_type());
      const int64_t offset = round_up(whole.size, last.alignment);
      if (offsets != nullptr) offsets->push_back(offset);
      whole = {add(offset, last.size), std::max(whole.alignment, last.alignment)};
    }
    // The address of an empty last field must not point at the next object in memory.
    if (last.size == 0 && whole.size > 0) whole.size = add(whole.size, 1);
    return {round_up(whole.size, whole.alignment), whole.alignment};
  }

 private:
  Layout measure_part(const Type* type) {
    ++depth_;
    const Layout layout = measure(type);
    --depth_;
    return layout;
  }

  static Layout measure(const Basic& type) {
    const int64_t part = (type.flags & kComplex) != 0 ? type.size / 2 : type.size;
    return {type.size, std::clamp<int64_t>(part, 1, kWordSize)};
  }

  Layout measure(const Array& type) {
    const Layout element = measure_part(type.element);
    int64_t size = 0;
    if (type.length > 0 &&
        (element.size < 0 || __builtin_mul_overflow(element.size, type.length, &size))) {
      size = kTooLarge;
    }
    return {size, element.alignment};
  }

  Layout measure(const Struct& type) {
    if (type.cached_alignment != 0) return {type.cached_size, type.cached_alignment};
    const Layout layout = place_fields(type, nullptr);
    if (!broken_) {
      type.cached_size = layout.size;
      type.cached_alignment = layout.alignment;
    }
    return layout;
  }

  int depth_ = 0;
  bool broken_ = false;  // By an invalid or incomplete part, so that no result is worth keeping.
};

bool holds_type_parameter(const Type* type, std::unordered_set<const Type*>& visited, int depth) {
  type = type->underlying();
  if (depth > kMaxNesting) return true;
  if (const auto* array = type->as<Array>()) {
    return visited.insert(type).second && holds_type_parameter(array->element, visited, depth + 1);
  }
  const auto* structure = type->as<Struct>();
  if (structure == nullptr) return type->is<TypeParameter>();
  return visited.insert(type).second &&
         std::any_of(structure->fields.begin(), structure->fields.end(),
                     [&](const Variable* field) {
                       return holds_type_parameter(field->resolved_type(), visited, depth + 1);
                     });
}

bool reaches_size(const Type* type, int64_t limit) {
  const int64_t size = size_of(type);
  return (size == kTooLarge || size >= limit) && !has_variable_size(type);
}

}  // namespace

int64_t size_of(const Type* type) { return Measurer().measure(type).size; }

int64_t alignment_of(const Type* type) { return Measurer().measure(type).alignment; }

std::vector<int64_t> field_offsets(const Struct* type) {
  std::vector<int64_t> offsets;
  offsets.reserve(type->fields.size());
  Measurer().place_fields(*type, &offsets);
  return offsets;
}

int64_t offset_of(const Type* type, const std::vector<int>& path) {
  int64_t offset = 0;
  for (const int index : path) {
    const auto* structure = type->under<Struct>();
    offset = add(offset, field_offsets(structure)[index]);
    type = structure->fields[index]->resolved_type();
  }
  return offset;
}

bool has_variable_size(const Type* type) {
  std::unordered_set<const Type*> visited;
  return holds_type_parameter(type, visited, 0);
}

std::optional<std::string> find_size_excess(const Type* type, const Package* from) {
  if (const auto* channel = type->as<Channel>()) {
    if (!reaches_size(channel->element, kChannelElementBytes)) return std::nullopt;
    return "channel element type too large (>64kB)";
  }
  const auto is_too_large = [](const Type* each) { return reaches_size(each, kAddressSpaceBytes); };
  if (!(type->is<Array>() || type->is<Struct>()) || !is_too_large(type) ||
      any_part(type, is_too_large)) {
    return std::nullopt;
  }
  return "type " + type_string(type, from) +
         (type->is<Array>() ? " larger than address space" : " too large");
}

}  // namespace minigo::types
