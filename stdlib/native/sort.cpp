// The parts of sorting that need no callback.

#include <algorithm>
#include <cmath>
#include <vector>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Kind;

runtime::Slice slice_in(const runtime::Interface& value) {
  return vm::read_slots<runtime::Slice>(runtime::value_address(value));
}

template <typename Element>
void sort_as(vm::NativeCall& call, const runtime::Slice& slice) {
  auto* first = static_cast<Element*>(slice.data);
  Element* last = first + slice.length;
  const auto less = [](const Element& a, const Element& b) {
    if constexpr (std::is_same_v<Element, runtime::String>) {
      return a.view() < b.view();
    } else {
      return a < b;
    }
  };
  if constexpr (std::is_floating_point_v<Element>) {
    first = std::partition(first, last, [](Element x) { return std::isnan(x); });
  }
  if (std::is_sorted(first, last, less)) return;
  call.writes(first, static_cast<size_t>(last - first) * sizeof(Element));
  std::sort(first, last, less);
}

void sort_ordered(vm::NativeCall& call, runtime::Interface value) {
  const runtime::Slice slice = slice_in(value);
  call.reads(slice.data, static_cast<size_t>(slice.length) * value.type->element->size);
  switch (value.type->element->kind) {
    case Kind::Int8:
      return sort_as<int8_t>(call, slice);
    case Kind::Int16:
      return sort_as<int16_t>(call, slice);
    case Kind::Int32:
      return sort_as<int32_t>(call, slice);
    case Kind::Int:
    case Kind::Int64:
      return sort_as<int64_t>(call, slice);
    case Kind::Uint8:
      return sort_as<uint8_t>(call, slice);
    case Kind::Uint16:
      return sort_as<uint16_t>(call, slice);
    case Kind::Uint32:
      return sort_as<uint32_t>(call, slice);
    case Kind::Float32:
      return sort_as<float>(call, slice);
    case Kind::Float64:
      return sort_as<double>(call, slice);
    case Kind::String:
      return sort_as<runtime::String>(call, slice);
    default:
      return sort_as<uint64_t>(call, slice);  // cmp.Ordered leaves uint, uint64 and uintptr.
  }
}

std::pair<int64_t, bool> slice_length(runtime::Interface value) {
  if (value.type == nullptr || value.type->kind != Kind::Slice) return {0, false};
  return {slice_in(value).length, true};
}

void permute(vm::NativeCall& call, runtime::Interface value, vm::Slice<size_t> order) {
  const size_t size = value.type->element->size;
  auto* next = static_cast<std::byte*>(slice_in(value).data);
  const std::vector<std::byte> before(next, next + order.size() * size);
  for (size_t place = 0; place < order.size(); ++place) {
    if (order[place] != place) call.writes(next, size);
    next = std::copy_n(before.data() + order[place] * size, size, next);
  }
}

}  // namespace

void bind_slices(vm::NativePackage& slices) { slices.bind<&sort_ordered>("sortOrdered"); }

void bind_sort(vm::NativePackage& sort) {
  sort.bind<&slice_length>("sliceLength");
  sort.bind<&permute>("permute");
}

}  // namespace minigo::stdlib
