// What a ConstantValue holds when it is more than a small integer. For constant*.cpp alone.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "frontend/types/big_float.h"
#include "frontend/types/constant.h"

namespace minigo::types {

// Long concatenations are joined only when read, or a + b + c + ... would take quadratic memory.
struct Rope {
  uint64_t length;
  mutable std::string text;
  mutable std::shared_ptr<const Rope> left, right;  // Null once `text` is whole.

  const std::string& flatten() const {
    if (left == nullptr) return text;
    text.reserve(length);
    for (std::vector<const Rope*> pending{right.get(), left.get()}; !pending.empty();) {
      const Rope* piece = pending.back();
      pending.pop_back();
      if (piece->left == nullptr) {
        text += piece->text;
      } else {
        pending.insert(pending.end(), {piece->right.get(), piece->left.get()});
      }
    }
    left = right = nullptr;
    return text;
  }
};

struct ComplexParts {
  ConstantValue real, imaginary;  // Each an Int or a Float.
};

// Converts between a ConstantValue and what its `large_` holds: an mpz_class for an Int, a
// BigFloat, ComplexParts or a Rope.
struct ConstantRepresentation {
  template <class T>
  static ConstantValue wrap(ConstantKind kind, T payload) {
    return {kind, 0, std::make_shared<const T>(std::move(payload))};
  }
  template <class T>
  static const T& payload(const ConstantValue& x) {
    return *static_cast<const T*>(x.large_.get());
  }

  static bool is_small(const ConstantValue& x) {
    return x.kind_ == ConstantKind::Int && x.large_ == nullptr;
  }
  static int64_t small(const ConstantValue& x) { return x.small_; }

  static ConstantValue of_integer(mpz_class x) {
    if (x.fits_slong_p()) return ConstantValue::of_int(x.get_si());
    return wrap(ConstantKind::Int, std::move(x));
  }
  static mpz_class integer(const ConstantValue& x) {
    return is_small(x) ? mpz_class(x.small_) : payload<mpz_class>(x);
  }

  static ConstantValue of_float(BigFloat x) {
    return x.overflowed() ? ConstantValue() : wrap(ConstantKind::Float, std::move(x));
  }
  static BigFloat real(const ConstantValue& x) {
    switch (x.kind_) {
      case ConstantKind::Int:
        return BigFloat(integer(x));
      case ConstantKind::Float:
        return payload<BigFloat>(x);
      case ConstantKind::Complex:
        return real(x.real());
      default:
        return {};
    }
  }

  static ConstantValue concatenate(const ConstantValue& x, const ConstantValue& y) {
    constexpr uint64_t kCopiedLength = 256;
    if (x.string_length() == 0) return y;
    if (y.string_length() == 0) return x;
    const uint64_t length = x.string_length() + y.string_length();
    if (length <= kCopiedLength)
      return ConstantValue::of_string(x.string_value() + y.string_value());
    if (length > kMaxConstantStringLength) return {};
    return wrap(ConstantKind::String,
                Rope{length, "", std::static_pointer_cast<const Rope>(x.large_),
                     std::static_pointer_cast<const Rope>(y.large_)});
  }
};

using Large = ConstantRepresentation;

}  // namespace minigo::types
