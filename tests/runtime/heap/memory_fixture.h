#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "runtime/gc/collection.h"
#include "runtime/gc/write_barrier.h"
#include "runtime/heap/heap.h"
#include "runtime/types/type_table.h"

namespace minigo::runtime {

// A type table, a heap with one cache, and a collector whose only roots are those it is given.
class MemoryTest : public testing::Test {
 protected:
  explicit MemoryTest(const HeapOptions& options = {}) : heap(options) {}

  const Type* struct_of(std::initializer_list<const Type*> parts) {
    std::vector<std::string> names;
    for (size_t i = 0; i < parts.size(); ++i) names.push_back("F" + std::to_string(i));
    std::vector<FieldSpec> fields;
    for (const Type* part : parts) fields.push_back({.name = names[fields.size()], .type = part});
    return types.struct_of(fields);
  }

  void mark_from(const std::vector<void*>& roots) {
    Marker marker(queue);
    for (const void* root : roots) marker.add_root(root);
    marker.mark();
  }

  void finish(Collection& collection) {
    collection.end_marking();
    collection.finish();
    while (heap.release_some()) {
    }
  }

  void collect(const std::vector<void*>& roots = {}) {
    Collection collection(heap, queue);
    mark_from(roots);
    finish(collection);
  }

  bool reaches(const void* root, const void* object) {
    Collection collection(heap, queue);
    mark_from({const_cast<void*>(root)});
    const bool marked = collection.is_marked(object);
    mark_from({const_cast<void*>(object)});
    finish(collection);
    return marked;
  }

  uint64_t live_objects() const { return heap.statistics().allocations - heap.statistics().frees; }

  static void*& word(void* object, size_t index) { return static_cast<void**>(object)[index]; }

  TypeTable types;
  const Type* const byte = types.basic(Kind::Uint8);
  const Type* const integer = types.basic(Kind::Int);
  const Type* const real = types.basic(Kind::Float64);
  const Type* const string = types.basic(Kind::String);
  const Type* const pointer = types.basic(Kind::UnsafePointer);
  const Type* const any = types.any_type();
  Heap heap;
  AllocationCache cache{heap};
  MarkQueue queue;
  WriteBarrier barrier;
};

}  // namespace minigo::runtime
