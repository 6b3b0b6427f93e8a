// What the VM and the natives tell a race detector, beyond the runtime's own events. This base
// class ignores it all. In each function `g` is running, and has saved its position.
#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/gc/collection.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

class RaceObserver {
 public:
  static RaceObserver& plain();

  // `name` is what the source calls the variable, if that is known.
  virtual void access(Goroutine&, const void* /*address*/, size_t /*size*/, bool /*is_write*/,
                      std::string_view /*name*/) {}
  virtual void access_atomically(Goroutine&, const void* /*address*/, size_t /*size*/,
                                 bytecode::AtomicOperation) {}

  // The program is about to pass this memory to the library, and calls it `name`.
  virtual void lend(const runtime::G&, const void* /*address*/, size_t /*size*/,
                    std::string_view /*name*/) {}

  // For what is passed on by means that are no event, as through a sync.Pool or a file. What one
  // goroutine did before releasing `object` happens before what another does after acquiring it.
  virtual void release(const runtime::G&, const void* /*object*/) {}
  virtual void acquire(const runtime::G&, const void* /*object*/) {}
  // A release that also undoes the earlier ones.
  virtual void release_instead(const runtime::G&, const void* /*object*/) {}

  // Between these two calls, which nest, the goroutine's synchronisation orders nothing.
  virtual void begin_hiding_order(const runtime::G&) {}
  virtual void end_hiding_order(const runtime::G&) {}

  // A library variable is initialised on first use, but counts as having been so before main. The
  // accesses between these two calls are therefore not checked.
  virtual void begin_ignoring(const runtime::G&) {}
  virtual void end_ignoring(const runtime::G&) {}

  // Marking is over. What is unmarked will be used again, with no link to its last users.
  virtual void forget_garbage(runtime::Collection&) {}

  virtual size_t race_count() const { return 0; }

 protected:
  ~RaceObserver() = default;
};

inline RaceObserver& RaceObserver::plain() {
  static struct Plain final : RaceObserver {
  } observer;
  return observer;
}

}  // namespace minigo::vm
