// Moving C++ values in and out of a frame's eight-byte slots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace minigo::vm {

template <typename Value>
inline constexpr size_t kSlotBytesOf = (sizeof(Value) + 7) / 8 * 8;

template <typename Value>
[[gnu::always_inline]] inline Value read_slots(const void* slots) {
  static_assert(std::is_trivially_copyable_v<Value>);
  Value value;
  std::memcpy(static_cast<void*>(&value), slots, sizeof value);
  return value;
}

// An integer or a bool fills its slot.
template <typename Value>
[[gnu::always_inline]] inline void write_slots(void* slots, const Value& value) {
  static_assert(std::is_trivially_copyable_v<Value>);
  if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    const auto extended = static_cast<int64_t>(value);
    std::memcpy(slots, &extended, sizeof extended);
  } else {
    std::memcpy(slots, &value, sizeof value);
  }
}

}  // namespace minigo::vm
