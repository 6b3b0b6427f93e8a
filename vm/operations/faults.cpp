#include "vm/operations/faults.h"

#include <fmt/core.h>

namespace minigo::vm {
namespace {

using bytecode::CheckKind;

// The message for bounds x and y, and the one for a negative x, which is shown alone.
std::pair<std::string_view, std::string_view> bounds_wording(CheckKind kind) {
  switch (kind) {
    case CheckKind::Index:
      return {"index out of range [{}] with length {}", "index out of range [{}]"};
    case CheckKind::HighAndLength:
      return {"slice bounds out of range [:{}] with length {}", "slice bounds out of range [:{}]"};
    case CheckKind::HighAndCapacity:
      return {"slice bounds out of range [:{}] with capacity {}",
              "slice bounds out of range [:{}]"};
    case CheckKind::LowAndHigh:
      return {"slice bounds out of range [{}:{}]", "slice bounds out of range [{}:]"};
    case CheckKind::MaxAndLength:
      return {"slice bounds out of range [::{}] with length {}",
              "slice bounds out of range [::{}]"};
    case CheckKind::MaxAndCapacity:
      return {"slice bounds out of range [::{}] with capacity {}",
              "slice bounds out of range [::{}]"};
    case CheckKind::HighAndMax:
      return {"slice bounds out of range [:{}:{}]", "slice bounds out of range [:{}:]"};
    case CheckKind::LowAndHighOfThree:
      return {"slice bounds out of range [{}:{}:]", "slice bounds out of range [{}::]"};
    default:
      return {"cannot convert slice with length {1} to array or pointer to array with length {0}",
              {}};
  }
}

Failure conversion_error(const std::string& detail) {
  return {Failure::Kind::AssertionError, "interface conversion: " + detail};
}

const char* describe_race(MapAccess access) {
  if (access == MapAccess::Read) return "concurrent map read and map write";
  if (access == MapAccess::Iterate) return "concurrent map iteration and map write";
  return "concurrent map writes";
}

}  // namespace

Failure failed_check(bytecode::Check check, uint64_t x, uint64_t y) {
  if (check.kind == CheckKind::Nil) return {Failure::Kind::NilDereference};
  if (check.kind == CheckKind::Divisor) return {Failure::Kind::DivisionByZero};
  if (check.kind == CheckKind::ShiftCount)
    return {Failure::Kind::RuntimeError, "negative shift amount"};
  const auto [both, alone] = bounds_wording(check.kind);
  const bool is_negative = !check.is_unsigned && bytecode::as_signed(x) < 0;
  return {Failure::Kind::BoundsError,
          is_negative ? fmt::format(fmt::runtime(alone), bytecode::as_signed(x))
                      : fmt::format(fmt::runtime(both), x, bytecode::as_signed(y))};
}

Failure uncomparable(const runtime::Type* type) {
  return {Failure::Kind::RuntimeError,
          fmt::format("comparing uncomparable type {}", type->string.view())};
}

Failure failed_assertion(runtime::TypeTable& types, const runtime::Type* interface,
                         const runtime::Type* held, const runtime::Type* asserted) {
  const std::string_view wanted = asserted->string.view();
  const std::string_view held_name = held == nullptr ? "nil" : held->string.view();
  if (asserted->kind == runtime::Kind::Interface) {
    if (held == nullptr) return conversion_error(fmt::format("interface is nil, not {}", wanted));
    return conversion_error(fmt::format("{} is not {}: missing method {}", held_name, wanted,
                                        types.missing_method(held, asserted)->name.view()));
  }
  std::string detail = fmt::format("{} is {}, not {}", interface->string.view(), held_name, wanted);
  if (held != nullptr && held_name == wanted) {
    const bool same_package = held->package_path.view() == asserted->package_path.view();
    detail += fmt::format(" (types from different {})", same_package ? "scopes" : "packages");
  }
  return conversion_error(detail);
}

Failure map_failure(runtime::MapStatus status, MapAccess access, const runtime::Type* type,
                    const runtime::Map* map, const void* key) {
  if (status == runtime::MapStatus::OutOfMemory) return {Failure::Kind::OutOfMemory};
  if (status == runtime::MapStatus::Concurrent)
    return {Failure::Kind::Fatal, describe_race(access)};
  const std::string_view culprit = runtime::hash_value(type->key, key, 0).unhashable->string.view();
  // Go words it differently when it has no entry to search and so never hashes.
  if (access != MapAccess::Insert && runtime::map_length(map) == 0) {
    return {Failure::Kind::PlainError, fmt::format("hash of unhashable type: {}", culprit)};
  }
  return {Failure::Kind::RuntimeError, fmt::format("hash of unhashable type {}", culprit)};
}

Failure assignment_to_nil_map() {
  return {Failure::Kind::PlainError, "assignment to entry in nil map"};
}

}  // namespace minigo::vm
