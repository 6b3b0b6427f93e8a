// Buffers the many small pieces of a trace on their way to a file.
#pragma once

#include <array>
#include <cerrno>
#include <charconv>
#include <concepts>
#include <cstdio>
#include <string_view>

namespace minigo::tools::trace {

class Output {
 public:
  explicit Output(std::FILE* file) : file_(file) {}

  Output& operator<<(std::string_view text) {
    if (text.size() > buffer_.size() - used_) flush();
    if (text.size() > buffer_.size()) {
      write(text);
    } else {
      used_ += text.copy(buffer_.data() + used_, text.size());
    }
    return *this;
  }

  Output& operator<<(char character) {
    if (used_ == buffer_.size()) flush();
    buffer_[used_++] = character;
    return *this;
  }

  template <std::integral Number>
  Output& operator<<(Number number) {
    if (buffer_.size() - used_ < kLongestNumber) flush();
    used_ = std::to_chars(buffer_.data() + used_, buffer_.end(), number).ptr - buffer_.data();
    return *this;
  }

  // Returns the first errno that writing has met, or zero.
  int flush() {
    write({buffer_.data(), used_});
    used_ = 0;
    return error_;
  }

 private:
  static constexpr size_t kLongestNumber = 24;

  void write(std::string_view text) {
    if (error_ != 0) return;
    if (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0) {
      error_ = errno;
    }
  }

  std::FILE* file_;
  int error_ = 0;
  size_t used_ = 0;
  std::array<char, size_t{1} << 16> buffer_;
};

}  // namespace minigo::tools::trace
