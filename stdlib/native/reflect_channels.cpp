// Channels whose type is known only at run time.
#include "runtime/chan/select.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Channel;
using vm::NativeCall;

// In a frame a narrow integer fills its slot, with its sign if it has one.
void* to_slots(NativeCall& call, const Channel* channel, const void* value) {
  if (channel == nullptr) return nullptr;
  const runtime::Type* element = channel->element;
  void* slots = vm::allocated(
      call.cache().allocate_conservative(channel->element_slots * runtime::kWordSize));
  if (value == nullptr || element->size == 0) return slots;
  call.reads(value, element->size);
  std::memcpy(slots, value, element->size);
  if (is_signed(element)) *static_cast<int64_t*>(slots) = read_signed_value(element, value);
  return slots;
}

}  // namespace

void bind_reflect_channels(vm::NativePackage& reflect) {
  reflect.bind("makechan", [](NativeCall& call, const runtime::Type& type, int64_t capacity) {
    Channel* channel = nullptr;
    const runtime::Outcome outcome = make_channel(call.g(), *type.element, capacity, &channel);
    call.set_results(channel);
    return outcome;
  });
  reflect.bind<&runtime::channel_length>("chanlen");
  reflect.bind<&runtime::channel_capacity>("chancap");
  reflect.bind("chanclose",
               [](NativeCall& call, Channel* channel) { return close_channel(call.g(), channel); });

  reflect.bind<&to_slots>("toSlots");
  reflect.bind("fromSlots",
               [](NativeCall& call, const Channel& channel, char* value, const char* slots) {
                 runtime::move_pointers(call.g(), value, slots, channel.element->size);
               });
  reflect.bind("send", [](NativeCall& call, Channel* channel, const void* value) {
    call.reads(channel);  // So that it races with a close.
    return runtime::send(call.g(), channel, value);
  });
  reflect.bind("receive", [](NativeCall& call, Channel* channel, void* value) {
    return runtime::receive(call.g(), channel, value, call.result_slots());
  });
  reflect.bind("communicate", [](NativeCall& call, vm::Slice<runtime::SelectCase> cases,
                                 bool has_default) {
    for (const runtime::SelectCase& each : cases) {
      if (each.is_send != 0) call.reads(each.channel);
    }
    uint64_t* results = call.result_slots();
    call.set_results(runtime::kSelectDefault, false);
    return runtime::select(call.g(), {cases.data, cases.size()}, has_default, results, results + 1);
  });
}

}  // namespace minigo::stdlib
