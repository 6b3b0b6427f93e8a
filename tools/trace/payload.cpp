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

using runtime::EventKind;
using runtime::Kind;
using vm::read_slots;

const void* value_of_claimed(const runtime::G& g) {
  return (g.select_count == 0 ? g.waiter : g.select_waiters[g.select_winner.load()]).channel.value;
}

const void* newest_element(const runtime::Channel& channel) {
  const uint64_t position = (channel.oldest + channel.length.load() - 1) % channel.capacity;
  return channel.buffer + position * channel.element_slots;
}

}  // namespace

Payload Payload::of(const runtime::Event& event) {
  const bool meets = event.kind == EventKind::ChannelReceive && event.other != nullptr;
  if (event.kind != EventKind::ChannelSend && !meets) return {};
  const auto& channel = *static_cast<const runtime::Channel*>(event.object);
  const runtime::Type* type = channel.element;
  if (type->kind > Kind::Complex128 && type->kind != Kind::String) return {};
  const void* value =
      event.other != nullptr ? value_of_claimed(*event.other) : newest_element(channel);
  if (value == nullptr) return {};

  const std::string_view bytes =
      type->kind == Kind::String ? read_slots<runtime::String>(value).view()
                                 : std::string_view(static_cast<const char*>(value), type->size);
  Payload payload;
  payload.type_ = type;
  payload.size_ = static_cast<uint8_t>(bytes.copy(payload.bytes_.data(), payload.bytes_.size()));
  return payload;
}

std::string Payload::literal() const {
  if (type_->kind == Kind::String) return base::quote_start({bytes_.data(), size_}, kLongestString);
  return vm::format_printed(borrow_as_interface(type_, bytes_.data()));
}

}  // namespace minigo::tools::trace
