#include "runtime/chan/select.h"
#include "vm/native.h"

namespace minigo::stdlib {

using runtime::Channel;
using vm::NativeCall;

void bind_reflect_channels(vm::NativePackage& reflect) {
  reflect.bind("makeChannel", [](NativeCall& call, const runtime::Type& element, int64_t capacity) {
    Channel* channel = nullptr;
    const runtime::Outcome outcome = runtime::make_channel(call.g(), element, capacity, &channel);
    call.set_results(channel);
    return outcome;
  });
  reflect.bind("send", [](NativeCall& call, Channel* channel, const void* value) {
    return runtime::send(call.g(), channel, value);
  });
  reflect.bind("receive", [](NativeCall& call, Channel* channel, void* value) {
    return runtime::receive(call.g(), channel, value, call.result_slots());
  });
  reflect.bind("communicate", [](NativeCall& call, vm::Slice<runtime::SelectCase> cases,
                                 bool has_default) {
    uint64_t* results = call.result_slots();
    call.set_results(runtime::kSelectDefault, false);
    return runtime::select(call.g(), {cases.data, cases.size()}, has_default, results, results + 1);
  });
}

}  // namespace minigo::stdlib
