// Printing the operands that need no Go code: those in which nothing has a method to print itself
// with, under a verb that suits them. Package fmt deals with every other operand.
#include <algorithm>
#include <vector>

#include "runtime/memory/map.h"
#include "runtime/memory/type_table.h"
#include "stdlib/native/fmt_format.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Interface;
using runtime::Kind;
using runtime::Type;
using vm::Bytes;
using vm::NativeCall;
using vm::read_slots;

bool precedes(const Type* type, const void* a, const void* b) {
  if (type->kind == Kind::String) {
    return read_slots<runtime::String>(a).view() < read_slots<runtime::String>(b).view();
  }
  const uint64_t sign = is_signed(type) ? uint64_t{1} << 63 : 0;
  return (runtime::direct_word(type, a) ^ sign) < (runtime::direct_word(type, b) ^ sign);
}

class PlainPrinter {
 public:
  PlainPrinter(NativeCall& call, TextBuffer& text, Rune verb, const Options& options)
      : call_(call), text_(text), verb_(verb), options_(options) {}

  // Writes nothing if the operand is not plain.
  bool print(const Interface& operand) {
    if (operand.type == nullptr) {
      if (verb_ != 'v' && verb_ != 'T') return false;
      print_padded(text_, "<nil>", options_);
      return true;
    }
    if (verb_ == 'T') return print_string(text_, operand.type->string.view(), 's', options_);
    if (verb_ == 'p' || verb_ == 'w') return false;
    const size_t start = text_.size();
    if (value(operand.type, runtime::value_address(operand), 0)) return true;
    text_.truncate(start);
    return false;
  }

 private:
  // Keeps the C++ stack small, even for a slice that holds itself.
  static constexpr int kDeepest = 16;

  // Goes by names alone. Package fmt finds out whether the signatures fit.
  bool may_print_itself(const Type* type) const {
    const bool may_have_methods =
        type->package_path.length != 0 || type->kind == Kind::Struct || type->kind == Kind::Pointer;
    if (!may_have_methods || type->kind == Kind::Interface) return false;
    const bool wants_text = verb_ == 'v' || suits_text(verb_);
    const runtime::List<runtime::Method> methods = call_.types().methods(type);
    return std::any_of(methods.begin(), methods.end(), [&](const runtime::Method& method) {
      const std::string_view name = method.name.view();
      return name == "Format" ||
             (wants_text && (name == "String" || name == "Error" || name == "GoString"));
    });
  }

  bool value(const Type* type, const void* address, int depth) {
    if (may_print_itself(type)) return false;
    if (is_integer(type)) {
      return print_integer(text_, runtime::direct_word(type, address), is_signed(type), verb_,
                           options_);
    }
    switch (type->kind) {
      case Kind::String:
        return print_string(text_, read_slots<runtime::String>(address).view(), verb_, options_);
      case Kind::Bool:
        if (verb_ != 'v' && verb_ != 't') return false;
        print_padded(text_, read_slots<bool>(address) ? "true" : "false", options_);
        return true;
      case Kind::Float32:
        return print_float(text_, read_slots<float>(address), true, verb_, options_);
      case Kind::Float64:
        return print_float(text_, read_slots<double>(address), false, verb_, options_);
      case Kind::Complex64:
        return complex<float>(address);
      case Kind::Complex128:
        return complex<double>(address);
      default:
        return !options_.go_syntax && depth < kDeepest && composite(type, address, depth + 1);
    }
  }

  template <typename Part>
  bool complex(const void* address) {
    const auto* parts = static_cast<const Part*>(address);
    return print_complex(text_, read_slots<Part>(parts), read_slots<Part>(parts + 1),
                         sizeof(Part) == sizeof(float), verb_, options_);
  }

  bool composite(const Type* type, const void* address, int depth) {
    switch (type->kind) {
      case Kind::Slice: {
        const auto slice = read_slots<runtime::Slice>(address);
        call_.reads(slice.data, static_cast<size_t>(slice.length) * type->element->size);
        return elements(type->element, slice.data, static_cast<size_t>(slice.length), depth);
      }
      case Kind::Array:
        return elements(type->element, address, static_cast<size_t>(type->length), depth);
      case Kind::Struct:
        return fields(type, address, depth);
      case Kind::Map:
        return entries(type, read_slots<const runtime::Map*>(address), depth);
      case Kind::Interface: {
        const auto inner = read_slots<Interface>(address);
        if (inner.type != nullptr) return value(inner.type, runtime::value_address(inner), depth);
        text_.add("<nil>");
        return true;
      }
      case Kind::Pointer: {
        const void* target = read_slots<const void*>(address);
        if (target == nullptr && verb_ == 'v') return print({});
        if (depth > 1 || target == nullptr || type->element->kind != Kind::Struct) return false;
        call_.reads(target, type->element->size);
        text_.add('&');
        return value(type->element, target, depth);
      }
      default:
        return false;
    }
  }

  bool elements(const Type* element, const void* first, size_t count, int depth) {
    const auto* bytes = static_cast<const char*>(first);
    if (element->kind == Kind::Uint8 && suits_text(verb_)) {
      return print_string(text_, {bytes, count}, verb_, options_);
    }
    text_.add('[');
    for (size_t i = 0; i < count; ++i) {
      if (i > 0) text_.add(' ');
      if (!value(element, bytes + i * element->size, depth)) return false;
    }
    text_.add(']');
    return true;
  }

  bool fields(const Type* type, const void* address, int depth) {
    text_.add('{');
    for (const runtime::Field& field : type->fields) {
      if (&field != type->fields.begin()) text_.add(' ');
      if (options_.field_names) {
        text_.add(field.name.view());
        text_.add(':');
      }
      if (!value(field.type, static_cast<const char*>(address) + field.offset, depth)) return false;
    }
    text_.add('}');
    return true;
  }

  // Only for keys that are strings or integers.
  bool entries(const Type* type, const runtime::Map* map, int depth) {
    const Type* key = type->key;
    if (key->kind != Kind::String && !is_integer(key)) return false;
    call_.reads(map);
    std::vector<std::pair<const void*, const void*>> sorted;
    for (runtime::MapIterator next = runtime::map_iterate(map, 0);;) {
      if (runtime::map_next(next) != runtime::MapStatus::Ok) return false;
      if (next.key == nullptr) break;
      sorted.emplace_back(next.key, next.element);
    }
    std::stable_sort(sorted.begin(), sorted.end(), [key](const auto& a, const auto& b) {
      return precedes(key, a.first, b.first);
    });
    text_.add("map[");
    for (size_t i = 0; i < sorted.size(); ++i) {
      if (i > 0) text_.add(' ');
      if (!value(key, sorted[i].first, depth)) return false;
      text_.add(':');
      if (!value(type->element, sorted[i].second, depth)) return false;
    }
    text_.add(']');
    return true;
  }

  NativeCall& call_;
  TextBuffer& text_;
  Rune verb_;
  const Options& options_;
};

// Prints up to the first operand that is not plain, and tells whether there is one.
bool advance(NativeCall& call, TextBuffer& text, std::string_view format, Operands operands,
             Cursor& cursor, Options& options) {
  while (next_verb(text, format, operands, cursor, options)) {
    if (!PlainPrinter(call, text, cursor.verb, options).print(operands[cursor.next - 1]))
      return true;
  }
  return false;
}

Bytes append_plain(NativeCall& call, Bytes bytes, vm::Slice<Interface> operands, bool line) {
  const auto is_string = [&](size_t i) {
    return operands[i].type != nullptr && operands[i].type->kind == Kind::String;
  };
  TextBuffer text;
  const Options options;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (i > 0 && (line || (!is_string(i - 1) && !is_string(i)))) text.add(' ');
    if (!PlainPrinter(call, text, 'v', options).print(operands[i])) return {};
  }
  if (line) text.add('\n');
  return call.append(bytes, text.view());
}

Bytes append_plainf(NativeCall& call, Bytes bytes, std::string_view format,
                    vm::Slice<Interface> operands) {
  TextBuffer text;
  Cursor cursor;
  Options options;
  if (advance(call, text, format, {operands.data, operands.size()}, cursor, options)) return {};
  if (cursor.next < operands.size() && !cursor.reordered) return {};
  return call.append(bytes, text.view());
}

}  // namespace

void bind_fmt(vm::NativePackage& fmt) {
  fmt.bind<&append_plain>("appendPlain");
  fmt.bind<&append_plainf>("appendPlainf");
  fmt.bind("advance", [](NativeCall& call, Bytes bytes, std::string_view format,
                         vm::Slice<Interface> operands, Cursor& cursor, Options& options) {
    TextBuffer text;
    const bool found =
        advance(call, text, format, {operands.data, operands.size()}, cursor, options);
    return std::pair(call.append(bytes, text.view()), found);
  });
  fmt.bind("appendOperand",
           [](NativeCall& call, Bytes bytes, Interface operand, Rune verb, Options& options) {
             TextBuffer text;
             const bool printed = PlainPrinter(call, text, verb, options).print(operand);
             return std::pair(call.append(bytes, text.view()), printed);
           });
}

}  // namespace minigo::stdlib
