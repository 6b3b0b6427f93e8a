#include "stdlib/native/registry.h"

#include "vm/native/native.h"

namespace minigo::stdlib {

#define MINIGO_NATIVES(path, bind) void bind(vm::NativePackage& package);
#include "stdlib/native/packages.def"
#undef MINIGO_NATIVES

const void* find_native([[maybe_unused]] std::string_view package, std::string_view name) {
  vm::NativePackage search(name);
#define MINIGO_NATIVES(path, bind) \
  if (package == (path)) bind(search);
#include "stdlib/native/packages.def"
#undef MINIGO_NATIVES
  return reinterpret_cast<const void*>(search.found());
}

}  // namespace minigo::stdlib
