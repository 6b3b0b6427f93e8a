// Where a goroutine keeps the objects that escape analysis has kept off the heap.
//
// Frames move as their stack grows, so nothing may point into them. This second stack never moves.
// When it is full, a larger chunk takes over at the same depth, and the old one stays behind for
// the objects that are in it. So making room is one comparison, and a return only subtracts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace minigo::vm {

// The head of a chunk, whose memory follows it.
struct LocalStack {
  // For a goroutine that has needed none. It has no room, and is never written.
  static LocalStack* none();

  // Null if memory has run out.
  static LocalStack* make(size_t capacity, LocalStack* previous);
  // Frees the chunks from `newest` back, and returns their total size.
  static size_t destroy(LocalStack* newest);
  // Gives back all the memory above the present depth, and the chunks that hold none of `areas`.
  // Returns by how much the total size has fallen.
  static size_t shrink(LocalStack*& newest, std::span<const std::byte* const> areas);

  std::byte* bottom() { return reinterpret_cast<std::byte*>(this + 1); }
  size_t depth() { return static_cast<size_t>(top - bottom()); }
  size_t capacity() { return static_cast<size_t>(limit - bottom()); }
  bool has_room(int64_t bytes) const { return limit - top >= bytes; }

  std::byte* top;
  std::byte* limit;
  LocalStack* previous;
};

}  // namespace minigo::vm
