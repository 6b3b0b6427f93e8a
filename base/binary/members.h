// Visits the members of a plain struct without naming them.
#pragma once

#include <cstddef>

namespace minigo::base {

struct AnyMember {
  template <typename Type>
  operator Type() const;  // NOLINT(google-explicit-constructor)
};

// A struct has as many members as its braces take values.
template <typename Struct, typename... Members>
constexpr size_t member_count() {
  if constexpr (requires { Struct{Members{}..., AnyMember{}}; }) {
    return member_count<Struct, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

// Calls `visit` with each member, in order. `Struct` is an aggregate with no base and no arrays.
template <typename Struct, typename Visit>
void for_each_member([[maybe_unused]] Struct& value, Visit visit) {
  constexpr size_t kCount = member_count<Struct>();
  static_assert(kCount <= 14);
  [[maybe_unused]] const auto visit_all = [&](auto&... members) { (visit(members), ...); };
#define MINIGO_MEMBERS(count, ...)   \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    visit_all(__VA_ARGS__);          \
  }
  MINIGO_MEMBERS(1, a)
  MINIGO_MEMBERS(2, a, b)
  MINIGO_MEMBERS(3, a, b, c)
  MINIGO_MEMBERS(4, a, b, c, d)
  MINIGO_MEMBERS(5, a, b, c, d, e)
  MINIGO_MEMBERS(6, a, b, c, d, e, f)
  MINIGO_MEMBERS(7, a, b, c, d, e, f, g)
  MINIGO_MEMBERS(8, a, b, c, d, e, f, g, h)
  MINIGO_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  MINIGO_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  MINIGO_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  MINIGO_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  MINIGO_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  MINIGO_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
#undef MINIGO_MEMBERS
}

}  // namespace minigo::base
