// Packs plain data into few bytes, and unpacks it. One function, `transfer`, serves both ways.
//
// A number takes a byte for every seven bits. Nothing is checked on the way back, since the bytes
// always come from the same build of minigo.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/binary/members.h"

namespace minigo::base {

inline constexpr uint8_t kMoreBytesFollow = 0x80;

// These keep a number near zero short, whatever its sign.
constexpr uint64_t zigzag(uint64_t number) { return (number << 1) ^ (0 - (number >> 63)); }
constexpr uint64_t unzigzag(uint64_t code) { return (code >> 1) ^ (0 - (code & 1)); }

class Packer {
 public:
  static constexpr bool kUnpacks = false;

  template <typename Number>
  void number(Number value) {
    auto code = static_cast<uint64_t>(value);
    if constexpr (std::is_signed_v<Number>) code = zigzag(code);
    for (; code >= kMoreBytesFollow; code >>= 7)
      bytes_ += static_cast<char>(code | kMoreBytesFollow);
    bytes_ += static_cast<char>(code);
  }

  // For an index or an address that is zero or else likely to be near `last`, which it replaces.
  template <typename Number>
  void near(Number value, uint64_t& last) {
    const auto plain = static_cast<uint64_t>(value);
    number(plain == 0 ? 0 : zigzag(plain - std::exchange(last, plain)) + 1);
  }

  void characters(std::span<const char> text) { bytes_.append(text.data(), text.size()); }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

class Unpacker {
 public:
  static constexpr bool kUnpacks = true;

  explicit Unpacker(const char* bytes) : next_(bytes) {}

  template <typename Number>
  void number(Number& value) {
    value = static_cast<Number>(std::is_signed_v<Number> ? unzigzag(take()) : take());
  }

  template <typename Number>
  void near(Number& value, uint64_t& last) {
    const uint64_t code = take();
    value = static_cast<Number>(code == 0 ? 0 : last += unzigzag(code - 1));
  }

  void characters(std::span<char> text) {
    std::copy_n(next_, text.size(), text.data());
    next_ += text.size();
  }

 private:
  uint64_t take() {
    uint64_t code = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<uint8_t>(*next_++);
      code |= static_cast<uint64_t>(byte & ~kMoreBytesFollow) << shift;
      if (byte < kMoreBytesFollow) return code;
    }
  }

  const char* next_;
};

template <typename Format, typename... Alternatives>
void transfer(Format& format, std::variant<Alternatives...>& value);

// Takes numbers, enumerations, sequences, variants and plain structs. `Format` is a Packer or an
// Unpacker, or derives from one and has a member `special` for each type that it treats otherwise.
template <typename Format, typename Value>
void transfer(Format& format, Value& value) {
  if constexpr (requires { format.special(value); }) {
    format.special(value);
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    format.number(value);
  } else if constexpr (requires { value.resize(0); }) {
    size_t size = value.size();
    format.number(size);
    value.resize(size);
    if constexpr (std::is_same_v<Value, std::vector<char>>) {
      format.characters(value);
    } else {
      for (auto& element : value) transfer(format, element);
    }
  } else {
    static_assert(std::is_aggregate_v<Value>);
    for_each_member(value, [&](auto& member) { transfer(format, member); });
  }
}

template <typename Format, typename... Alternatives>
void transfer(Format& format, std::variant<Alternatives...>& value) {
  using Variant = std::variant<Alternatives...>;
  static constexpr void (*kTransfers[])(Format&, Variant&) = {[](Format& inner, Variant& held) {
    if constexpr (Format::kUnpacks) held.template emplace<Alternatives>();
    transfer(inner, std::get<Alternatives>(held));
  }...};
  size_t index = value.index();
  format.number(index);
  kTransfers[index](format, value);
}

}  // namespace minigo::base
