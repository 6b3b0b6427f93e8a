// The inner loops of encoding/hex and encoding/base64. Go fixes the offsets that errors name and
// lets programs choose the alphabet, which rules out a library.

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <optional>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

// Fills a caller's slice, and panics as Go code would if that is too short.
class Filler {
 public:
  explicit Filler(vm::Bytes bytes) : bytes_(bytes) {}

  void put(uint32_t byte) {
    if (used_ == bytes_.size()) {
      vm::NativeCall::runtime_error(fmt::format("index out of range [{0}] with length {0}", used_));
    }
    bytes_[used_++] = static_cast<uint8_t>(byte);
  }
  size_t used() const { return used_; }

 private:
  vm::Bytes bytes_;
  size_t used_ = 0;
};

size_t encode_hex(vm::Bytes destination, vm::Bytes source) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  Filler output(destination);
  for (const uint8_t byte : source) {
    output.put(kDigits[byte >> 4]);
    output.put(kDigits[byte & 0xF]);
  }
  return output.used();
}

size_t decode_hex(vm::Bytes destination, vm::Bytes source) {
  Filler output(destination);
  for (size_t offset = 0;; offset += 2) {
    const std::string_view pair = source.view().substr(offset, 2);
    uint8_t byte = 0;
    const char* end = std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16).ptr;
    if (const auto digits = static_cast<size_t>(end - pair.data()); digits < 2)
      return offset + digits;
    output.put(byte);
  }
}

struct Base64 {
  static constexpr int32_t kNoPadding = -1;

  std::array<uint8_t, 64> alphabet;
  std::array<uint8_t, 256> values;  // One more than the value of each symbol, or zero.
  int32_t padding;
  bool strict;
};

void encode_base64(const Base64& encoding, vm::Bytes destination, vm::Bytes source) {
  Filler output(destination);
  uint32_t bits = 0;
  int count = 0;
  for (const uint8_t byte : source) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6)
      output.put(encoding.alphabet[bits >> (count - 6) & 63]);
  }
  if (count > 0) output.put(encoding.alphabet[bits << (6 - count) & 63]);
  while (encoding.padding != Base64::kNoPadding && output.used() % 4 != 0)
    output.put(encoding.padding);
}

class Base64Decoder {
 public:
  using Fault = std::optional<size_t>;

  Base64Decoder(const Base64& encoding, vm::Bytes destination, vm::Bytes source)
      : encoding_(encoding), output_(destination), source_(source) {}

  Fault run() {
    for (; skip_line_breaks() && encoding_.values[source_[next_]] != 0; ++next_) {
      bits_ = bits_ << 6 | (encoding_.values[source_[next_]] - 1U);
      if (++symbols_ == 4) put_group();
    }
    return next_ < source_.size() ? finish_padded() : finish_unpadded();
  }
  size_t written() const { return output_.used(); }

 private:
  // Returns whether any input is left.
  bool skip_line_breaks() {
    while (next_ < source_.size() && (source_[next_] == '\n' || source_[next_] == '\r')) ++next_;
    return next_ < source_.size();
  }

  size_t unused_bits() const { return symbols_ * 6 % 8; }

  void put_group() {
    for (size_t left = symbols_ - 1; left > 0; --left)
      output_.put(bits_ >> (unused_bits() + 8 * (left - 1)));
    symbols_ = 0;
  }

  Fault put_last_group() {
    if (encoding_.strict && bits_ % (1U << unused_bits()) != 0) return next_ - (4 - symbols_);
    put_group();
    return next_ < source_.size() ? Fault(next_) : std::nullopt;
  }

  Fault finish_unpadded() {
    if (symbols_ == 0) return std::nullopt;
    if (symbols_ == 1 || encoding_.padding != Base64::kNoPadding) return next_ - symbols_;
    return put_last_group();
  }

  Fault finish_padded() {
    if (source_[next_] != encoding_.padding || symbols_ < 2) return next_;
    ++next_;
    if (symbols_ == 2) {
      if (!skip_line_breaks()) return next_;
      if (source_[next_] != encoding_.padding) return next_ - 1;
      ++next_;
    }
    skip_line_breaks();
    return put_last_group();
  }

  const Base64& encoding_;
  Filler output_;
  vm::Bytes source_;
  size_t next_ = 0;
  size_t symbols_ = 0;  // In the current group of four.
  uint32_t bits_ = 0;
};

}  // namespace

void bind_hex(vm::NativePackage& hex) {
  hex.bind<&encode_hex>("Encode");
  hex.bind<&decode_hex>("decodeDigits");
}

void bind_base64(vm::NativePackage& base64) {
  base64.bind<&encode_base64>("Encoding.Encode");
  base64.bind("Encoding.decode",
              [](const Base64& encoding, vm::Bytes destination, vm::Bytes source) {
                Base64Decoder decoder(encoding, destination, source);
                const Base64Decoder::Fault fault = decoder.run();
                return std::tuple(decoder.written(), fault.value_or(0), fault.has_value());
              });
}

}  // namespace minigo::stdlib
