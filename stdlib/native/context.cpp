#include "runtime/memory/type.h"
#include "vm/native.h"

namespace minigo::stdlib {

// These two save package context from importing reflect.
void bind_context(vm::NativePackage& context) {
  context.bind("isComparable", [](runtime::Interface value) { return value.type->comparable(); });
  context.bind("typeName", [](runtime::Interface value) { return value.type->string; });
}

}  // namespace minigo::stdlib
