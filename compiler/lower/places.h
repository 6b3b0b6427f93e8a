// A place is somewhere to load from or store to. Its operands have been evaluated, but nothing is
// checked until the access itself. That is what lets an assignment run in the two phases that Go
// prescribes.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

struct Place {
  enum class Form : uint8_t {
    Blank,
    Variable,    // In `cells`.
    Memory,      // At `address`, once the `checks` have passed.
    MapElement,  // Of the map `value`, for `key`.
    Value,       // The split `value`, which can only be read.
  };

  struct PendingCheck {
    ir::Check check;
    Value x, y;
    ExpressionId source;
  };

  // For memory that is known to be there, and that no other goroutine can change.
  static Place at(ir::Address address, const Type* type) {
    return {.form = Form::Memory, .type = type, .address = address};
  }
  static Place of(const Operand& value);

  // A field, or an element whose index is constant.
  Place member(int64_t offset, const Type* member_type) const;

  Form form = Form::Blank;
  const Type* type = nullptr;
  Cells cells;
  ir::Address address;
  absl::InlinedVector<PendingCheck, 2> checks;
  bool is_shared = false;  // Races on it are sought.
  Operand value, key;
  ExpressionId source{};  // Gives a panic its line, and a race its name.
};

// For any expression. Part of a value that is not addressable can be reached all the same.
Place place_of(Body& body, ExpressionId id);
// For the left side of an assignment.
Place assignable_place(Body& body, ExpressionId id);

Place variable_place(Body& body, types::Variable* variable);
Place bound_place(Body& body, const Binding& binding);
Place behind(Body& body, const Operand& pointer, ExpressionId source);
// Selects each field in turn, through pointers where there are any.
Place follow(Body& body, Place place, std::span<const int> fields);
// The element of an array, or of a slice or a string, by an index that is known to be in range.
Place array_element(Body& body, Place array, Value index);
Place slice_element(Body& body, const Operand& slice, Value index);

Operand load(Body& body, const Place& place);
void store(Body& body, const Place& place, const Operand& value);
Value address_of(Body& body, const Place& place);

// Makes the checks, and leaves plain memory. A map gains the element if it lacks it.
Place resolve(Body& body, Place place);

// These two are for a value that is not split, which then needs no temporary.
void copy(Body& body, const Place& to, const Place& from);
void clear(Body& body, const Place& place);

}  // namespace minigo::lower
