// The instructions that ask the processor what it can do.
#include <cpuid.h>

#include <cstdint>
#include <tuple>

#include "vm/native/native.h"

namespace minigo::stdlib {

void bind_cpu(vm::NativePackage& package) {
  package.bind("cpuid", [](uint32_t leaf, uint32_t subleaf) {
    uint32_t a = 0, b = 0, c = 0, d = 0;
    __cpuid_count(leaf, subleaf, a, b, c, d);
    return std::tuple(a, b, c, d);
  });
  package.bind("xgetbv", [] {
    uint32_t low = 0, high = 0;
    asm("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return std::pair(low, high);
  });
  package.bind("getGOAMD64level", [] { return 1; });
}

}  // namespace minigo::stdlib
