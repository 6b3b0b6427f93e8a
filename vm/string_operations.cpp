#include "vm/string_operations.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "vm/failure.h"

namespace minigo::vm {
namespace {

using runtime::AllocationCache;
using runtime::String;

constexpr int32_t kReplacementRune = 0xfffd;
constexpr int64_t kLastRune = 0x10ffff;
constexpr size_t kLongestEncoding = 4;

// A string of one byte points in here, and so costs no allocation.
constexpr auto kEveryByte = [] {
  std::array<char, 256> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i);
  return bytes;
}();

int64_t encode_rune(int64_t rune, char* bytes) {
  const bool valid =
      rune >= 0 && rune <= kLastRune && utf8proc_codepoint_valid(static_cast<int32_t>(rune));
  return utf8proc_encode_char(valid ? static_cast<int32_t>(rune) : kReplacementRune,
                              reinterpret_cast<uint8_t*>(bytes));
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

DecodedRune decode_rune(String text, int64_t position) {
  int32_t rune = 0;
  const auto width = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data + position),
                                      text.length - position, &rune);
  if (width <= 0) return {kReplacementRune, 1};
  return {rune, static_cast<int32_t>(width)};
}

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
  int64_t count = 0;
  for (int64_t at = 0; at < text.length; ++count) at += decode_rune(text, at).width;
  const runtime::Slice runes = allocate_rounded(cache, types.basic(runtime::Kind::Int32), count);
  for (int64_t at = 0, i = 0; i < count; ++i) {
    const DecodedRune decoded = decode_rune(text, at);
    static_cast<int32_t*>(runes.data)[i] = decoded.rune;
    at += decoded.width;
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
  char scratch[kLongestEncoding];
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
  char bytes[kLongestEncoding];
  return bytes_to_string(cache, {bytes, encode_rune(rune, bytes)});
}

}  // namespace minigo::vm
