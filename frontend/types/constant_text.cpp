// Constants as text.
#include <fmt/core.h>

#include "base/text/runes.h"
#include "frontend/types/constant_representation.h"

namespace minigo::types {

std::string quote_truncated(std::string_view text) {
  constexpr size_t kMaxCharacters = 72;
  constexpr std::string_view kEllipsis = "...";
  const std::string quoted = quote(text.substr(0, 4 * kMaxCharacters));
  size_t characters = 0;
  size_t cut = 0;
  for (size_t i = 0; i < quoted.size(); ++i) {
    if (base::is_continuation(quoted[i])) continue;
    if (characters++ == kMaxCharacters - kEllipsis.size()) cut = i;
  }
  return characters <= kMaxCharacters ? quoted : quoted.substr(0, cut).append(kEllipsis);
}

std::string ConstantValue::short_string() const {
  switch (kind_) {
    case ConstantKind::String:
      return quote_truncated(string_value());
    case ConstantKind::Float:
      return Large::payload<BigFloat>(*this).short_string();
    case ConstantKind::Complex:
      return fmt::format("({} + {}i)", real().short_string(), imaginary().short_string());
    default:
      return exact_string();
  }
}

std::string ConstantValue::exact_string() const {
  switch (kind_) {
    case ConstantKind::Bool:
      return bool_value() ? "true" : "false";
    case ConstantKind::String:
      return quote(string_value());
    case ConstantKind::Int:
      return large_ == nullptr ? std::to_string(small_)
                               : Large::payload<mpz_class>(*this).get_str();
    case ConstantKind::Float:
      return Large::payload<BigFloat>(*this).exact_string();
    case ConstantKind::Complex:
      return fmt::format("({} + {}i)", real().exact_string(), imaginary().exact_string());
    default:
      return "unknown";
  }
}

ConstantValue code_point_to_string(const ConstantValue& x) {
  if (x.is_unknown()) return x;
  std::string encoding;
  base::push_rune(encoding, base::rune_of(x.to_int64().value_or(base::kRuneError)));
  return ConstantValue::of_string(std::move(encoding));
}

}  // namespace minigo::types
