// Go's == for any type, and the hash that agrees with it.
#include <cstring>

#include "runtime/types/hashing.h"
#include "runtime/types/type.h"

namespace minigo::runtime {
namespace {

template <typename T>
T load(const void* address) {
  T value;
  std::memcpy(static_cast<void*>(&value), address, sizeof value);
  return value;
}

const void* at(const void* base, uint64_t offset) {
  return static_cast<const std::byte*>(base) + offset;
}

bool is_blank(const Field& field) { return field.name.length == 1 && field.name.data[0] == '_'; }

template <typename Float>
bool floats_equal(const void* left, const void* right, size_t count) {
  for (size_t offset = 0; offset < count * sizeof(Float); offset += sizeof(Float)) {
    if (load<Float>(at(left, offset)) != load<Float>(at(right, offset))) return false;
  }
  return true;
}

template <typename Float>
uint64_t hash_floats(const void* value, size_t count, uint64_t seed) {
  for (size_t offset = 0; offset < count * sizeof(Float); offset += sizeof(Float)) {
    const double number = load<Float>(at(value, offset));
    uint64_t bits = number == 0 ? 0 : load<uint64_t>(&number);  // The two zeros are equal.
    // A NaN equals nothing, so any hash is right, and many in one map should not all collide.
    if (__builtin_isnan(number)) bits = next_nan_number();
    seed = hash_word(bits, seed);
  }
  return seed;
}

// Keys of a few words, such as points, are too short for a general hash to pay for its set-up.
uint64_t hash_plain(const void* value, size_t size, uint64_t seed) {
  if (size % kWordSize != 0 || size > 3 * kWordSize) return hash_bytes(value, size, seed);
  for (size_t offset = 0; offset < size; offset += kWordSize) {
    seed = hash_word(load<uint64_t>(at(value, offset)), seed);
  }
  return seed;
}

}  // namespace

Equality interfaces_equal(const Interface& left, const Interface& right) {
  if (left.type != right.type) return {false};
  if (left.type == nullptr) return {true};
  if (!left.type->comparable()) return {false, left.type};
  if (left.type->direct() && left.type->plain_memory()) return {left.word == right.word};
  return values_equal(left.type, value_address(left), value_address(right));
}

Equality values_equal(const Type* type, const void* left, const void* right) {
  if (type->plain_memory()) return {type->size == 0 || std::memcmp(left, right, type->size) == 0};
  switch (type->kind) {
    case Kind::Float32:
    case Kind::Complex64:
      return {floats_equal<float>(left, right, type->size / sizeof(float))};
    case Kind::Float64:
    case Kind::Complex128:
      return {floats_equal<double>(left, right, type->size / sizeof(double))};
    case Kind::String:
      return {strings_equal(load<String>(left), load<String>(right))};
    case Kind::Interface:
      return interfaces_equal(as_empty_interface(left), as_empty_interface(right));
    case Kind::Array:
      for (uint64_t offset = 0; offset < type->size; offset += type->element->size) {
        const Equality result = values_equal(type->element, at(left, offset), at(right, offset));
        if (!result.equal) return result;
      }
      return {true};
    case Kind::Struct:
      for (const Field& field : type->fields) {
        if (is_blank(field)) continue;
        const Equality result =
            values_equal(field.type, at(left, field.offset), at(right, field.offset));
        if (!result.equal) return result;
      }
      return {true};
    default:
      return {false, type};
  }
}

Hash hash_value(const Type* type, const void* value, uint64_t seed) {
  if (type->plain_memory()) return {hash_plain(value, type->size, seed)};
  Hash hash{seed};
  switch (type->kind) {
    case Kind::Float32:
    case Kind::Complex64:
      return {hash_floats<float>(value, type->size / sizeof(float), seed)};
    case Kind::Float64:
    case Kind::Complex128:
      return {hash_floats<double>(value, type->size / sizeof(double), seed)};
    case Kind::String: {
      const auto text = load<String>(value);
      return {hash_bytes(text.data, static_cast<size_t>(text.length), seed)};
    }
    case Kind::Interface: {
      const Interface held = as_empty_interface(value);
      if (held.type == nullptr) return {hash_word(0, seed)};
      if (!held.type->comparable()) return {0, held.type};
      return hash_value(held.type, value_address(held), hash_word(held.type->hash, seed));
    }
    case Kind::Array:
      for (uint64_t offset = 0; offset < type->size && hash.unhashable == nullptr;
           offset += type->element->size) {
        hash = hash_value(type->element, at(value, offset), hash.value);
      }
      return hash;
    case Kind::Struct:
      for (const Field& field : type->fields) {
        if (!is_blank(field)) hash = hash_value(field.type, at(value, field.offset), hash.value);
        if (hash.unhashable != nullptr) break;
      }
      return hash;
    default:
      return {0, type};
  }
}

}  // namespace minigo::runtime
