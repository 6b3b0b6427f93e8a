#include "tools/debug/printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/splitting.h"
#include "runtime/maps/map.h"
#include "tools/debug/guarded_reading.h"
#include "tools/debug/operators.h"
#include "tools/debug/runtime_objects.h"
#include "vm/stack/frames.h"

namespace minigo::tools::debug {
namespace {

constexpr size_t kMostElements = 64, kMostStringBytes = 1024;
constexpr int kMostDepth = 5, kMostPointers = 2, kMostValues = 1000;

using MapEntry = std::pair<Value, Value>;

// In the order of the keys if they have one, since the table's own order helps nobody.
std::vector<MapEntry> entries_of(const Value& map, uint64_t most) {
  constexpr int64_t kLargestSorted = 10'000;
  const Type* key = map.type->key;
  const bool sorts =
      (is_integer(key) || key->kind == Kind::String) && map.length() <= kLargestSorted;
  std::vector<MapEntry> entries;
  runtime::WriteBarrier barrier;  // It is off: a seeded run never stops while marking.
  runtime::MapIterator iterator = map_iterate(map.read<const runtime::Map*>(), 0);
  while ((sorts || entries.size() < most) &&
         map_next(barrier, iterator) == runtime::MapStatus::Ok && iterator.key != nullptr) {
    entries.emplace_back(Value{key, static_cast<const std::byte*>(iterator.key)},
                         Value{map.type->element, static_cast<const std::byte*>(iterator.element)});
  }
  if (sorts) {
    std::ranges::sort(entries, [](const MapEntry& x, const MapEntry& y) {
      return truth_of(apply_binary(syntax::Operator::Less, x.first, y.first));
    });
  }
  if (entries.size() > most) entries.resize(most);
  return entries;
}

template <typename Real>
std::string print_real(Real real) {
  if (std::isnan(real)) return "NaN";
  return std::isinf(real) ? (real > 0 ? "+Inf" : "-Inf") : fmt::format("{}", real);
}

template <typename Real>
std::string print_complex(const Value& value) {
  const auto [real, imaginary] = value.read<std::array<Real, 2>>();
  return fmt::format("({} + {}i)", print_real(real), print_real(imaginary));
}

std::string print_list(std::vector<std::string> items, int64_t total) {
  if (std::ssize(items) < total)
    items.push_back(fmt::format("...+{} more", total - std::ssize(items)));
  return '[' + base::join(items, ", ") + ']';
}

// Prints one value, within a budget for all its parts.
class Printing {
 public:
  // How far in a value is. Inside a list its type goes without saying.
  struct Depth {
    Depth inside(bool names_type) const { return {levels + 1, pointers, names_type}; }

    int levels = 0, pointers = 0;
    bool names_type = true;
  };

  explicit Printing(vm::Machine& machine) : machine_(machine) {}

  std::string print(const Value& value, Depth depth) {
    if (value.is_nil()) return "nil";
    if (value.type == nullptr) return print_constant(value.constant);
    ++printed_;
    if (is_signed(value.type)) return std::to_string(static_cast<int64_t>(value.bits()));
    if (is_unsigned(value.type)) return std::to_string(value.bits());
    switch (value.type->kind) {
      case Kind::Bool:
        return truth_of(value) ? "true" : "false";
      case Kind::Float32:
        return print_real(value.read<float>());
      case Kind::Float64:
        return print_real(value.read<double>());
      case Kind::Complex64:
        return print_complex<float>(value);
      case Kind::Complex128:
        return print_complex<double>(value);
      case Kind::String:
        return base::quote_start(value.read<runtime::String>().view(), kMostStringBytes);
      case Kind::UnsafePointer:
        return fmt::format("unsafe.Pointer({:#x})", value.read<uint64_t>());
      default:
        return print_composite(value, depth);
    }
  }

  std::vector<Printer::Child> parts_of_channel(const ChannelState& state, Depth depth) {
    std::vector<std::string> buffer;
    for (const Value& value : state.buffer) buffer.push_back(print(value, depth.inside(false)));
    const auto queue = [&](const std::vector<ChannelState::Waiter>& waiters) {
      std::vector<std::string> items;
      for (const auto& [goroutine, sent] : waiters) {
        items.push_back(fmt::format("goroutine {}{}", goroutine,
                                    sent ? " sending " + print(*sent, depth.inside(false)) : ""));
      }
      if (items.size() == kMostElements) items.emplace_back("...");
      return print_list(std::move(items), 0);
    };
    return {{"buffer", {}, print_list(std::move(buffer), state.length)},
            {"sendq", {}, queue(state.sendq)},
            {"recvq", {}, queue(state.recvq)},
            {"closed", {}, state.is_closed ? "true" : "false"}};
  }

 private:
  static std::string print_constant(const types::ConstantValue& constant) {
    if (constant.kind() == types::ConstantKind::Float) return print_real(constant.to_double());
    if (constant.kind() != types::ConstantKind::String) return constant.short_string();
    return base::quote_start(constant.string_value(), kMostStringBytes);
  }

  std::string print_composite(const Value& value, Depth depth) {
    const std::string type = depth.names_type ? value.type_name() + ' ' : "";
    if (!value.is(Kind::Struct) && !value.is(Kind::Array) && value.holds_nil()) return type + "nil";
    if (value.is(Kind::Func)) return vm::code_of(value.read<const runtime::Closure*>()).name;
    if (value.is(Kind::Pointer)) return print_pointer(value, depth);
    if (depth.levels > kMostDepth || printed_ > kMostValues) return type + "{...}";
    switch (value.type->kind) {
      case Kind::Interface: {
        const Value held = value.target();
        return fmt::format("{}({}) {}", value.type_name(), held.type_name(),
                           print(held, depth.inside(false)));
      }
      case Kind::Struct:
        return type + '{' + print_fields(value, depth) + '}';
      case Kind::Map:
        return type + print_entries(value, depth);
      case Kind::Chan:
        return type + print_channel(value, depth);
      default:
        const bool has_sizes = value.is(Kind::Slice) && depth.names_type;
        return (has_sizes ? fmt::format("{}len: {}, cap: {}, ", type, value.length(),
                                        value.read<runtime::Slice>().capacity)
                          : type) +
               print_elements(value, depth);
    }
  }

  std::string print_pointer(const Value& pointer, Depth depth) {
    if (++depth.pointers <= kMostPointers) return '*' + print(pointer.target(), depth);
    return fmt::format("({})({:#x})", pointer.type_name(), pointer.read<uint64_t>());
  }

  std::string print_fields(const Value& value, Depth depth) {
    if (std::optional<std::string> text = describe_sync_object(machine_, value)) return *text;
    std::vector<std::string> fields;
    for (const runtime::Field& field : value.type->fields) {
      if (field.name.view() == "_") continue;
      fields.push_back(
          fmt::format("{}: {}", field.name.view(),
                      print(value.part(field.type, field.offset), depth.inside(true))));
    }
    return base::join(fields, ", ");
  }

  std::string print_elements(const Value& list, Depth depth) {
    std::vector<std::string> items;
    for (int64_t i = 0; i < list.length() && items.size() < kMostElements; ++i) {
      items.push_back(print(list.element(i), depth.inside(false)));
    }
    return print_list(std::move(items), list.length());
  }

  std::string print_entries(const Value& map, Depth depth) {
    std::vector<std::string> items;
    for (const auto& [key, element] : entries_of(map, kMostElements)) {
      items.push_back(print(key, depth.inside(false)) + ": " + print(element, depth.inside(false)));
    }
    return print_list(std::move(items), map.length());
  }

  std::string print_channel(const Value& channel, Depth depth) {
    const ChannelState state = state_of_channel(channel, kMostElements);
    std::vector<std::string> parts;
    for (const Printer::Child& part : parts_of_channel(state, depth)) {
      parts.push_back(part.name + ": " + part.text);
    }
    return fmt::format("{}/{} {{{}}}", state.length, state.capacity, base::join(parts, ", "));
  }

  vm::Machine& machine_;
  int printed_ = 0;
};

}  // namespace

std::string Printer::print(const Value& value) const {
  std::string text;
  const bool is_read = try_reading([&] { text = Printing(machine_).print(value, {}); });
  return is_read ? text : "(unreadable)";
}

bool Printer::has_children(const Value& value) {
  if (value.is(Kind::Struct)) return !value.type->fields.empty();
  bool has_any = false;
  try_reading([&] {
    if (value.is(Kind::Array) || value.is(Kind::Slice) || value.is(Kind::Map)) {
      has_any = value.length() > 0;
    } else if (value.is(Kind::Pointer) || value.is(Kind::Interface) || value.is(Kind::Chan)) {
      has_any = !value.holds_nil();
    }
  });
  return has_any;
}

std::vector<Printer::Child> Printer::children(const Value& value, uint64_t start,
                                              uint64_t count) const {
  std::vector<Child> found;
  if (value.is(Kind::Pointer) || value.is(Kind::Interface)) {
    const Value target = value.target();
    const bool opens =
        target.is(Kind::Struct) || (value.is(Kind::Interface) && target.is(Kind::Pointer));
    if (opens && has_children(target)) return children(target, start, count);
    found.push_back({value.is(Kind::Pointer) ? "*" : "data", target});
  } else if (value.is(Kind::Chan)) {
    found = Printing(machine_).parts_of_channel(state_of_channel(value, kMostElements), {});
  } else if (value.is(Kind::Struct)) {
    for (const runtime::Field& field : value.type->fields) {
      found.push_back({std::string(field.name.view()), value.part(field.type, field.offset)});
    }
  } else if (value.is(Kind::Map)) {
    const std::vector<MapEntry> entries = entries_of(value, start + count);
    for (uint64_t i = start; i < entries.size(); ++i) {
      found.push_back({print(entries[i].first), entries[i].second});
      found.back().value->entry = std::make_shared<const MapEntry>(value, entries[i].first);
    }
  } else {
    for (uint64_t i = start; i < std::min<uint64_t>(start + count, value.length()); ++i) {
      found.push_back({fmt::format("[{}]", i), value.element(static_cast<int64_t>(i))});
    }
  }
  return found;
}

}  // namespace minigo::tools::debug
