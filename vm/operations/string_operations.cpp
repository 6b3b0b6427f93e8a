#include "vm/operations/string_operations.h"

#include <algorithm>
#include <array>

#include "base/text/runes.h"
#include "vm/stack/failure.h"

namespace minigo::vm {
namespace {

using runtime::AllocationCache;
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

char* allocate_text(AllocationCache& cache, int64_t length) {
  return static_cast<char*>(allocated(cache.allocate_bytes(static_cast<size_t>(length))));
}

// As in Go, the capacity of a converted string fills the block that it takes.
runtime::Slice allocate_rounded(AllocationCache& cache, const runtime::Type* element,
                                int64_t length) {
  const int64_t capacity = runtime::rounded_capacity(element, length);
  return {allocated(cache.allocate_array(element, static_cast<size_t>(capacity))), length,
          capacity};
}

}  // namespace

String concatenate(AllocationCache& cache, std::span<const String> parts) {
  int64_t length = 0;
  for (const String& part : parts) length += part.length;
  for (const String& part : parts) {
    if (part.length == length) return part;
  }
  char* const data = allocate_text(cache, length);
  char* next = data;
  for (const String& part : parts) next = std::copy_n(part.data, part.length, next);
  return {data, length};
}

runtime::Slice string_to_bytes(AllocationCache& cache, const runtime::TypeTable& types,
                               String text) {
  const runtime::Slice bytes =
      allocate_rounded(cache, types.basic(runtime::Kind::Uint8), text.length);
  std::copy_n(text.data, text.length, static_cast<char*>(bytes.data));
  return bytes;
}

runtime::Slice string_to_runes(AllocationCache& cache, const runtime::TypeTable& types,
                               String text) {
  std::string_view rest = text.view();
  const auto count = static_cast<int64_t>(base::count_runes(rest));
  const runtime::Slice runes = allocate_rounded(cache, types.basic(runtime::Kind::Int32), count);
  for (int32_t& rune : std::span(static_cast<int32_t*>(runes.data), count)) {
    const base::DecodedRune next = base::first_rune(rest);
    rune = next.rune;
    rest.remove_prefix(next.width);
  }
  return runes;
}

String bytes_to_string(AllocationCache& cache, String bytes) {
  if (bytes.length == 0) return {};
  if (bytes.length == 1) return {&kEveryByte[static_cast<uint8_t>(bytes.data[0])], 1};
  char* const data = allocate_text(cache, bytes.length);
  std::copy_n(bytes.data, bytes.length, data);
  return {data, bytes.length};
}

String runes_to_string(AllocationCache& cache, std::span<const int32_t> runes) {
  char scratch[base::kMaxRuneWidth];
  int64_t room = 0;
  for (const int32_t rune : runes) room += encode_rune(rune, scratch);
  char* const data = allocate_text(cache, room);
  int64_t length = 0;
  for (const int32_t rune : runes) {
    const int64_t width = encode_rune(rune, scratch);
    if (length + width > room) break;  // Another goroutine has changed the runes.
    std::copy_n(scratch, width, data + length);
    length += width;
  }
  return {data, length};
}

String rune_to_string(AllocationCache& cache, int64_t rune) {
  char bytes[base::kMaxRuneWidth];
  return bytes_to_string(cache, {bytes, encode_rune(rune, bytes)});
}

}  // namespace minigo::vm
