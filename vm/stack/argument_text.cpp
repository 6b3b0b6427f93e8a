#include "vm/stack/argument_text.h"

#include <fmt/core.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text/quoting.h"
#include "base/text/runes.h"
#include "base/text/splitting.h"
#include "runtime/heap/heap.h"

namespace minigo::vm {
namespace {

using runtime::Kind;
using runtime::kWordSize;
using runtime::Type;

constexpr size_t kMostArguments = 10;
constexpr size_t kMostElements = 8;
constexpr size_t kMostTextBytes = 40;
constexpr size_t kLargestBoxedValue = 80;
constexpr int kDeepestValue = 3;

// Package unsafe or a data race can leave any bits in a value. The kernel does the copying, since
// it gives an error where a read of ours would give a signal.
bool copy_if_mapped(void* to, uint64_t address, size_t size) {
  const iovec local{to, size}, remote{reinterpret_cast<void*>(address), size};
  return process_vm_readv(getpid(), &local, 1, &remote, 1, 0) == static_cast<ssize_t>(size);
}

// Every descriptor has a pointer to itself.
bool is_descriptor(const Type* type) {
  const uint64_t table = reinterpret_cast<uint64_t>(type) + runtime::kInterfaceTableOffset;
  runtime::abi::InterfaceTable copy;
  return copy_if_mapped(&copy, table, sizeof copy) && copy.type == type;
}

std::string without_parentheses(std::string_view quoted) {
  std::string text;
  for (const char c : quoted) text += c == '(' ? "\\x28" : c == ')' ? "\\x29" : std::string(1, c);
  return text;
}

std::string short_name(const Type* type) {
  const std::string_view whole = type->string.view();
  const std::string_view start =
      base::whole_prefix(whole.substr(0, whole.find_first_of("(){")), kMostTextBytes);
  return std::string(start) + (start.size() < whole.size() ? "..." : "");
}

template <typename Float>
std::string float_text(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Inf" : "+Inf";
  return fmt::format("{}", value);
}

// A value, as a place among words that lie as they would in memory.
struct Place {
  Place at(uint64_t distance) const { return {words, offset + distance}; }
  const ArgumentWord& word(size_t index = 0) const { return words[offset / kWordSize + index]; }
  uint64_t bits() const { return word().bits >> offset % kWordSize * 8; }

  std::span<const ArgumentWord> words;
  uint64_t offset = 0;
};

class ValueWriter {
 public:
  ValueWriter(const runtime::Scheduler& scheduler, Reader reader)
      : heap_(scheduler.heap()),
        hides_own_addresses_(scheduler.host().is_repeatable()),
        reader_(reader) {}

  std::string text_of(const Type* type, Place place, int depth) const {
    if (type->kind == Kind::Struct || type->kind == Kind::Array)
      return aggregate_text(type, place, depth);
    if (type->kind == Kind::String) return string_text(place);
    if (type->kind == Kind::Slice) return slice_text(type->element, place, depth);
    if (is_complex(type)) return complex_text(type->size / 2, place);
    if (is_float(type)) return real_text(type->size, place);
    if (!place.word().is_known) return "?";
    if (type->kind == Kind::Interface) return interface_text(place, depth);
    return word_text(type, place.bits());
  }

 private:
  std::string word_text(const Type* type, uint64_t bits) const {
    if (type->kind == Kind::Bool) return read_small_value(type, &bits) != 0 ? "true" : "false";
    if (is_signed(type)) return std::to_string(read_signed_value(type, &bits));
    if (type->kind == Kind::Uintptr) return varies(bits) ? "?" : fmt::format("{:#x}", bits);
    if (is_unsigned(type)) return std::to_string(read_small_value(type, &bits));
    return bits == 0 ? "nil" : varies(bits) ? "non-nil" : fmt::format("{:#x}", bits);
  }

  // A seeded run prints the same every time, but only the heap's addresses repeat.
  bool varies(uint64_t address) const {
    constexpr uint64_t kLowestMapping = uint64_t{1} << 22;
    return hides_own_addresses_ && address >= kLowestMapping &&
           !heap_.covers(reinterpret_cast<void*>(address));
  }

  static std::string real_text(uint64_t size, Place place) {
    if (!place.word().is_known) return "?";
    if (size == sizeof(double)) return float_text(std::bit_cast<double>(place.bits()));
    return float_text(std::bit_cast<float>(static_cast<uint32_t>(place.bits())));
  }

  static std::string complex_text(uint64_t half, Place place) {
    const std::string imaginary = real_text(half, place.at(half));
    const bool has_sign = imaginary[0] == '-' || imaginary[0] == '+';
    return real_text(half, place) + (has_sign ? "" : "+") + imaginary + 'i';
  }

  // What is not on the heap is a constant, a global, or a local object of a call that is under way.
  bool read(void* to, const ArgumentWord& pointer, size_t size) const {
    if (reader_ != Reader::User || !pointer.is_known) return false;
    const bool may_be_freed = !pointer.is_root && heap_.statistics().collections != 0 &&
                              heap_.covers(reinterpret_cast<void*>(pointer.bits));
    return !may_be_freed && copy_if_mapped(to, pointer.bits, size);
  }

  // Empty if they cannot be read. What a root leads to is as safe as the root.
  std::vector<ArgumentWord> words_at(const ArgumentWord& pointer, size_t size) const {
    std::vector<uint64_t> memory(size / kWordSize + 1);
    std::vector<ArgumentWord> words;
    if (!read(memory.data(), pointer, size)) return words;
    for (const uint64_t bits : memory) words.push_back({bits, true, pointer.is_root});
    return words;
  }

  std::string string_text(Place place) const {
    if (!place.word(1).is_known) return "?";
    const uint64_t length = place.word(1).bits;
    // A little more is read than is shown, so that the last character is whole.
    std::string start(std::min(length, kMostTextBytes + sizeof(base::Rune)), '\0');
    if (length != 0 && !read(start.data(), place.word(), start.size()))
      return fmt::format("<len {}>", length);
    return without_parentheses(base::quote_start(start, kMostTextBytes));
  }

  // Elements can change while they are read, so none is shown that has a pointer to follow.
  std::string slice_text(const Type* element, Place place, int depth) const {
    if (place.word().is_known && place.word().bits == 0) return "nil";
    if (!place.word(1).is_known) return "?";
    const uint64_t length = place.word(1).bits, shown = std::min(length, kMostElements);
    if (length == 0) return place.word().is_known ? "[]" : "<len 0>";
    const bool is_plain = !element->has_pointers() && element->size <= 2 * kWordSize;
    const std::vector<ArgumentWord> words =
        is_plain ? words_at(place.word(), shown * element->size) : std::vector<ArgumentWord>();
    if (words.empty()) return fmt::format("<len {}>", length);
    std::vector<std::string> parts;
    for (uint64_t i = 0; i < shown; ++i)
      parts.push_back(text_of(element, {words, i * element->size}, depth + 1));
    if (shown < length) parts.push_back(fmt::format("... len {}", length));
    return '[' + base::join(parts, " ") + ']';
  }

  std::string aggregate_text(const Type* type, Place place, int depth) const {
    if (type->size == 0) return "{}";
    if (depth >= kDeepestValue) return "{...}";
    const bool is_array = type->kind == Kind::Array;
    const size_t count = is_array ? static_cast<size_t>(type->length) : type->fields.size();
    std::vector<std::string> parts;
    for (size_t i = 0; i < std::min(count, kMostElements); ++i) {
      if (is_array) {
        parts.push_back(text_of(type->element, place.at(i * type->element->size), depth + 1));
      } else if (const runtime::Field& field = type->fields[i]; field.name.view() != "_") {
        parts.push_back(fmt::format("{}:{}", field.name.view(),
                                    text_of(field.type, place.at(field.offset), depth + 1)));
      }
    }
    if (count > kMostElements) parts.emplace_back("...");
    return (is_array ? '[' : '{') + base::join(parts, " ") + (is_array ? ']' : '}');
  }

  std::string interface_text(Place place, int depth) const {
    const Type* type = runtime::dynamic_type(reinterpret_cast<void*>(place.bits()));
    if (type == nullptr) return "nil";
    if (!is_descriptor(type)) return "?";
    const std::string name = short_name(type) + ' ';
    if (type->direct()) return name + text_of(type, place.at(kWordSize), depth + 1);
    if (type->size > kLargestBoxedValue || depth >= kDeepestValue) return name + "...";
    const std::vector<ArgumentWord> box = words_at(place.word(1), type->size);
    return name + (box.empty() ? "..." : text_of(type, {box}, depth + 1));
  }

  const runtime::Heap& heap_;
  const bool hides_own_addresses_;
  const Reader reader_;
};

}  // namespace

std::string argument_text(const runtime::Scheduler& scheduler, Reader reader,
                          std::span<const bytecode::Parameter> parameters,
                          std::span<const ArgumentWord> words) {
  const ValueWriter writer(scheduler, reader);
  std::vector<std::string> parts;
  for (const bytecode::Parameter& parameter :
       parameters.first(std::min(parameters.size(), kMostArguments))) {
    // The callee may have changed a large value, of which it has the only copy.
    const std::string value =
        parameter.travels_by_address
            ? "{...}"
            : writer.text_of(parameter.type, {words.subspan(parameter.first_word)}, 0);
    parts.push_back(parameter.name.empty() ? value : fmt::format("{}={}", parameter.name, value));
  }
  if (parameters.size() > kMostArguments) parts.emplace_back("...");
  return base::join(parts, ", ");
}

}  // namespace minigo::vm
