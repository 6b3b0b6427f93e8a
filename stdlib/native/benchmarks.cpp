// What package testing says of its benchmarks.
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {

void bind_benchmarks(vm::NativePackage& testing) {
  testing.bind("beforeBenchmark", [](vm::NativeCall& call) {
    if (const auto& notify = call.machine().options().before_benchmark) notify();
  });
}

}  // namespace minigo::stdlib
