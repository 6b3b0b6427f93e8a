// Moving whole Go values between the IR and memory.
#pragma once

#include "compiler/lower/layout.h"

namespace minigo::lower {

Operand zero_of(ir::Builder& code, const Type* type);

// `flags` are those that ask for the race detector.
Operand read(ir::Builder& code, ir::Address address, const Type* type, ir::Flags flags = 0);
void write(ir::Builder& code, ir::Address address, const Operand& value, ir::Flags flags = 0);

// As `write`, for memory that is still zero.
void initialize(ir::Builder& code, ir::Address address, const Operand& value);

// The address of a new variable with this value.
Value new_holding(ir::Builder& code, const Operand& value);

// The address of the value, for what only reads it.
Value in_memory(ir::Builder& code, const Operand& value);

// A value that comes by one of several paths.
class Merge {
 public:
  Merge(ir::Builder& code, const Type* type);

  void set(const Operand& value) const;
  Operand get() const;

 private:
  ir::Builder& code_;
  const Type* type_;
  absl::InlinedVector<ir::Variable, 4> variables_;
  Value address_{};  // If the type is not split.
};

}  // namespace minigo::lower
