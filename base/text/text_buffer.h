// Text that is being built, mostly by a native that will copy it to the Go heap. Short text never
// leaves the stack, and appending is inline, which std::string's is not.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string_view>

#include "base/text/runes.h"

namespace minigo::base {

class TextBuffer {
 public:
  TextBuffer() = default;
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;

  size_t size() const { return size_; }
  char* data() { return data_; }
  std::string_view view() const { return {data_, size_}; }
  void truncate(size_t size) { size_ = size; }

  // Room for `count` more bytes, of which `commit` keeps those before `end`.
  char* reserve(size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      grow(count);
    return data_ + size_;
  }
  void commit(const char* end) { size_ = static_cast<size_t>(end - data_); }

  void add(char byte) {
    *reserve(1) = byte;
    ++size_;
  }
  void add(std::string_view text) {
    commit(std::copy_n(text.data(), text.size(), reserve(text.size())));
  }
  void add(size_t count, char byte) { commit(std::fill_n(reserve(count), count, byte)); }
  void add_rune(Rune rune) {
    char encoding[kMaxRuneWidth];
    add({encoding, write_rune(rune, encoding)});
  }
  void insert(size_t offset, size_t count, char byte) {
    reserve(count);
    std::memmove(data_ + offset + count, data_ + offset, size_ - offset);
    std::memset(data_ + offset, byte, count);
    size_ += count;
  }

 private:
  static constexpr size_t kInlineSize = 512;

  [[gnu::noinline]] void grow(size_t count) {
    capacity_ = 2 * size_ + count;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::memcpy(larger.get(), data_, size_);
    spilled_ = std::move(larger);
    data_ = spilled_.get();
  }

  char inline_[kInlineSize];
  std::unique_ptr<char[]> spilled_;
  char* data_ = inline_;
  size_t size_ = 0;
  size_t capacity_ = kInlineSize;
};

}  // namespace minigo::base
