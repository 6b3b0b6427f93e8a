// The multi-word values of Go, laid out as on amd64. Maps, channels, functions and pointers are
// one word each and need no declaration here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace minigo::runtime {

struct Type;

inline constexpr size_t kWordSize = 8;

struct String {
  const char* data = nullptr;
  int64_t length = 0;

  // Borrows `text`, which must be on the Go heap or outlive every use of the result.
  static constexpr String of(std::string_view text) {
    return {text.data(), static_cast<int64_t>(text.size())};
  }
  constexpr std::string_view view() const { return {data, static_cast<size_t>(length)}; }
};

// A racing write can leave a length beside null data; such a string equals no other.
inline bool strings_equal(String left, String right) {
  if (left.length != right.length) return false;
  if (left.data == right.data || left.length == 0) return true;
  return left.data != nullptr && right.data != nullptr &&
         std::memcmp(left.data, right.data, static_cast<size_t>(left.length)) == 0;
}

struct Slice {
  void* data = nullptr;
  int64_t length = 0;
  int64_t capacity = 0;
};

// A read-only Go slice of T.
template <typename T>
struct List {
  const T* data = nullptr;
  int64_t length = 0;
  int64_t capacity = 0;

  const T* begin() const { return data; }
  const T* end() const { return data + length; }
  size_t size() const { return static_cast<size_t>(length); }
  bool empty() const { return length == 0; }
  const T& operator[](size_t index) const { return data[index]; }
};

// A value of an empty interface. The word is always a pointer: the value itself if that is one, and
// otherwise the address of an immutable copy. An interface with methods differs in its first word:
// see `as_empty_interface` in type.h.
struct Interface {
  const Type* type = nullptr;
  uint64_t word = 0;
};

// What a func value points to. The captured values follow `code`.
struct Closure {
  const void* code = nullptr;

  uint64_t* captures() { return reinterpret_cast<uint64_t*>(this + 1); }
  const uint64_t* captures() const { return reinterpret_cast<const uint64_t*>(this + 1); }
};

}  // namespace minigo::runtime
