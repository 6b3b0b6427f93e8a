// Pairs: two common instructions in a row, run with one dispatch.
//
// The jump from one handler to the next costs more than most handlers do. So for each leader and
// each follower below there is a handler that does both, and an opcode past those of the
// instruction set that selects it. Only the first instruction's opcode changes. The second stays as
// it is, so a jump may land on it, a panic in it finds its line, and it may lead a pair of its own.
#pragma once

#include <algorithm>
#include <iterator>

#include "vm/bytecode/opcodes.h"

// clang-format off

// A leader never parks, and goes on to the next instruction unless it jumps.
#define MINIGO_LEADERS(X)                                                                     \
  X(Constant) X(Move) X(Move16) X(Add) X(AddImmediate) X(Subtract) X(Multiply) X(MultiplyAdd) \
  X(AndImmediate) X(Xor) X(ShiftLeftImmediate) X(ShiftRightUnsignedImmediate) X(ExtendUint32) \
  X(AddFloat) X(SubtractFloat) X(MultiplyFloat) X(MultiplyAddFloat) X(MultiplyLoadedFloat)    \
  X(Load) X(Load16) X(LoadUint8) X(Store) X(Index) X(IndexUint8) X(Index24) X(SetIndex)       \
  X(SliceElement) X(ArrayElement) X(JumpIfEqualImmediate) X(JumpIfNotEqualImmediate)          \
  X(JumpIfLessEqual)

// The preprocessor cannot expand a list inside itself, so this one repeats the leaders.
#define MINIGO_FOLLOWERS(X, l)                                                              \
  X(l, Constant) X(l, Move) X(l, Move16) X(l, Add) X(l, AddImmediate) X(l, Subtract)        \
  X(l, Multiply) X(l, MultiplyAdd) X(l, AndImmediate) X(l, Xor) X(l, ShiftLeftImmediate)    \
  X(l, ShiftRightUnsignedImmediate) X(l, ExtendUint32) X(l, AddFloat) X(l, SubtractFloat)   \
  X(l, MultiplyFloat) X(l, MultiplyAddFloat) X(l, MultiplyLoadedFloat) X(l, AddProductTo)   \
  X(l, SubtractLoadedFloat) X(l, Load) X(l, Load16) X(l, LoadUint8) X(l, Store) X(l, Index) \
  X(l, IndexUint8) X(l, Index24) X(l, SetIndex) X(l, SliceElement) X(l, ArrayElement)       \
  X(l, JumpIfEqualImmediate) X(l, JumpIfNotEqualImmediate) X(l, JumpIfLessEqual) X(l, Jump) \
  X(l, JumpIfEqual) X(l, JumpIfNotEqual) X(l, JumpIfLess) X(l, JumpIfLessImmediate)         \
  X(l, JumpIfGreaterImmediate) X(l, IncrementJumpIfLess) X(l, IncrementJumpIfLessImmediate) \
  X(l, Call) X(l, Return8)
// clang-format on

namespace minigo::bytecode {

#define MINIGO_AS_LEADER(name) Opcode::name,
#define MINIGO_AS_FOLLOWER(leader, name) Opcode::name,
inline constexpr Opcode kLeaders[] = {MINIGO_LEADERS(MINIGO_AS_LEADER)};
inline constexpr Opcode kFollowers[] = {MINIGO_FOLLOWERS(MINIGO_AS_FOLLOWER, )};
#undef MINIGO_AS_LEADER
#undef MINIGO_AS_FOLLOWER

// The opcode of the pair, or `first` if there is no such pair.
inline Opcode paired(Opcode first, Opcode second) {
  const auto* leader = std::ranges::find(kLeaders, first);
  const auto* follower = std::ranges::find(kFollowers, second);
  if (leader == std::end(kLeaders) || follower == std::end(kFollowers)) return first;
  return static_cast<Opcode>(std::size(kOpcodes) + (leader - kLeaders) * std::size(kFollowers) +
                             (follower - kFollowers));
}

// What an instruction does by itself, whether or not it leads a pair.
constexpr Opcode unpaired(Opcode opcode) {
  const auto number = static_cast<size_t>(opcode);
  return number < std::size(kOpcodes)
             ? opcode
             : kLeaders[(number - std::size(kOpcodes)) / std::size(kFollowers)];
}

}  // namespace minigo::bytecode
