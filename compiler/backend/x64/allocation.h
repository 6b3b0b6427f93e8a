// What the register allocator decides.
#pragma once

#include <compare>
#include <vector>

#include "compiler/backend/x64/register_file.h"
#include "compiler/ir/parallel_moves.h"

namespace minigo::x64 {

struct Location {
  enum class Kind : uint8_t {
    None,
    Register,
    Spilled,   // The place in the frame of the Value `number`, which is not yet known.
    Frame,     // At the offset `number`.
    Constant,  // Whose bits are `number`.
  };

  static Location in(Register reg) { return {Kind::Register, reg}; }
  static Location spilled(ir::Value value) { return {Kind::Spilled, static_cast<int64_t>(value)}; }
  static Location in_frame(int32_t offset) { return {Kind::Frame, offset}; }
  static Location constant(int64_t bits) { return {Kind::Constant, bits}; }

  friend auto operator<=>(const Location&,
                          const Location&) = default;  // NOLINT(modernize-use-nullptr)

  bool is_register() const { return kind == Kind::Register; }
  bool is_constant() const { return kind == Kind::Constant; }
  Register reg() const { return static_cast<Register>(number); }

  Kind kind = Kind::None;
  int64_t number = 0;
};

using Move = ir::Move<Location>;
using Moves = std::vector<Move>;

// Where one instruction finds its operands and leaves its result.
struct Placement {
  Moves before;  // One after another.
  absl::InlinedVector<Location, 4> operands;
  Location result;
};

struct Allocation {
  ir::Table<ir::Value, Placement> placements;
  // For each successor of a block, the moves to make all at once on the way there.
  ir::Table<ir::BlockId, std::vector<Moves>> edges;
  ir::Table<ir::BlockId, RegisterFile> at_start;
  ir::Table<ir::Value, bool> is_spilled;
};

}  // namespace minigo::x64
