#include "tools/trace/payload.h"

#include <cstring>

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
  uint64_t position = channel.oldest + channel.length.load() - 1;
  if (position >= channel.capacity) position -= channel.capacity;
  return channel.buffer + position * channel.element_slots;
}

}  // namespace

void Payload::copy_from(const runtime::Event& event) {
  type_ = nullptr;
  const auto& channel = *static_cast<const runtime::Channel*>(event.object);
  const runtime::Type* type = channel.element;
  if (type->kind > Kind::Complex128 && type->kind != Kind::String) return;
  const void* value =
      event.other != nullptr ? value_of_claimed(*event.other) : newest_element(channel);
  if (value == nullptr) return;

  type_ = type;
  if (type->kind == Kind::String) {
    const std::string_view text = read_slots<runtime::String>(value).view();
    size_ = static_cast<uint8_t>(text.copy(bytes_.data(), bytes_.size()));
  } else if (type->size == sizeof(uint64_t)) {
    std::memcpy(bytes_.data(), value, sizeof(uint64_t));  // The usual size needs no call.
  } else {
    std::memcpy(bytes_.data(), value, type->size);
  }
}

std::string Payload::literal() const {
  if (type_->kind == Kind::String) return base::quote_start({bytes_.data(), size_}, kLongestString);
  return vm::format_printed(borrow_as_interface(type_, bytes_.data()));
}

}  // namespace minigo::tools::trace
