#include <algorithm>
#include <mutex>
#include <vector>

#include "runtime/chan/channel.h"
#include "runtime/types/type_table.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Interface;
using vm::NativeCall;
using vm::Slice;

// As internal/repl declares it.
struct ChannelCopy {
  int64_t capacity;
  bool closed;
  Slice<Interface> buffer, offers;
  Slice<int64_t> senders, receivers;
};

Slice<Interface> pack_all(NativeCall& call, const runtime::Type* type,
                          const std::vector<const void*>& values) {
  const int64_t count = std::ssize(values);
  auto* packed = static_cast<Interface*>(call.allocate_array(call.types().any_type(), count));
  std::ranges::transform(values, packed, [&](const void* value) {
    return type->kind == runtime::Kind::Interface ? runtime::as_empty_interface(value)
                                                  : call.pack(type, value);
  });
  return {packed, count, count};
}

// Leaves out a select that another channel has completed, and that has yet to remove its waiters.
std::vector<const runtime::Waiter*> waiters_of(const runtime::WaitQueue& queue) {
  std::vector<const runtime::Waiter*> waiters;
  for (const runtime::Waiter* each = queue.first(); each != nullptr; each = queue.after(*each)) {
    if (each->g->select_winner == runtime::G::kUndecided) waiters.push_back(each);
  }
  return waiters;
}

Slice<int64_t> ids_of(NativeCall& call, const std::vector<const runtime::Waiter*>& waiters) {
  const Slice<int64_t> ids = call.make_slice<int64_t>(waiters.size());
  std::ranges::transform(waiters, ids.begin(), [](const auto* waiter) { return waiter->g->id; });
  return ids;
}

void inspect(NativeCall& call, Interface value, ChannelCopy* copy) {
  auto& channel = *reinterpret_cast<runtime::Channel*>(value.word);
  const std::lock_guard guard(channel.lock);
  std::vector<const void*> buffered, offered;
  for (int64_t i = 0; i < runtime::channel_length(&channel); ++i) {
    buffered.push_back(channel.buffer +
                       (channel.oldest + i) % channel.capacity * channel.element_slots);
  }
  const std::vector<const runtime::Waiter*> senders = waiters_of(channel.sendq);
  for (const runtime::Waiter* sender : senders) offered.push_back(sender->channel.value);
  *copy = {runtime::channel_capacity(&channel),
           channel.closed,
           pack_all(call, value.type->element, buffered),
           pack_all(call, value.type->element, offered),
           ids_of(call, senders),
           ids_of(call, waiters_of(channel.recvq))};
}

}  // namespace

void bind_repl(vm::NativePackage& repl) { repl.bind<&inspect>("copyChannel"); }

}  // namespace minigo::stdlib
