// Remembers the answers of dynamic_cast.
//
// To load the automata, ANTLR's runtime 4.9 asks a few dozen different questions ten thousand
// times, and each answer compares class names. That is a twelfth of a small program's whole run. In
// the Itanium ABI an answer depends only on the object's vtable and the two classes, and the
// linker's
// --wrap sends every dynamic_cast here.
#include <sys/single_threaded.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace minigo::cli {

const char* cast(const char* object, const void* from, const void* to,
                 ptrdiff_t hint) asm("__real___dynamic_cast");
const char* cached_cast(const char* object, const void* from, const void* to,
                        ptrdiff_t hint) asm("__wrap___dynamic_cast");

const char* cached_cast(const char* object, const void* from, const void* to, ptrdiff_t hint) {
  struct Answer {
    const void *vtable, *from, *to;
    bool succeeds;
    ptrdiff_t offset;
  };
  static std::array<Answer, 251> answers;
  if (__libc_single_threaded == 0) return cast(object, from, to, hint);

  const void* vtable = *reinterpret_cast<const void* const*>(object);
  const auto key = 31 * reinterpret_cast<uintptr_t>(vtable) + reinterpret_cast<uintptr_t>(to);
  Answer& known = answers[key % answers.size()];
  if (known.vtable != vtable || known.from != from || known.to != to) {
    const char* result = cast(object, from, to, hint);
    known = {vtable, from, to, result != nullptr, result != nullptr ? result - object : 0};
  }
  return known.succeeds ? object + known.offset : nullptr;
}

}  // namespace minigo::cli
