// Gives a C++ function the one signature that bytecode and machine code call an Operation by.
#pragma once

#include <array>
#include <utility>

#include "runtime/sched/m.h"
#include "runtime/sched/p.h"
#include "vm/stack/failure.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

using bytecode::Operation;
using bytecode::Words;

using OperationFunction = Words (*)(Goroutine& g, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);

// What Function::native points to, and the form of an Operation that parks. See function.h.
using NativeFunction = runtime::Outcome (*)(runtime::G& g, std::byte* words);

class OperationTable {
 public:
  // The function takes the goroutine, and then integers or pointers.
  template <auto kFunction>
  void bind(Operation operation) {
    set(operation, adapter<kFunction>(kFunction));
  }
  void bind_parking(Operation operation, NativeFunction function) { set(operation, function); }

  const void* const* data() const { return functions_.data(); }

 private:
  template <typename Parameter>
  static Parameter from_word(uint64_t word) {
    if constexpr (std::is_pointer_v<Parameter>) {
      return reinterpret_cast<Parameter>(word);
    } else {
      return static_cast<Parameter>(word);
    }
  }

  template <auto kFunction, typename... Parameters>
  static OperationFunction adapter(Words (*)(Goroutine&, Parameters...)) {
    return [](Goroutine& g, uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e) noexcept {
      const std::array words{a, b, c, d, e};
      try {
        return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
          return kFunction(g, from_word<Parameters>(words[kIndex])...);
        }
        (std::index_sequence_for<Parameters...>());
      } catch (...) {
        return fail(current_failure());
      }
    };
  }

  template <typename Pointer>
  void set(Operation operation, Pointer function) {
    functions_[static_cast<size_t>(operation)] = reinterpret_cast<const void*>(function);
  }

  std::array<const void*, bytecode::kOperations.size()> functions_{};
};

inline Words words(const void* pointer, int64_t number = 0) {
  return {reinterpret_cast<uint64_t>(pointer), static_cast<uint64_t>(number)};
}

inline runtime::AllocationCache& cache_of(const Goroutine& g) { return g.m->p->cache; }
inline runtime::WriteBarrier& barrier_of(const Goroutine& g) { return g.m->p->barrier; }

void bind_channel_operations(OperationTable& table);
void bind_map_operations(OperationTable& table);
void bind_slice_operations(OperationTable& table);
void bind_string_operations(OperationTable& table);
void bind_value_operations(OperationTable& table);

}  // namespace minigo::vm
