#include "runtime/gc/write_barrier.h"

#include "runtime/gc/marker.h"

namespace minigo::runtime {

void WriteBarrier::turn_on(MarkQueue& marking) {
  queue = &marking;
  is_on = true;
}

void WriteBarrier::flush() {
  if (next == buffer.data()) return;
  Marker(*queue).add_roots({buffer.data(), next});
  next = buffer.data();
}

void WriteBarrier::record(const void* pointer) {
  if (pointer == nullptr) return;
  *next++ = pointer;
  if (next == end) flush();
}

void WriteBarrier::record_words(const void* place, size_t size) {
  for (size_t offset = 0; offset + kWordSize <= size; offset += kWordSize) {
    before_write(static_cast<const std::byte*>(place) + offset);
  }
}

}  // namespace minigo::runtime
