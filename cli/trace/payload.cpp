#include "cli/trace/payload.h"

#include <fmt/core.h>

#include "runtime/chan/channel.h"
#include "runtime/memory/type.h"
#include "runtime/memory/values.h"
#include "vm/bytecode/instruction.h"
#include "vm/slots.h"

namespace minigo::trace {
namespace {

using runtime::Kind;
using vm::read_slots;

const void* value_of_claimed(const runtime::G& g) {
  return (g.select_count == 0 ? g.waiter : g.select_waiters[g.select_winner.load()]).channel.value;
}

const void* newest_element(const runtime::Channel& channel) {
  const uint64_t position = (channel.oldest + channel.length.load() - 1) % channel.capacity;
  return channel.buffer + position * channel.element_slots;
}

// A channel knows only the size of its elements, but the `make` that made it names their type.
Kind element_kind(const runtime::Channel& channel) {
  constexpr int kMakeLength = 2;
  if (channel.made_at == nullptr) return Kind::Invalid;
  const auto* make = static_cast<const bytecode::Instruction*>(channel.made_at) - kMakeLength;
  return make->x<const runtime::Type*>()->element->kind;
}

std::string quoted_start(std::string_view text) {
  constexpr size_t kLongest = 32;
  if (text.size() <= kLongest) return fmt::format("{:?}", text);
  size_t end = kLongest;
  while (end > kLongest - 3 && (text[end] & 0xc0) == 0x80) --end;  // Within a character.
  return fmt::format("{:?}...", text.substr(0, end));
}

std::string literal(Kind kind, const std::byte* value) {
  if (kind == Kind::Bool) return read_slots<uint64_t>(value) != 0 ? "true" : "false";
  if (kind >= Kind::Int && kind <= Kind::Int64) return std::to_string(read_slots<int64_t>(value));
  if (kind >= Kind::Uint && kind <= Kind::Uint64) {
    return std::to_string(read_slots<uint64_t>(value));
  }
  if (kind == Kind::Float32) return fmt::format("{}", read_slots<float>(value));
  if (kind == Kind::Float64) return fmt::format("{}", read_slots<double>(value));
  if (kind == Kind::String) return quoted_start(read_slots<runtime::String>(value).view());
  return {};
}

}  // namespace

std::string payload_of(const runtime::Event& event) {
  const bool meets = event.kind == EventKind::ChannelReceive && event.other != nullptr;
  if (event.kind != EventKind::ChannelSend && !meets) return {};
  const auto& channel = *static_cast<const runtime::Channel*>(event.object);
  const void* value =
      event.other != nullptr ? value_of_claimed(*event.other) : newest_element(channel);
  if (value == nullptr) return {};
  return literal(element_kind(channel), static_cast<const std::byte*>(value));
}

}  // namespace minigo::trace
