#include "vm/operations/printing.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "runtime/types/type.h"
#include "vm/stack/slots.h"

namespace minigo::vm {
namespace {

using runtime::Kind;

// As strconv's format 'g' with the fewest digits, which has an exponent from a million up.
template <typename Float>
std::string format_float(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Inf" : "+Inf";
  const bool is_moderate = value == 0 || (std::abs(value) >= Float(1e-4) && std::abs(value) < 1e6);
  const auto form = is_moderate ? std::chars_format::fixed : std::chars_format::scientific;
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), value, form).ptr};
}

template <typename Float>
std::string format_complex(const std::byte* parts) {
  const std::string imaginary = format_float(read_slots<Float>(parts + sizeof(Float)));
  const bool has_sign = imaginary[0] == '+' || imaginary[0] == '-';
  return fmt::format("({}{}{}i)", format_float(read_slots<Float>(parts)), has_sign ? "" : "+",
                     imaginary);
}

std::string indent_lines(std::string_view text) {
  std::string indented;
  for (const char character : text) {
    indented += character;
    if (character == '\n') indented += '\t';
  }
  return indented;
}

}  // namespace

std::string format_printed(const runtime::Interface& value) {
  if (value.type == nullptr) return "(0x0,0x0)";
  const Kind kind = value.type->kind;
  const auto* bytes = static_cast<const std::byte*>(runtime::value_address(value));
  if (is_signed(value.type)) return std::to_string(read_signed_value(value.type, bytes));
  if (is_unsigned(value.type)) return std::to_string(read_small_value(value.type, bytes));
  switch (kind) {
    case Kind::Bool:
      return read_small_value(value.type, bytes) != 0 ? "true" : "false";
    case Kind::Float32:
      return format_float(read_slots<float>(bytes));
    case Kind::Float64:
      return format_float(read_slots<double>(bytes));
    case Kind::Complex64:
      return format_complex<float>(bytes);
    case Kind::Complex128:
      return format_complex<double>(bytes);
    case Kind::String:
      return std::string(read_slots<runtime::String>(bytes).view());
    case Kind::Slice: {
      const auto slice = read_slots<runtime::Slice>(bytes);
      return fmt::format("[{}/{}]{}", slice.length, slice.capacity, slice.data);
    }
    case Kind::Interface: {
      const auto inner = read_slots<runtime::Interface>(bytes);
      return fmt::format("({},{:#x})", static_cast<const void*>(inner.type), inner.word);
    }
    default:
      return fmt::format("{:#x}", value.word);
  }
}

std::string format_panic_value(const runtime::Interface& value) {
  const runtime::Type& type = *value.type;
  const std::string_view name = type.string.view();
  if (type.kind > Kind::Complex128 && type.kind != Kind::String) {
    return fmt::format("({}) {:#x}", name, value.word);
  }
  std::string text = indent_lines(format_printed(value));
  if (type.package_path.length == 0) return text;
  if (type.kind == Kind::String) return fmt::format("{}(\"{}\")", name, text);
  const bool has_brackets = type.kind >= Kind::Complex64;
  return has_brackets ? fmt::format("{}{}", name, text) : fmt::format("{}({})", name, text);
}

}  // namespace minigo::vm
