#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {

void bind_race(vm::NativePackage& race) {
  race.bind("Errors", [](vm::NativeCall& call) {
    return static_cast<int64_t>(call.machine().races().race_count());
  });
}

}  // namespace minigo::stdlib
