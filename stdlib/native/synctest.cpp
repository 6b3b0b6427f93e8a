#include "vm/native.h"

namespace minigo::stdlib {

void bind_synctest(vm::NativePackage& package) {
  package.bind("IsInBubble", [] { return false; });
}

}  // namespace minigo::stdlib
