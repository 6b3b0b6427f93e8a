// A G has no C++ stack, so an operation that would block cannot wait inside its call. It parks
// the G and returns at once. The contract with the caller is:
//
//   - Save the G's position, just *after* the operation, before calling.
//   - On Parked, touch neither the G nor its stack again: another thread may already be running
//     it. Ask next_goroutine(m) for something else to run.
//   - Pointers given to the operation may point into the G's stack, which must not move while the
//     G is parked. Whoever wakes the G writes the results through them.
//   - When the G resumes, the operation is complete. If it failed meanwhile, the failure is in
//     M::resumed_with.
#pragma once

#include <cstdint>

namespace minigo::runtime {

struct [[nodiscard]] Outcome {
  enum class Kind : uint8_t {
    Done,
    Parked,
    Panic,        // With a runtime.Error whose text is `message`, with no "runtime error: ".
    StringPanic,  // With `message` as a Go string.
    Fatal,        // "fatal error: " and `message`; cannot be recovered.
    OutOfMemory,
  };

  static constexpr Outcome done() { return {Kind::Done, nullptr}; }
  static constexpr Outcome parked() { return {Kind::Parked, nullptr}; }
  static constexpr Outcome panic(const char* message) { return {Kind::Panic, message}; }
  static constexpr Outcome string_panic(const char* text) { return {Kind::StringPanic, text}; }
  static constexpr Outcome fatal(const char* message) { return {Kind::Fatal, message}; }
  static constexpr Outcome out_of_memory() { return {Kind::OutOfMemory, "out of memory"}; }

  constexpr bool is_done() const { return kind == Kind::Done; }
  constexpr bool is_parked() const { return kind == Kind::Parked; }
  constexpr bool failed() const { return kind > Kind::Parked; }

  Kind kind = Kind::Done;
  const char* message = nullptr;  // A string literal.
};

}  // namespace minigo::runtime
