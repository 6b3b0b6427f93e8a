// The values that pass through channels, as a trace shows them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/events/event.h"

namespace minigo::runtime {
struct Type;
}

namespace minigo::tools::trace {

// A copy of a boolean, a number or the start of a string. It becomes text only if it is kept.
class Payload {
 public:
  // Whether a sender gave up a value in this event.
  static bool is_in(const runtime::Event& event) {
    return event.kind == runtime::EventKind::ChannelSend ||
           (event.kind == runtime::EventKind::ChannelReceive && event.other != nullptr);
  }
  // Becomes that value. Call it as the event is reported, while the channel is still locked.
  void copy_from(const runtime::Event& event);

  // False for a value of any other type, and for one that its receiver discards.
  bool is_known() const { return type_ != nullptr; }
  // It has no control characters.
  std::string literal() const;

 private:
  static constexpr size_t kLongestString = 32;

  const runtime::Type* type_ = nullptr;
  std::array<char, kLongestString + 1> bytes_ = {};  // One more tells that a string goes on.
  uint8_t size_ = 0;
};

// What stands for the values in one channel's buffer. Of a huge buffer it has only the newest.
template <typename Value>
class BufferedValues {
 public:
  // Takes a send, a receive or a drain. `length` is the buffer's after it, and `has_other` says
  // that it served a waiter. Returns the value that left the buffer, if one did and is remembered.
  Value apply(runtime::EventKind kind, bool has_other, int64_t length, const Value& sent) {
    const bool is_send = kind == runtime::EventKind::ChannelSend;
    const bool enters = length > 0 && is_send != has_other;
    const bool leaves = !is_send && size() > 0 && size() == length + (enters ? 0 : 1);
    const Value taken = leaves ? values_[oldest_++] : Value{};
    if (enters) values_.push_back(sent);
    if (size() > kMostRemembered) ++oldest_;
    if (oldest_ >= size()) {
      values_.erase(values_.begin(), values_.begin() + oldest_);
      oldest_ = 0;
    }
    return taken;
  }

  int64_t size() const { return static_cast<int64_t>(values_.size()) - oldest_; }
  const Value& operator[](int64_t index) const { return values_[oldest_ + index]; }

 private:
  static constexpr int64_t kMostRemembered = 100'000;

  std::vector<Value> values_;  // Not a deque, which would take 600 bytes for an empty channel.
  int64_t oldest_ = 0;
};

}  // namespace minigo::tools::trace
