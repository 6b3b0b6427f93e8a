#include "cli/trace/payload.h"

#include "runtime/chan/channel.h"
#include "runtime/memory/type.h"
#include "runtime/memory/values.h"
#include "text/quoting.h"
#include "vm/bytecode/instruction.h"
#include "vm/printing.h"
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
const runtime::Type* element_type(const runtime::Channel& channel) {
  constexpr int kMakeLength = 2;
  if (channel.made_at == nullptr) return nullptr;
  const auto* make = static_cast<const bytecode::Instruction*>(channel.made_at) - kMakeLength;
  return make->x<const runtime::Type*>()->element;
}

std::string literal(const runtime::Type* type, const void* value) {
  constexpr size_t kLongest = 32;
  if (type == nullptr || (type->kind > Kind::Complex128 && type->kind != Kind::String)) return {};
  if (type->kind != Kind::String) {
    const bool is_direct = type->size <= runtime::kWordSize;
    return vm::format_printed(
        {type, is_direct ? runtime::direct_word(type, value) : reinterpret_cast<uint64_t>(value)});
  }
  return text::quote_start(read_slots<runtime::String>(value).view(), kLongest);
}

}  // namespace

std::string payload_of(const runtime::Event& event) {
  const bool meets = event.kind == EventKind::ChannelReceive && event.other != nullptr;
  if (event.kind != EventKind::ChannelSend && !meets) return {};
  const auto& channel = *static_cast<const runtime::Channel*>(event.object);
  const void* value =
      event.other != nullptr ? value_of_claimed(*event.other) : newest_element(channel);
  if (value == nullptr) return {};
  return literal(element_type(channel), value);
}

}  // namespace minigo::trace
