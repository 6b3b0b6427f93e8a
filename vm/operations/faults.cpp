#include "vm/operations/faults.h"

#include <fmt/core.h>

#include <string>

#include "vm/stack/execution_context.h"
#include "vm/stack/failure.h"
#include "vm/stack/frames.h"

namespace minigo::vm {
namespace {

// An index, or one bound of a slice expression, as the source program typed it.
struct Bound {
  enum Role { kLow, kHigh, kMax };

  Bound(const Goroutine& g, Role role, int64_t bits) : bits(bits) {
    const Function& function = *ExecutionContext::of(g).code().function_at(g.pc);
    is_unsigned = (origin_before(function, g.pc).unsigned_bounds >> role & 1) != 0;
  }

  bool negative() const { return !is_unsigned && bits < 0; }
  bool exceeds(int64_t limit) const {
    return static_cast<uint64_t>(bits) > static_cast<uint64_t>(limit);
  }
  std::string text() const {
    return is_unsigned ? std::to_string(static_cast<uint64_t>(bits)) : std::to_string(bits);
  }

  int64_t bits;
  bool is_unsigned;
};

// The bounds are checked from right to left. A negative one is shown alone.
std::string describe_bounds(const Goroutine& g, const SliceBounds& bounds) {
  const Bound low(g, Bound::kLow, bounds.low);
  const Bound high(g, Bound::kHigh, bounds.high);
  const Bound max(g, Bound::kMax, bounds.max);
  const auto beyond_limit = [&](const Bound& bound) {
    if (bound.negative()) return std::string();
    return fmt::format(" with {} {}", bounds.limit_is_length ? "length" : "capacity", bounds.limit);
  };
  const auto beside = [](const Bound& wrong, const Bound& other) {
    return wrong.negative() ? std::string() : other.text();
  };

  if (!bounds.has_max) {
    if (high.exceeds(bounds.limit)) return fmt::format("[:{}]{}", high.text(), beyond_limit(high));
    return fmt::format("[{}:{}]", low.text(), beside(low, high));
  }
  if (max.exceeds(bounds.limit)) return fmt::format("[::{}]{}", max.text(), beyond_limit(max));
  if (high.exceeds(max.bits)) return fmt::format("[:{}:{}]", high.text(), beside(high, max));
  return fmt::format("[{}:{}:]", low.text(), beside(low, high));
}

[[noreturn]] void throw_conversion_error(const std::string& detail) {
  throw Failure{Failure::Kind::AssertionError, "interface conversion: " + detail};
}

const char* describe_race(MapAccess access) {
  if (access == MapAccess::Read) return "concurrent map read and map write";
  if (access == MapAccess::Iterate) return "concurrent map iteration and map write";
  return "concurrent map writes";
}

}  // namespace

void throw_runtime_error(const char* text) { throw Failure{Failure::Kind::RuntimeError, text}; }

void throw_fatal(const char* text) { throw Failure{Failure::Kind::Fatal, text}; }

void throw_index_error(const Goroutine& g, int64_t index, int64_t length) {
  const Bound bound(g, Bound::kLow, index);
  std::string text = fmt::format("index out of range [{}]", bound.text());
  if (!bound.negative()) text += fmt::format(" with length {}", length);
  throw Failure{Failure::Kind::BoundsError, text};
}

void throw_slice_error(const Goroutine& g, const SliceBounds& bounds) {
  throw Failure{Failure::Kind::BoundsError,
                "slice bounds out of range " + describe_bounds(g, bounds)};
}

void throw_uncomparable(const runtime::Type* type) {
  throw Failure{Failure::Kind::RuntimeError,
                fmt::format("comparing uncomparable type {}", type->string.view())};
}

void throw_wrong_type(const runtime::Type* interface, const runtime::Type* held,
                      const runtime::Type* asserted) {
  const std::string_view held_name = held == nullptr ? "nil" : held->string.view();
  std::string detail =
      fmt::format("{} is {}, not {}", interface->string.view(), held_name, asserted->string.view());
  if (held != nullptr && held_name == asserted->string.view()) {
    const bool same_package = held->package_path.view() == asserted->package_path.view();
    detail += fmt::format(" (types from different {})", same_package ? "scopes" : "packages");
  }
  throw_conversion_error(detail);
}

void throw_not_implemented(const Goroutine& g, const runtime::Type* held,
                           const runtime::Type* asserted) {
  const std::string_view wanted = asserted->string.view();
  if (held == nullptr) throw_conversion_error(fmt::format("interface is nil, not {}", wanted));
  const runtime::Method* missing = ExecutionContext::of(g).types().missing_method(held, asserted);
  throw_conversion_error(fmt::format("{} is not {}: missing method {}", held->string.view(), wanted,
                                     missing->name.view()));
}

void throw_map_error(runtime::MapStatus status, MapAccess access, const runtime::Type* type,
                     const runtime::Map* map, const void* key) {
  if (status == runtime::MapStatus::OutOfMemory) throw_out_of_memory();
  if (status == runtime::MapStatus::Concurrent)
    throw Failure{Failure::Kind::Fatal, describe_race(access)};

  const std::string_view culprit = runtime::hash_value(type->key, key, 0).unhashable->string.view();
  // Go words it differently when it has no entry to search and so never hashes.
  if (access != MapAccess::Insert && runtime::map_length(map) == 0) {
    throw Failure{Failure::Kind::PlainError, fmt::format("hash of unhashable type: {}", culprit)};
  }
  throw Failure{Failure::Kind::RuntimeError, fmt::format("hash of unhashable type {}", culprit)};
}

}  // namespace minigo::vm
