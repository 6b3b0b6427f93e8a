// The instruction set, defined once. The enum, the disassembler and dispatch all come from here.
//
// An instruction is 16 bytes: an opcode and the operands a, b, c (32 bits) and d (16 bits), all
// signed. b and c together are the 64-bit operand w. An instruction that needs more is followed by
// an Extra, whose a and w it calls p and x.
//
// Each opcode's effect doubles as its disassembly. The sign before an operand says what it is:
//
//   $  a register: a byte offset in the frame     @  a jump, in bytes from this instruction
//   #  an integer                                 ~  a float64
//   %  a runtime::Type*                           !  a Function*
//   &  an address outside the heap                "  a runtime::String*
//
// Registers have no tags: the opcode knows the type. Integers and bools fill 8 bytes, extended
// from their own width. A larger value takes several slots in Go's layout, so a field of it is a
// register too. Every instruction reads its operands before it writes, so they may overlap.
// accesses.cpp gives the width of each register operand, for the collector.
#pragma once

#include <cstdint>
#include <string_view>

// clang-format off

// Values within a frame.
#define MINIGO_MOVE_OPCODES(X)       \
  X(Constant, "$a = #w")             \
  X(ConstantFloat, "$a = ~w")        \
  X(ConstantAddress, "$a = &w")      \
  X(ConstantType, "$a = %w")         \
  X(ConstantFunction, "$a = !w")     \
  X(ConstantString, "$a = \"w")      \
  X(Move, "$a = $b")                 \
  X(Move16, "$a = $b, 16 bytes")     \
  X(Move24, "$a = $b, 24 bytes")     \
  X(MoveBytes, "$a = $b, #c bytes")  \
  X(Zero, "$a = zero, #c bytes")     \
  X(ExtendInt8, "$a = int8($b)")     \
  X(ExtendUint8, "$a = uint8($b)")   \
  X(ExtendInt16, "$a = int16($b)")   \
  X(ExtendUint16, "$a = uint16($b)") \
  X(ExtendInt32, "$a = int32($b)")   \
  X(ExtendUint32, "$a = uint32($b)") \
  X(Insert1, "$a = $b, 1 byte")      \
  X(Insert2, "$a = $b, 2 bytes")     \
  X(Insert4, "$a = $b, 4 bytes")

// Arithmetic wraps at 64 bits, and an Extend narrows the result. Dividing by a zero register
// panics; an immediate divisor is positive. A shift count in a register is unsigned and may pass
// 63; an immediate one does not.
#define MINIGO_INTEGER_OPCODES(X)                 \
  X(Add, "$a = $b + $c")                          \
  X(AddImmediate, "$a = $b + #c")                 \
  X(Subtract, "$a = $b - $c")                     \
  X(Multiply, "$a = $b * $c")                     \
  X(MultiplyImmediate, "$a = $b * #c")            \
  X(MultiplyAdd, "$a = $b * $c + $d")             \
  X(MultiplyAddImmediate, "$a = $b * #c + #d")    \
  X(Divide, "$a = $b / $c")                       \
  X(DivideUnsigned, "$a = $b / $c")               \
  X(DivideImmediate, "$a = $b / #c")              \
  X(DividePowerOfTwo, "$a = $b / (1 << #c)")      \
  X(Remainder, "$a = $b % $c")                    \
  X(RemainderUnsigned, "$a = $b % $c")            \
  X(RemainderImmediate, "$a = $b % #c")           \
  X(RemainderPowerOfTwo, "$a = $b % (1 << #c)")   \
  X(And, "$a = $b & $c")                          \
  X(AndImmediate, "$a = $b & #c")                 \
  X(AndNot, "$a = $b &^ $c")                      \
  X(Or, "$a = $b | $c")                           \
  X(OrImmediate, "$a = $b | #c")                  \
  X(Xor, "$a = $b ^ $c")                          \
  X(XorImmediate, "$a = $b ^ #c")                 \
  X(Negate, "$a = -$b")                           \
  X(ShiftLeft, "$a = $b << $c")                   \
  X(ShiftLeftImmediate, "$a = $b << #c")          \
  X(ShiftRight, "$a = $b >> $c")                  \
  X(ShiftRightImmediate, "$a = $b >> #c")         \
  X(ShiftRightUnsigned, "$a = $b >> $c")          \
  X(ShiftRightUnsignedImmediate, "$a = $b >> #c") \
  X(CheckShiftCount, "panic if $a < 0")           \
  X(RotateLeft, "$a = $b rotated left by $c")     \
  X(RotateLeft32, "$a = uint32($b) rotated by $c") \
  X(CountOnes, "$a = the ones in $b")             \
  X(CountTrailingZeros, "$a = trailing zeros of $b") \
  X(BitLength, "$a = the bits that $b needs")     \
  X(Minimum, "$a = min($b, $c)")                  \
  X(Maximum, "$a = max($b, $c)")

// A float32 is read and written as 4 bytes, so it may be half of a complex64. Conversions out of
// range give what Go gives on amd64.
#define MINIGO_FLOAT_OPCODES(X)             \
  X(AddFloat, "$a = $b + $c")               \
  X(SubtractFloat, "$a = $b - $c")          \
  X(MultiplyFloat, "$a = $b * $c")          \
  X(DivideFloat, "$a = $b / $c")            \
  X(NegateFloat, "$a = -$b")                \
  X(MultiplyAddFloat, "$a = $b * $c + $d")  \
  X(MultiplySubtractFloat, "$a = $d - $b * $c") \
  X(MultiplyTwiceFloat, "$a = $b * $c * $d") \
  X(AddFloatImmediate, "$a = $b + ~x")      \
  X(MultiplyFloatImmediate, "$a = $b * ~x") \
  X(SquareRoot, "$a = sqrt($b)")            \
  X(AbsoluteFloat, "$a = abs($b)")          \
  X(AddFloat32, "$a = $b + $c")             \
  X(SubtractFloat32, "$a = $b - $c")        \
  X(MultiplyFloat32, "$a = $b * $c")        \
  X(DivideFloat32, "$a = $b / $c")          \
  X(NegateFloat32, "$a = -$b")              \
  X(IntToFloat, "$a = float64($b)")         \
  X(UintToFloat, "$a = float64($b)")        \
  X(IntToFloat32, "$a = float32($b)")       \
  X(UintToFloat32, "$a = float32($b)")      \
  X(FloatToInt, "$a = int64($b)")           \
  X(FloatToInt32, "$a = int32($b)")         \
  X(FloatToUint, "$a = uint64($b)")         \
  X(WidenFloat, "$a = float64($b)")         \
  X(NarrowFloat, "$a = float32($b)")

// Comparing interfaces, or values that hold them, panics on an uncomparable dynamic type.
#define MINIGO_COMPARISON_OPCODES(X)    \
  X(Equal, "$a = $b == $c")             \
  X(EqualImmediate, "$a = $b == #c")    \
  X(NotEqual, "$a = $b != $c")          \
  X(NotEqualImmediate, "$a = $b != #c") \
  X(Less, "$a = $b < $c")               \
  X(LessEqual, "$a = $b <= $c")         \
  X(LessUnsigned, "$a = $b < $c")       \
  X(LessEqualUnsigned, "$a = $b <= $c") \
  X(EqualFloat, "$a = $b == $c")        \
  X(LessFloat, "$a = $b < $c")          \
  X(LessEqualFloat, "$a = $b <= $c")    \
  X(EqualString, "$a = $b == $c")       \
  X(LessString, "$a = $b < $c")         \
  X(LessEqualString, "$a = $b <= $c")   \
  X(EqualInterface, "$a = $b == $c")    \
  X(EqualValue, "$a = $b == $c, both %x")

// A jump backwards is a safe point. JumpTable is followed by #c + 1 Jumps, and takes the last if
// its index is out of range.
#define MINIGO_JUMP_OPCODES(X)                            \
  X(Jump, "goto @c")                                      \
  X(JumpIfEqual, "if $a == $b goto @c")                   \
  X(JumpIfNotEqual, "if $a != $b goto @c")                \
  X(JumpIfLess, "if $a < $b goto @c")                     \
  X(JumpIfLessEqual, "if $a <= $b goto @c")               \
  X(JumpIfLessUnsigned, "if $a < $b goto @c")             \
  X(JumpIfLessEqualUnsigned, "if $a <= $b goto @c")       \
  X(JumpIfEqualImmediate, "if $a == #b goto @c")          \
  X(JumpIfNotEqualImmediate, "if $a != #b goto @c")       \
  X(JumpIfLessImmediate, "if $a < #b goto @c")            \
  X(JumpIfGreaterImmediate, "if $a > #b goto @c")         \
  X(JumpIfAnyBits, "if $a & #b != 0 goto @c")             \
  X(JumpIfNoBits, "if $a & #b == 0 goto @c")              \
  X(JumpIfEqualFloat, "if $a == $b goto @c")              \
  X(JumpIfLessFloat, "if $a < $b goto @c")                \
  X(JumpIfLessEqualFloat, "if $a <= $b goto @c")          \
  X(JumpUnlessEqualFloat, "if !($a == $b) goto @c")       \
  X(JumpUnlessLessFloat, "if !($a < $b) goto @c")         \
  X(JumpUnlessLessEqualFloat, "if !($a <= $b) goto @c")   \
  X(JumpIfEqualString, "if $a == $b goto @c")             \
  X(JumpIfNotEqualString, "if $a != $b goto @c")          \
  X(IncrementJumpIfLess, "if ++$a < $b goto @c")          \
  X(IncrementJumpIfLessEqual, "if ++$a <= $b goto @c")    \
  X(IncrementJumpIfLessImmediate, "if ++$a < #b goto @c") \
  X(JumpTable, "take jump $a - #b of #c")                 \
  X(JumpIfInitialized, "if acquire uint32(*&x) == 1 goto @c")

// All that go through a register panic if it is nil. The LoadBytes and StoreBytes sizes are exact.
#define MINIGO_MEMORY_OPCODES(X)                          \
  X(Load, "$a = *($b + #c)")                              \
  X(LoadInt8, "$a = *($b + #c)")                          \
  X(LoadUint8, "$a = *($b + #c)")                         \
  X(LoadInt16, "$a = *($b + #c)")                         \
  X(LoadUint16, "$a = *($b + #c)")                        \
  X(LoadInt32, "$a = *($b + #c)")                         \
  X(LoadUint32, "$a = *($b + #c)")                        \
  X(Load16, "$a = *($b + #c)")                            \
  X(Load24, "$a = *($b + #c)")                            \
  X(LoadBytes, "$a = *($b + #c), #x bytes")               \
  X(LoadOrZero, "$a = $b != nil ? *$b : zero, #c bytes")  \
  X(Store, "*($a + #c) = $b")                             \
  X(Store1, "*($a + #c) = $b")                            \
  X(Store2, "*($a + #c) = $b")                            \
  X(Store4, "*($a + #c) = $b")                            \
  X(Store16, "*($a + #c) = $b")                           \
  X(Store24, "*($a + #c) = $b")                           \
  X(StoreBytes, "*($a + #c) = $b, #x bytes")              \
  X(CopyMemory, "*$a = *$b, #x bytes, which may overlap") \
  X(ZeroMemory, "*$a = zero, #w bytes")                   \
  X(AddTo, "*($a + #c) += $b")                            \
  X(AddImmediateTo, "*($a + #c) += #b")                   \
  X(AddFloatTo, "*($a + #c) += $b")                       \
  X(SubtractFloatFrom, "*($a + #c) -= $b")                \
  X(AddProductTo, "*($a + #d) += $b * $c")                \
  X(SubtractProductFrom, "*($a + #d) -= $b * $c")         \
  X(AddLoadedFloat, "$a = $b + *($c + #d)")               \
  X(SubtractLoadedFloat, "$a = $b - *($c + #d)")          \
  X(MultiplyLoadedFloat, "$a = $b * *($c + #d)")          \
  X(LoadGlobal, "$a = *&w")                               \
  X(LoadGlobal16, "$a = *&w")                             \
  X(StoreGlobal, "*&w = $a")                              \
  X(FieldAddress, "$a = $b + #c")                         \
  X(CheckNil, "panic if $a == nil")                       \
  X(New, "$a = new(%w)")                                  \
  X(NewFrom, "$a = new(%x) holding $b")

// These check bounds. $b (or $a in a store) starts with a pointer and a length, so it is a slice or
// a string. FrameElement's pointer into the stack is used up before the next call or safe point.
#define MINIGO_INDEX_OPCODES(X)                                             \
  X(Index, "$a = $b[$c + #d]")                                              \
  X(IndexInt8, "$a = $b[$c + #d]")                                          \
  X(IndexUint8, "$a = $b[$c + #d]")                                         \
  X(IndexInt16, "$a = $b[$c + #d]")                                         \
  X(IndexUint16, "$a = $b[$c + #d]")                                        \
  X(IndexInt32, "$a = $b[$c + #d]")                                         \
  X(IndexUint32, "$a = $b[$c + #d]")                                        \
  X(Index16, "$a = $b[$c + #d]")                                            \
  X(Index24, "$a = $b[$c + #d]")                                            \
  X(SetIndex, "$a[$c + #d] = $b")                                           \
  X(SetIndex1, "$a[$c + #d] = $b")                                          \
  X(SetIndex2, "$a[$c + #d] = $b")                                          \
  X(SetIndex4, "$a[$c + #d] = $b")                                          \
  X(SliceElement, "$a = &$b[$c], elements of #d bytes")                     \
  X(ArrayElement, "$a = &(*$b)[$c], #p elements of #x bytes, panic if nil") \
  X(FrameElement, "$a = &$b[$c], #p elements of #x bytes")                  \
  X(CheckIndex, "panic unless 0 <= $a < $b")

// In the Reslice family, #d is 1 if the slice stands for an array, which changes a panic's wording.
// A result with no capacity never points past its array. %x is the element type. AppendSlice's and
// CopySlice's $c may be a string.
#define MINIGO_SLICE_OPCODES(X)                                            \
  X(MakeSlice, "$a = make([]%x, $b, $c)")                                  \
  X(ResliceLow, "$a = $b[$c:], elements of #x bytes")                      \
  X(ResliceHigh, "$a = $b[:$c]")                                           \
  X(Reslice, "$a = $b[$c:$p], elements of #x bytes")                       \
  X(ResliceFull, "$a = $b[$c:$p:the slot after $p], elements of #x bytes") \
  X(Append1, "$a = append($b, $c), of %x")                                 \
  X(Append8, "$a = append($b, $c), of %x")                                 \
  X(Append, "$a = append($b, $c), of %x")                                  \
  X(AppendSlice, "$a = append($b, $c...), of %x")                          \
  X(Lengthen, "$a = $b with #c more elements to be set, of %x")            \
  X(CopySlice, "$a = copy($b, $c), elements of #x bytes")                  \
  X(ClearSlice, "clear($a), elements of #w bytes")

// Strings.
#define MINIGO_STRING_OPCODES(X)                                  \
  X(Concatenate, "$a = $b + $c")                                  \
  X(ConcatenateMany, "$a = the #c strings from $b, joined")       \
  X(Substring, "$a = $b[$c:$p]")                                  \
  X(DecodeRune, "$a = the rune of $b at $c, which moves past it") \
  X(StringToBytes, "$a = []byte($b)")                             \
  X(BytesToString, "$a = string($b)")                             \
  X(StringToRunes, "$a = []rune($b)")                             \
  X(RunesToString, "$a = string($b)")                             \
  X(RuneToString, "$a = string($b), of any integer")

// %x is the map's type. An iterator takes kMapIteratorBytes of the frame.
#define MINIGO_MAP_OPCODES(X)                      \
  X(MakeMap, "$a = make(%x, $b)")                  \
  X(MapFind, "$a = &$b[$c] or nil, in %x")         \
  X(MapInsert, "$a = &$b[$c], zero if new, in %x") \
  X(MapDelete, "delete($b, $c), in %x")            \
  X(MapClear, "clear($b), in %x")                  \
  X(MapLength, "$a = len($b)")                     \
  X(MapBegin, "$a = iterator over $b, in %x")      \
  X(MapNext, "if $b has more, $a = &key, &element and goto @c")

// An assertion only checks, and panics naming the operand's static type %x. A nil interface
// implements nothing.
#define MINIGO_INTERFACE_OPCODES(X)                             \
  X(MakeInterface, "$a = {%x + #c, $b}")                        \
  X(BoxInterface, "$a = {%x + #c, the address of a copy of $b}") \
  X(ConvertInterface, "$a = {the type of $b + #c, its word}")   \
  X(JumpIfType, "if $a.(%x) goto @c")                           \
  X(JumpUnlessType, "if !$a.(%x) goto @c")                      \
  X(JumpIfImplements, "if $a.(%x) goto @c")                     \
  X(JumpUnlessImplements, "if !$a.(%x) goto @c")                \
  X(AssertType, "$a.(%w), from %x")                             \
  X(AssertImplements, "$a.(%w), from %x")                       \
  X(LoadMethod, "$a = method #c of $b as a func value, panic if nil")

// $a is the call area: see function.h. CallMethod passes $b's word as the first argument. CallValue
// and the calls that Go and Defer store put the func value after the #c bytes of arguments. A
// Return may overlap its destination.
#define MINIGO_CALL_OPCODES(X)                \
  X(Call, "call !w at $a")                    \
  X(CallValue, "call $b at $a, #c bytes")     \
  X(CallMethod, "call method #c of $b at $a") \
  X(CallNative, "call !w at $a")              \
  X(Return, "return")                         \
  X(Return8, "return $a")                     \
  X(ReturnBytes, "return $a, #c bytes")       \
  X(MakeClosure, "$a = closure of !x over $b, #c bytes")

// The list of deferred calls starts in the register named, or where that points if #d is 1.
// RunDefers runs again after each call. Recover with #d 1 acts for its caller, as `defer recover()`
// must.
#define MINIGO_DEFER_OPCODES(X)                                              \
  X(Defer, "defer $b at $a, #c bytes, on list $p, shared #d") \
  X(RunDefers, "call each of list $b at $a, shared #d")                      \
  X(Recover, "$a = recover(), skipping #d")

// Channels copy whole slots. Select is followed by a SelectCase for each of its #c cases, and has
// kSelectCaseBytes of scratch for each at $b. It gives index -1 for default.
#define MINIGO_CONCURRENCY_OPCODES(X)           \
  X(Go, "go $b at $a, #c bytes") \
  X(MakeChannel, "$a = make(%x, $b)")           \
  X(Send, "$a <- $b")                           \
  X(Receive, "$a, $c = <-$b")                   \
  X(Close, "close($a)")                         \
  X(ChannelLength, "$a = len($b)")              \
  X(ChannelCapacity, "$a = cap($b)")            \
  X(LockMutex, "lock the sync.Mutex at $a")     \
  X(UnlockMutex, "unlock the sync.Mutex at $a") \
  X(Select, "$a = index, ok of #c cases, scratch $b, default #d")

// The VM makes calls return to these. The compiler never emits them.
#define MINIGO_MACHINE_OPCODES(X)                            \
  X(Unwind, "go on with the panic or Goexit in this frame")  \
  X(EndGoroutine, "end the goroutine")                       \
  X(EndProgram, "end the program, whose main has returned")  \
  X(Halt, "leave the interpreter, which has nothing to run")

// Emitted only for the race detector, just before the access that they announce, or just after an
// append. #d is 1 for a write, and "x names the memory. A pointer may be nil, and is then ignored.
#define MINIGO_RACE_OPCODES(X)                                 \
  X(Watch, "watch #c bytes at $a + #b, write #d, named \"x") \
  X(WatchElements, "watch $a[$b:$p], elements of #c bytes, write #d, named \"x")

// Emitted with those, before each operation that synchronises. SchedulePoint's $a is what that
// works on, if #d is 1. WatchAtomic's #d is an AtomicAccess.
#define MINIGO_SEEDED_OPCODES(X)                                 \
  X(SchedulePoint, "let a seeded run switch, object $a if #d") \
  X(WatchAtomic, "watch #c atomic bytes at $a, access #d")

// Operands of the instruction before them, never run.
#define MINIGO_DATA_OPCODES(X) \
  X(Extra, "")                 \
  X(SelectCase, "channel $a, value $b, send #d")

#define MINIGO_OPCODES(X)       \
  MINIGO_MOVE_OPCODES(X)        \
  MINIGO_INTEGER_OPCODES(X)     \
  MINIGO_FLOAT_OPCODES(X)       \
  MINIGO_COMPARISON_OPCODES(X)  \
  MINIGO_JUMP_OPCODES(X)        \
  MINIGO_MEMORY_OPCODES(X)      \
  MINIGO_INDEX_OPCODES(X)       \
  MINIGO_SLICE_OPCODES(X)       \
  MINIGO_STRING_OPCODES(X)      \
  MINIGO_MAP_OPCODES(X)         \
  MINIGO_INTERFACE_OPCODES(X)   \
  MINIGO_CALL_OPCODES(X)        \
  MINIGO_DEFER_OPCODES(X)       \
  MINIGO_CONCURRENCY_OPCODES(X) \
  MINIGO_RACE_OPCODES(X)        \
  MINIGO_SEEDED_OPCODES(X)      \
  MINIGO_MACHINE_OPCODES(X)     \
  MINIGO_DATA_OPCODES(X)
// clang-format on

namespace minigo::bytecode {

#define MINIGO_AS_ENUM(name, effect) name,
enum class Opcode : uint16_t { MINIGO_OPCODES(MINIGO_AS_ENUM) };
#undef MINIGO_AS_ENUM

struct OpcodeInfo {
  std::string_view name;
  std::string_view effect;

  // Whether the effect mentions an operand, such as "@c".
  constexpr bool uses(std::string_view operand) const {
    return effect.find(operand) != std::string_view::npos;
  }
  constexpr bool has_extra() const {
    return uses("$p") || uses("#p") || uses("#x") || uses("~x") || uses("%x") || uses("!x") ||
           uses("&x") || uses("\"x");
  }
};

#define MINIGO_AS_INFO(name, effect) {#name, effect},
inline constexpr OpcodeInfo kOpcodes[] = {MINIGO_OPCODES(MINIGO_AS_INFO)};
#undef MINIGO_AS_INFO

constexpr const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<int>(opcode)]; }

}  // namespace minigo::bytecode
