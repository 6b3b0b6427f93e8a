// Searching and comparing bytes, which Go has in assembly, by the C library or sixteen at a time.
#include <algorithm>
#include <bit>
#include <cstring>

#include "stdlib/native/vector_instructions.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using runtime::String;
using vm::Bytes;
using vm::NativeCall;

std::string_view read_text(NativeCall& /*call*/, String text) { return text.view(); }
std::string_view read_text(NativeCall& call, Bytes bytes) {
  call.reads(bytes.data, bytes.size());
  return bytes.view();
}

template <typename Text>
int64_t index_of_byte(NativeCall& call, Text text, char byte) {
  const size_t index = text.view().find(byte);
  if (index != std::string_view::npos) text.length = static_cast<int64_t>(index) + 1;
  read_text(call, text);
  return static_cast<int64_t>(index);
}

// Each byte of the result is -1 where the text has `byte`, and 0 elsewhere.
__m128i matches_of(const char* text, char byte) {
  return _mm_cmpeq_epi8(load_vector(text), _mm_set1_epi8(byte));
}

// Go calls this only for a short `wanted`, for which memmem takes longer to prepare than to search.
// It compares only at the places where both the first and the last byte are right.
int64_t index_of_text(std::string_view text, std::string_view wanted) {
  constexpr size_t kWidth = sizeof(__m128i);
  if (wanted.empty() || text.size() < wanted.size() - 1 + kWidth) {
    return static_cast<int64_t>(text.find(wanted));
  }
  const size_t last_start = text.size() - (wanted.size() - 1) - kWidth;
  for (size_t start = 0;; start = std::min(start + kWidth, last_start)) {
    const char* window = text.data() + start;
    const __m128i candidates =
        matches_of(window, wanted.front()) & matches_of(window + wanted.size() - 1, wanted.back());
    for (auto bits = static_cast<unsigned>(_mm_movemask_epi8(candidates)); bits != 0;
         bits &= bits - 1) {
      const int offset = std::countr_zero(bits);
      if (std::memcmp(window + offset, wanted.data(), wanted.size()) == 0) {
        return static_cast<int64_t>(start) + offset;
      }
    }
    if (start == last_start) return -1;
  }
}

int64_t index_of_bytes(NativeCall& call, Bytes text, Bytes wanted) {
  const int64_t index = index_of_text(text.view(), read_text(call, wanted));
  call.reads(text.data, index < 0 ? text.size() : static_cast<size_t>(index) + wanted.size());
  return index;
}

template <typename Text>
int64_t count_byte(NativeCall& call, Text whole, char byte) {
  constexpr size_t kWidth = sizeof(__m128i);
  constexpr size_t kMostAtOnce = UINT8_MAX * kWidth;  // More could overflow a one-byte counter.
  std::string_view text = read_text(call, whole);
  int64_t count = 0;
  while (text.size() >= kWidth) {
    const size_t size = std::min(text.size() - text.size() % kWidth, kMostAtOnce);
    __m128i counters = _mm_setzero_si128();
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i += kWidth) {
      counters = _mm_sub_epi8(counters, matches_of(text.data() + i, byte));
    }
    const __m128i halves = _mm_sad_epu8(counters, _mm_setzero_si128());
    count += halves[0] + halves[1];
    text.remove_prefix(size);
  }
  return count + std::ranges::count(text, byte);
}

template <typename Text>
int64_t compare_texts(NativeCall& call, Text left, Text right) {
  return std::clamp(read_text(call, left).compare(read_text(call, right)), -1, 1);
}

Bytes make_bytes(NativeCall& call, int64_t length) {
  const runtime::Slice grown =
      call.cache().allocate_grown(call.types().basic(runtime::Kind::Uint8), 0, length);
  if (length < 0 || grown.capacity < 0) NativeCall::runtime_error("makeslice: len out of range");
  return {static_cast<uint8_t*>(vm::allocated(grown.data)), length, grown.capacity};
}

}  // namespace

void bind_bytealg(vm::NativePackage& package) {
  package.bind_bulk<&index_of_byte<Bytes>>("IndexByte");
  package.bind_bulk<&index_of_byte<String>>("IndexByteString");
  package.bind_bulk<&index_of_bytes>("Index");
  package.bind_bulk<&index_of_text>("IndexString");
  package.bind_bulk<&count_byte<Bytes>>("Count");
  package.bind_bulk<&count_byte<String>>("CountString");
  package.bind_bulk<&compare_texts<Bytes>>("Compare");
  package.bind_bulk<&compare_texts<String>>("CompareString");
  package.bind<&make_bytes>("MakeNoZero");
}

}  // namespace minigo::stdlib
