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
  if (length <= 0) return;
  call.machine().races().access(vm::goroutine_of(call.g()), address, static_cast<size_t>(length),
                                kIsWrite, {});
}

}  // namespace

void bind_race(vm::NativePackage& race) { race.bind<&race_count>("Errors"); }

void bind_runtime_race(vm::NativePackage& package) {
  package.bind<&race_count>("RaceErrors");
  package.bind<&announce_access<false>>("RaceReadRange");
  package.bind<&announce_access<true>>("RaceWriteRange");
  package.bind("RaceAcquire", [](NativeCall& call, const void* object) {
    call.machine().races().acquire(call.g(), object);
  });
  package.bind("RaceReleaseMerge", [](NativeCall& call, const void* object) {
    call.machine().races().release(call.g(), object);
  });
}

}  // namespace minigo::stdlib
