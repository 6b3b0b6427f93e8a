// What Go code asks of the race detector, or tells it.
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

int64_t race_count(NativeCall& call) {
  return static_cast<int64_t>(call.machine().races().race_count());
}

template <bool kIsWrite>
void announce_access(NativeCall& call, const void* address, int64_t length) {
  if (address == nullptr || length <= 0) return;
  call.machine().races().access(vm::goroutine_of(call.g()), address, static_cast<size_t>(length),
                                kIsWrite, {});
}

template <void (vm::RaceObserver::*kSynchronize)(const runtime::G&, const void*)>
void announce_order(NativeCall& call, const void* object) {
  if (object != nullptr) (call.machine().races().*kSynchronize)(call.g(), object);
}

}  // namespace

void bind_race(vm::NativePackage& race) { race.bind<&race_count>("Errors"); }

void bind_runtime_race(vm::NativePackage& package) {
  package.bind<&race_count>("RaceErrors");
  package.bind<&announce_access<false>>("RaceReadRange");
  package.bind<&announce_access<true>>("RaceWriteRange");
  package.bind<&announce_order<&vm::RaceObserver::acquire>>("RaceAcquire");
  package.bind<&announce_order<&vm::RaceObserver::release_instead>>("RaceRelease");
  package.bind<&announce_order<&vm::RaceObserver::release>>("RaceReleaseMerge");
  package.bind("RaceDisable",
               [](NativeCall& call) { call.machine().races().begin_hiding_order(call.g()); });
  package.bind("RaceEnable",
               [](NativeCall& call) { call.machine().races().end_hiding_order(call.g()); });
}

}  // namespace minigo::stdlib
