// Searching and comparing bytes, which Go has in assembly, by the C library.
#include <algorithm>
#include <cstring>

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

template <typename Text>
int64_t index_of_text(Text text, Text wanted) {
  const void* found = memmem(text.data, text.view().size(), wanted.data, wanted.view().size());
  return found == nullptr ? -1 : static_cast<const char*>(found) - text.view().data();
}

template <typename Text>
int64_t count_byte(NativeCall& call, Text text, char byte) {
  return std::ranges::count(read_text(call, text), byte);
}

template <typename Text>
int64_t compare_texts(NativeCall& call, Text left, Text right) {
  return std::clamp(read_text(call, left).compare(read_text(call, right)), -1, 1);
}

Bytes make_bytes(NativeCall& call, int64_t length) {
  const runtime::Slice grown =
      call.cache().grow_slice(call.types().basic(runtime::Kind::Uint8), {}, length);
  if (length < 0 || grown.capacity < 0) NativeCall::runtime_error("makeslice: len out of range");
  return {static_cast<uint8_t*>(vm::allocated(grown.data)), length, grown.capacity};
}

}  // namespace

void bind_bytealg(vm::NativePackage& package) {
  package.bind<&index_of_byte<Bytes>>("IndexByte");
  package.bind<&index_of_byte<String>>("IndexByteString");
  package.bind<&index_of_text<Bytes>>("Index");
  package.bind<&index_of_text<String>>("IndexString");
  package.bind<&count_byte<Bytes>>("Count");
  package.bind<&count_byte<String>>("CountString");
  package.bind<&compare_texts<Bytes>>("Compare");
  package.bind<&compare_texts<String>>("CompareString");
  package.bind<&make_bytes>("MakeNoZero");
}

}  // namespace minigo::stdlib
