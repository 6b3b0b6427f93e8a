// A large map has many tables, so that growing never has to move more than one of them.
//
// This is extendible hashing. The first `depth` bits of a key's prefix, which is a part of its
// hash, pick an entry of the directory. A table of a lesser depth has several entries in a row. A
// table that is full splits into two that are one bit deeper, for which the directory may double.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/gc/write_barrier.h"
#include "runtime/maps/map_table.h"

namespace minigo::runtime {

struct MapDirectory {
  static constexpr int kPrefixBits = 32;
  // A table picks a group by the bits below the prefix, and a control byte by those above.
  static constexpr int kPrefixShift = 25;

  static uint32_t prefix_of(uint64_t hash) { return static_cast<uint32_t>(hash >> kPrefixShift); }
  // How many prefixes a table of this depth is for.
  static uint64_t prefix_count(int depth) { return uint64_t{1} << (kPrefixBits - depth); }

  // Both return null if memory has run out. The first leaves every entry null.
  static MapDirectory* make(AllocationCache& cache, int depth);
  MapDirectory* doubled(AllocationCache& cache) const;

  size_t size() const { return size_t{1} << depth; }
  MapTable** entries() const {
    return reinterpret_cast<MapTable**>(const_cast<MapDirectory*>(this + 1));
  }
  MapTable* table_for(uint32_t prefix) const {
    return entries()[uint64_t{prefix} >> (kPrefixBits - depth)];
  }

  // Gives `table` all the entries that its depth, which is no more than the directory's, calls for.
  void assign(WriteBarrier& barrier, uint32_t prefix, MapTable& table);

  int64_t depth;
};

}  // namespace minigo::runtime
