// The runtime operations: what compiled code leaves to C++, such as maps, channels and joining
// strings. Bytecode and machine code call the same functions, which are in vm/operations.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

namespace minigo::bytecode {

// What an operation does with a pointer that it is given, for escape analysis.
enum class Keeps : uint8_t {
  Nothing,
  Pointer,         // It may be kept anywhere, for ever.
  Contents,        // The pointers in the memory that it points to may be.
  DeeperContents,  // Those in the memory that they point to may be.
  Returns,         // The first result may be this pointer.
  ReturnsContents,
};

enum class OperationKind : uint8_t {
  Reads,   // It changes nothing that the program has, and cannot fail.
  Makes,   // The same, but it may fail.
  Writes,  // It may do anything but park.
  Parks,   // It is called as a native is: see function.h.
};

// clang-format off

// Name, kind, and what it keeps of each argument. The last entry goes for any further ones too.
// A `buffer` is kBufferBytes that the result may use in place of new memory, or nil.
#define MINIGO_OPERATIONS(X)                                                                       \
  /* (element type, length, capacity, buffer) -> data */                                           \
  X(MakeSlice, Makes, Nothing, Nothing, Nothing, Returns)                                          \
  /* (element type, data, length, capacity, new length) -> data, capacity */                       \
  X(GrowSlice, Makes, Nothing, Contents, Nothing)                                                  \
  /* (type, a value of at most a word with no pointer, buffer) -> an interface's second word */    \
  X(BoxWord, Makes, Nothing, Nothing, Returns)                                                     \
  /* (data, length, data, length, buffer) -> data, length */                                       \
  X(ConcatenateTwo, Makes, Returns)                                                                \
  /* (an array of strings, their count, buffer) -> data, length */                                 \
  X(Concatenate, Makes, ReturnsContents, Nothing, Returns)                                         \
  /* (data, length, buffer) -> data, and then the capacity if it makes a slice */                  \
  X(BytesToString, Makes, Nothing, Nothing, Returns)                                               \
  X(StringToBytes, Makes, Nothing, Nothing, Returns)                                               \
  /* (data, length, the count of runes) -> data, capacity */                                       \
  X(StringToRunes, Makes, Nothing)                                                                 \
  /* (data, length) -> data, length */                                                             \
  X(RunesToString, Makes, Nothing)                                                                 \
  /* (any integer, buffer) -> data, length */                                                      \
  X(RuneToString, Makes, Nothing, Returns)                                                         \
  /* (data, length) -> count */                                                                    \
  X(CountRunes, Reads, Nothing)                                                                    \
  /* (data, length, position) -> rune, the next position */                                        \
  X(DecodeRune, Reads, Nothing)                                                                    \
  /* (data, data, length) -> bool */                                                               \
  X(EqualBytes, Reads, Nothing)                                                                    \
  /* (data, length, data, length) -> a number with the sign of the difference */                   \
  X(CompareStrings, Reads, Nothing)                                                                \
  /* (type, address, address) -> bool */                                                           \
  X(EqualValues, Makes, Nothing)                                                                   \
  /* (the first word of both, second word, second word) -> bool */                                 \
  X(EqualInterfaces, Makes, Nothing)                                                               \
  /* (first word, interface type) -> bool */                                                       \
  X(Implements, Reads, Nothing)                                                                    \
  /* (first word, the operand's type, the asserted type). It always panics. */                     \
  X(FailAssertion, Writes, Nothing)                                                                \
  /* (map type, hint) -> map */                                                                    \
  X(MakeMap, Makes, Nothing)                                                                       \
  /* (map, key) -> the element's address or that of kSharedZeroBytes zeros, whether it was found.  \
     The forms with no suffix take the key's address and then the map's type. */                   \
  X(MapFind, Makes, Nothing)                                                                       \
  X(MapFind32, Makes, Nothing)                                                                     \
  X(MapFind64, Makes, Nothing)                                                                     \
  X(MapFindString, Makes, Nothing)                                                                 \
  /* (map, key) -> the address of the element, which is zero if the key is new */                  \
  X(MapInsert, Writes, Nothing, Contents, Nothing)                                                 \
  X(MapInsert32, Writes, Nothing)                                                                  \
  X(MapInsert64, Writes, Nothing, Pointer)                                                         \
  X(MapInsertString, Writes, Nothing, Pointer)                                                     \
  /* (map, key) */                                                                                 \
  X(MapDelete, Writes, Nothing)                                                                    \
  X(MapDelete32, Writes, Nothing)                                                                  \
  X(MapDelete64, Writes, Nothing)                                                                  \
  X(MapDeleteString, Writes, Nothing)                                                              \
  /* (map) */                                                                                      \
  X(MapClear, Writes, Nothing)                                                                     \
  /* (map, the address of kMapIteratorWords) */                                                    \
  X(MapBegin, Writes, Nothing)                                                                     \
  /* (that address) -> the addresses of the key, or nil at the end, and of the element */          \
  X(MapNext, Writes, Nothing)                                                                      \
  /* (to, from, bytes) and (to, bytes), for machine code. Bytecode has opcodes for these. */       \
  X(CopyBytes, Writes, Nothing, Contents, Nothing)                                                 \
  X(CopyPointers, Writes, Nothing, Contents, Nothing)                                              \
  X(ZeroPointers, Writes, Nothing)                                                                 \
  X(ZeroBytes, Writes, Nothing)                                                                    \
  /* (whether to act for the caller, as `defer recover()` must) -> second word, first word */      \
  X(Recover, Writes, Nothing)                                                                      \
  /* (channel) -> number */                                                                        \
  X(ChannelLength, Writes, Nothing)                                                                \
  X(ChannelCapacity, Reads, Nothing)                                                               \
  /* (channel type, capacity) -> channel */                                                        \
  X(MakeChannel, Parks, Nothing)                                                                   \
  /* (channel, the value's words…) and (channel, its address) */                                   \
  X(Send, Parks, Pointer)                                                                          \
  X(SendFrom, Parks, Pointer, Contents)                                                            \
  /* (channel) -> ok, the value's words… and (channel, where to put the value) -> ok */            \
  X(Receive, Parks, Pointer)                                                                       \
  X(ReceiveInto, Parks, Pointer, Nothing)                                                          \
  /* (channel) */                                                                                  \
  X(Close, Parks, Nothing)                                                                         \
  /* (an array of runtime::SelectCase, its length, has a default) -> the case or -1, ok */         \
  X(Select, Parks, DeeperContents, Nothing)                                                        \
  /* (mutex, whether the caller is the program's own code) -> whether it is done. If not, the      \
     native must do it. */                                                                         \
  X(LockQuickly, Writes, Pointer, Nothing)                                                         \
  X(UnlockQuickly, Writes, Pointer, Nothing)                                                       \
  /* (a lock, which the origin of this operation names for reports) */                             \
  X(NameLock, Writes, Nothing)                                                                     \
  /* (func value, count, that many words of arguments…) */                                         \
  X(Go, Parks, Pointer)                                                                            \
  /* The rest are for seeded runs. (an array of runtime::SelectCase, its length) */                \
  X(SelectPoint, Parks, Nothing)                                                                   \
  /* (the three fields of a runtime::SyncOperation) */                                             \
  X(SchedulePoint, Parks, Pointer)                                                                 \
  /* (the number of a system call, its first argument) -> what it works on, or nil */              \
  X(SystemCallObject, Writes, Nothing)                                                             \
  /* (address or nil, bytes, is a write, the data and the length of a name for the memory) */      \
  X(Watch, Writes, Pointer, Nothing)                                                               \
  /* (address, bytes, the data and the length of a name): the next call is given this memory */    \
  X(Lend, Writes, Nothing)                                                                         \
  /* (address or nil, bytes, AtomicOperation) */                                                   \
  X(WatchAtomic, Writes, Pointer, Nothing)                                                         \
  /* For the debugger: (a Note, its words…). It never parks, but may have many arguments. */       \
  X(Note, Parks, Nothing)

// clang-format on

#define MINIGO_AS_OPERATION(name, ...) name,
enum class Operation : uint8_t { MINIGO_OPERATIONS(MINIGO_AS_OPERATION) };
#undef MINIGO_AS_OPERATION

// The state of a library variable that has its value.
inline constexpr uint32_t kInitialized = 1;

inline constexpr int64_t kBufferBytes = 32;
inline constexpr int64_t kSharedZeroBytes = 1024;
inline constexpr int64_t kMapIteratorWords = 8;
inline constexpr int64_t kSelectCaseWords = 3;

struct OperationInfo {
  static constexpr size_t kMostArguments = 5;  // Unless it parks.

  template <typename... Uses>
  constexpr OperationInfo(std::string_view name, OperationKind kind, Uses... uses)
      : name(name), kind(kind), kept{uses...}, listed(sizeof...(uses)) {}

  constexpr Keeps keeps(size_t argument) const {
    return kept[argument < listed ? argument : listed - 1];
  }

  std::string_view name;
  OperationKind kind;
  std::array<Keeps, kMostArguments> kept;
  size_t listed;
};

inline constexpr auto kOperations = [] {
  using enum Keeps;
#define MINIGO_AS_INFO(name, kind, ...) OperationInfo(#name, OperationKind::kind, __VA_ARGS__),
  return std::array{MINIGO_OPERATIONS(MINIGO_AS_INFO)};
#undef MINIGO_AS_INFO
}();

constexpr const OperationInfo& info(Operation operation) {
  return kOperations[static_cast<size_t>(operation)];
}

// An operation that does not park takes the goroutine and its arguments in registers, and returns
// this in two more. If it fails, `second` says so and `first` is a vm::Failure for the caller.
struct Words {
  static constexpr uint64_t kFailed = std::numeric_limits<int64_t>::min();

  bool failed() const { return second == kFailed; }

  uint64_t first = 0;
  uint64_t second = 0;
};

}  // namespace minigo::bytecode
