#include <cstdint>

#include "vm/native.h"

namespace minigo::stdlib {

void bind_os(vm::NativePackage& os) {
  os.bind("arguments", [](vm::NativeCall& call) {
    const auto given = call.program_arguments();
    const auto arguments = call.make_strings(given.size());
    for (size_t i = 0; i < given.size(); ++i) arguments[i] = call.make_string(given[i]);
    return arguments;
  });
  os.bind("random",
          [](vm::NativeCall& call) { return static_cast<uint32_t>(call.m().p->random.next()); });
}

}  // namespace minigo::stdlib
