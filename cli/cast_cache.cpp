// ANTLR tells the states of its automata apart by dynamic_cast, thousands of times as it starts,
// and each cast that fails compares the names of types. The linker sends those calls here (--wrap),
// where the few dozen distinct questions are answered from a table.
#include <array>
#include <cstddef>
#include <cstdint>

// The names and the signature are those of the linker and of the Itanium C++ ABI.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real___dynamic_cast(void* object, const void* from, const void* to,
                                       ptrdiff_t hint);

extern "C" void* __wrap___dynamic_cast(void* object, const void* from, const void* to,
                                       ptrdiff_t hint) {
  // An object's table of virtual functions stands for its type, and for its place in a larger one.
  struct Answer {
    const void *table, *from, *to;
    bool succeeds;
    ptrdiff_t distance;
  };
  constexpr size_t kPrime = 127;
  thread_local std::array<Answer, kPrime> answers;

  const void* table = *static_cast<const void* const*>(object);
  auto* start = static_cast<std::byte*>(object);
  Answer& answer =
      answers[(reinterpret_cast<uintptr_t>(table) + 3 * reinterpret_cast<uintptr_t>(to)) % kPrime];
  if (answer.table != table || answer.from != from || answer.to != to) {
    auto* result = static_cast<std::byte*>(__real___dynamic_cast(object, from, to, hint));
    answer = {table, from, to, result != nullptr, result != nullptr ? result - start : 0};
  }
  return answer.succeeds ? start + answer.distance : nullptr;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
