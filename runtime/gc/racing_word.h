// The collector reads objects and stacks while other threads write to them. It gets the old word or
// the new one, and either will do: see write_barrier.h. The sanitizers are told not to look.
#pragma once

#include <cstdint>

#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
#define MINIGO_RACES_BY_DESIGN [[gnu::no_sanitize("thread", "address"), gnu::noinline]]
#else
#define MINIGO_RACES_BY_DESIGN [[gnu::always_inline]]
#endif

namespace minigo::runtime {

MINIGO_RACES_BY_DESIGN inline uintptr_t load_racing_word(const void* address) {
  using Word [[gnu::may_alias, gnu::aligned(1)]] = uintptr_t;
  return *static_cast<const volatile Word*>(address);
}

}  // namespace minigo::runtime
