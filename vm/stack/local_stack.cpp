#include "vm/stack/local_stack.h"

#include <cstdlib>
#include <utility>

namespace minigo::vm {

LocalStack* LocalStack::none() {
  static LocalStack empty{empty.bottom(), empty.bottom(), nullptr};
  return &empty;
}

LocalStack* LocalStack::make(size_t capacity, LocalStack* previous) {
  auto* chunk = static_cast<LocalStack*>(std::malloc(sizeof(LocalStack) + capacity));
  if (chunk != nullptr)
    *chunk = {chunk->bottom() + previous->depth(), chunk->bottom() + capacity, previous};
  return chunk;
}

size_t LocalStack::destroy(LocalStack* newest) {
  size_t bytes = 0;
  while (newest != none()) {
    bytes += newest->capacity();
    std::free(std::exchange(newest, newest->previous));
  }
  return bytes;
}

}  // namespace minigo::vm
