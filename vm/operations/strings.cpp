// The operations that join, compare and convert strings.
#include <algorithm>
#include <span>

#include "base/text/runes.h"
#include "runtime/sched/bulk_work.h"
#include "vm/operations/binding.h"
#include "vm/stack/execution_context.h"

namespace minigo::vm {
namespace {

using runtime::bulk_result;
using runtime::bulk_work;
using runtime::String;

// A string of one byte points in here, and so costs no allocation.
constexpr auto kEveryByte = [] {
  std::array<char, 256> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i);
  return bytes;
}();

int64_t encode_rune(int64_t rune, char (&bytes)[base::kMaxRuneWidth]) {
  return static_cast<int64_t>(base::write_rune(base::rune_of(rune), bytes));
}

char* room_for_text(Goroutine& g, int64_t length, char* buffer) {
  if (buffer != nullptr && length <= bytecode::kBufferBytes) return buffer;
  return static_cast<char*>(allocated(cache_of(g).allocate_bytes(static_cast<size_t>(length))));
}

// As in Go, the capacity of a converted string fills the block that it takes.
Words allocate_rounded(Goroutine& g, runtime::Kind kind, int64_t length) {
  const runtime::Type* element = ExecutionContext::of(g).types().basic(kind);
  const int64_t capacity = runtime::rounded_capacity(element, length);
  return words(allocated(cache_of(g).allocate_array(element, static_cast<size_t>(capacity))),
               capacity);
}

Words concatenate(Goroutine& g, const String* first, size_t count, char* buffer) {
  const std::span parts(first, count);
  int64_t length = 0;
  for (const String& part : parts) length += part.length;
  for (const String& part : parts) {
    if (part.length == length) return words(part.data, length);
  }
  char* const data = room_for_text(g, length, buffer);
  bulk_work(g, length, [=] {
    char* next = data;
    for (const String& part : parts) next = std::copy_n(part.data, part.length, next);
  });
  return words(data, length);
}

Words concatenate_two(Goroutine& g, const char* first, int64_t first_length, const char* second,
                      int64_t second_length, char* buffer) {
  const String parts[] = {{first, first_length}, {second, second_length}};
  return concatenate(g, parts, std::size(parts), buffer);
}

Words bytes_to_string(Goroutine& g, const char* bytes, int64_t length, char* buffer) {
  if (length == 0) return {};
  if (length == 1) return words(&kEveryByte[static_cast<uint8_t>(bytes[0])], 1);
  char* const data = room_for_text(g, length, buffer);
  runtime::move_bytes(g, data, bytes, length);
  return words(data, length);
}

Words string_to_bytes(Goroutine& g, const char* text, int64_t length, char* buffer) {
  const bool fits = buffer != nullptr && length <= bytecode::kBufferBytes;
  const Words array = fits ? words(buffer, bytecode::kBufferBytes)
                           : allocate_rounded(g, runtime::Kind::Uint8, length);
  runtime::move_bytes(g, reinterpret_cast<char*>(array.first), text, length);
  return array;
}

Words string_to_runes(Goroutine& g, const char* text, size_t length, int64_t count) {
  const Words array = allocate_rounded(g, runtime::Kind::Int32, count);
  const std::span runes(reinterpret_cast<int32_t*>(array.first), static_cast<size_t>(count));
  bulk_work(g, length, [=] {
    std::string_view rest(text, length);
    for (int32_t& rune : runes) {
      const base::DecodedRune next = base::first_rune(rest);
      rune = next.rune;
      rest.remove_prefix(next.width);
    }
  });
  return array;
}

// Returns the length. It only counts if `data` is null, and stops short of `room` if another
// goroutine has changed the runes since they were counted.
int64_t encode_runes(std::span<const int32_t> runes, char* data, int64_t room) {
  char scratch[base::kMaxRuneWidth];
  int64_t length = 0;
  for (const int32_t rune : runes) {
    const int64_t width = encode_rune(rune, scratch);
    if (length + width > room) break;
    if (data != nullptr) std::copy_n(scratch, width, data + length);
    length += width;
  }
  return length;
}

Words runes_to_string(Goroutine& g, const int32_t* first, size_t count) {
  const auto encode = [&g, runes = std::span(first, count)](char* data, int64_t room) {
    return bulk_result(g, runes.size_bytes(), [=] { return encode_runes(runes, data, room); });
  };
  const int64_t room = encode(nullptr, INT64_MAX);
  char* const data = room_for_text(g, room, nullptr);
  return words(data, encode(data, room));
}

Words rune_to_string(Goroutine& g, int64_t rune, char* buffer) {
  char bytes[base::kMaxRuneWidth];
  return bytes_to_string(g, bytes, encode_rune(rune, bytes), buffer);
}

Words count_runes(Goroutine& g, const char* text, size_t length) {
  return {bulk_result(g, length, [=] { return base::count_runes({text, length}); })};
}

Words decode_rune(Goroutine&, const char* text, size_t length, size_t position) {
  const base::DecodedRune decoded = base::first_wide_rune({text + position, length - position});
  return {static_cast<uint64_t>(decoded.rune), position + decoded.width};
}

Words equal_bytes(Goroutine& g, const char* left, const char* right, int64_t length) {
  return {bulk_result(g, length, [=] {
    return runtime::strings_equal({left, length}, {right, length});
  })};
}

Words compare_strings(Goroutine& g, const char* left, size_t left_length, const char* right,
                      size_t right_length) {
  return {static_cast<uint64_t>(bulk_result(g, left_length, [=]() -> int64_t {
    return std::string_view(left, left_length).compare({right, right_length});
  }))};
}

}  // namespace

void bind_string_operations(OperationTable& table) {
  table.bind<concatenate_two>(Operation::ConcatenateTwo);
  table.bind<concatenate>(Operation::Concatenate);
  table.bind<bytes_to_string>(Operation::BytesToString);
  table.bind<string_to_bytes>(Operation::StringToBytes);
  table.bind<string_to_runes>(Operation::StringToRunes);
  table.bind<runes_to_string>(Operation::RunesToString);
  table.bind<rune_to_string>(Operation::RuneToString);
  table.bind<count_runes>(Operation::CountRunes);
  table.bind<decode_rune>(Operation::DecodeRune);
  table.bind<equal_bytes>(Operation::EqualBytes);
  table.bind<compare_strings>(Operation::CompareStrings);
}

}  // namespace minigo::vm
