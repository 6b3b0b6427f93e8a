#include "vm/machine/machine.h"
#include "vm/machine/race_detector.h"
#include "vm/native/native.h"

namespace minigo::stdlib {

void bind_race(vm::NativePackage& race) {
  race.bind("Errors", [](vm::NativeCall& call) {
    const vm::RaceDetector* races = call.machine().options().races;
    return static_cast<int64_t>(races != nullptr ? races->race_count() : 0);
  });
}

}  // namespace minigo::stdlib
