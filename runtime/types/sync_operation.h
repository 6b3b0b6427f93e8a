// What a goroutine is about to do at a schedule point. The compiler says it, and a search uses it
// to tell which operations could affect each other.
#pragma once

#include <cstdint>

namespace minigo::runtime {

// Each row says what `object` and `number` hold.
#define MINIGO_SYNC_KINDS(X)                                                  \
  X(None, "nothing: the goroutine is new, or its operation is over")          \
  X(Anything, "nothing, and it may affect any other operation")               \
  X(Outside, "input or output; object is the connection, if that is known")   \
  X(Change, "object is changed in some way that has no row of its own")       \
  X(Load, "object is read atomically")                                        \
  X(Store, "number bytes of object are written atomically")                   \
  X(Send, "object is a channel")                                              \
  X(Channel, "object is a channel that is received from, closed or measured") \
  X(Select, "object is an array of number SelectCases")                       \
  X(Lock, "object is a Mutex")                                                \
  X(Unlock, "object is a Mutex")                                              \
  X(TryMutex, "object is a Mutex that is locked if that needs no wait")       \
  X(TryRWMutex, "object is an RWMutex that is, for reading or for writing")   \
  X(Share, "object is an RWMutex that is locked or unlocked for reading")     \
  X(Add, "number is added to object, a WaitGroup")                            \
  X(Wait, "object is a WaitGroup")                                            \
  X(Timer, "object is a timer that is set or stopped")

#define MINIGO_AS_SYNC_KIND(name, meaning) name,
enum class SyncKind : int64_t { MINIGO_SYNC_KINDS(MINIGO_AS_SYNC_KIND) };
#undef MINIGO_AS_SYNC_KIND

// Three words, as compiled code passes them.
struct SyncOperation {
  const void* object = nullptr;
  SyncKind kind = SyncKind::Change;
  int64_t number = 0;
};

}  // namespace minigo::runtime
