#include "frontend/types/spelling_limits.h"

#include <fmt/core.h>

#include "frontend/syntax/parser.h"
#include "frontend/types/structure.h"

namespace minigo::types {
namespace {

constexpr size_t kBytesOfAnyPart = 4;

// Of the names and tags in the type's own level.
size_t name_bytes(const Type* type) {
  size_t bytes = 0;
  if (const auto* named = type->as<Named>()) {
    const Package* package = named->object->package;
    bytes = named->object->name.size() + (package != nullptr ? package->path.size() : 0);
  } else if (const auto* structure = type->as<Struct>()) {
    for (const Variable* field : structure->fields) bytes += field->name.size() + field->tag.size();
  }
  return bytes;
}

class Measurement {
 public:
  explicit Measurement(Completeness completeness) : completeness_(completeness) {}

  bool is_too_long() const { return bytes_ > kMaxSpellingBytes; }

  bool passes_a_limit(const Type* type, int depth) {
    const auto* alias = type->as<Alias>();
    const bool is_written_instance = completeness_ == Completeness::BeingChecked &&
                                     alias != nullptr && !alias->type_arguments.empty();
    bytes_ += kBytesOfAnyPart + (is_written_instance ? 0 : name_bytes(type));
    if (is_too_long() || depth > syntax::kMaxTreeDepth) return true;
    const int inner_depth = type->is<Tuple>() ? depth : depth + 1;
    const auto measure = [&](const Type* part) { return passes_a_limit(part, inner_depth); };
    // The checker keeps such an alias's arguments for its messages, even those that it never uses.
    if (is_written_instance)
      return std::ranges::any_of(alias->type_arguments, measure) || measure(alias->target);
    const auto* interface = type->as<Interface>();
    if (interface == nullptr || completeness_ != Completeness::Complete)
      return any_part(type, measure);
    return std::ranges::any_of(std::vector(interface->type_set().methods), [&](Function* method) {
      bytes_ += method->name.size();
      return measure(method->resolved_type());
    });
  }

 private:
  const Completeness completeness_;
  size_t bytes_ = 0;
};

}  // namespace

std::optional<std::string> find_spelling_excess(const Type* type, Completeness completeness) {
  Measurement measurement(completeness);
  if (!measurement.passes_a_limit(type, 0)) return std::nullopt;
  if (measurement.is_too_long()) {
    return fmt::format("a type is too long with its parts spelt out (the limit is {} MB)",
                       kMaxSpellingBytes >> 20);
  }
  return fmt::format("a type is nested too deeply (the limit is {} levels)", syntax::kMaxTreeDepth);
}

}  // namespace minigo::types
