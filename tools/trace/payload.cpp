#include "tools/trace/payload.h"

#include "base/text/quoting.h"
#include "runtime/chan/channel.h"
#include "runtime/types/type.h"
#include "runtime/types/values.h"
#include "vm/bytecode/instruction.h"
#include "vm/operations/printing.h"
#include "vm/stack/slots.h"

namespace minigo::tools::trace {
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

std::string literal(const runtime::Type* type, const void* value) {
  constexpr size_t kLongest = 32;
  if (type->kind > Kind::Complex128 && type->kind != Kind::String) return {};
  if (type->kind != Kind::String) return vm::format_printed(borrow_as_interface(type, value));
  return base::quote_start(read_slots<runtime::String>(value).view(), kLongest);
}

}  // namespace

std::string payload_of(const runtime::Event& event) {
  const bool meets = event.kind == EventKind::ChannelReceive && event.other != nullptr;
  if (event.kind != EventKind::ChannelSend && !meets) return {};
  const auto& channel = *static_cast<const runtime::Channel*>(event.object);
  const void* value =
      event.other != nullptr ? value_of_claimed(*event.other) : newest_element(channel);
  if (value == nullptr) return {};
  return literal(channel.element, value);
}

}  // namespace minigo::tools::trace
