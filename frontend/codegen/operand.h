// The words in which the parts of the code generator talk about values: where one is, where it
// should go, and how to get one that has not been computed yet.
#pragma once

#include <optional>
#include <vector>

#include "frontend/codegen/layout.h"
#include "frontend/syntax/ast.h"
#include "runtime/types/type_table.h"

namespace minigo::codegen {

using syntax::ExpressionId;
using syntax::StatementId;

struct Routine;

// Where a result is wanted. It is a wish: evaluating returns the register that really has it.
// Unless the target is fresh, it may be a variable that the expression reads, so nothing writes it
// until all else is done and nothing more can panic.
struct Target {
  static constexpr Register kAnywhere = -1;

  Register reg = kAnywhere;
  bool fresh = false;  // Holds nothing yet.
  bool loose = false;  // A narrow integer need not be extended: only its own bytes will be read.

  bool anywhere() const { return reg == kAnywhere; }
};

inline constexpr Target kLoose{.loose = true};

// Somewhere to load from or store to. Its operands are in registers, but nothing is checked until
// the access itself. That is what lets an assignment run in the two phases that Go prescribes.
struct Place {
  enum class Root : uint8_t {
    Blank,
    Frame,       // At register `base`.
    Pointer,     // Where `base` points.
    Global,      // At `address`.
    Element,     // base[index + bias], of a slice or a string.
    MapElement,  // base[index].
  };
  // A step into an array by an index that is not constant.
  struct Subscript {
    Register index;
    const Type* array;
    bool is_unsigned;
  };

  Root root = Root::Blank;
  const Type* type = nullptr;
  Register base = 0;
  Register index = 0;
  int16_t bias = 0;
  bool unsigned_index = false;
  bool non_nil = false;     // `base` is a pointer that needs no check.
  bool is_private = false;  // `base` points into the frame or a map, where races are not sought.
  // In the frame, it has its slots to itself. Elsewhere, it is all that the root stands for.
  bool whole = true;
  const Type* root_type = nullptr;  // Of the variable or the element; of the map for a MapElement.
  const std::byte* address = nullptr;

  // From the root to the place itself. Addition commutes, so all constant steps make one offset.
  int64_t offset = 0;
  std::vector<Subscript> subscripts;

  ExpressionId source{};  // Gives a panic its line, and a race its name.

  static Place in_frame(Register reg, const Type* type) {
    return {.root = Root::Frame, .type = type, .base = reg, .root_type = type};
  }
  static Place behind(Register pointer, const Type* type, bool non_nil = false) {
    return {.root = Root::Pointer, .type = type, .base = pointer, .non_nil = non_nil};
  }

  Place part(int64_t part_offset, const Type* part_type) const {
    Place inner = *this;
    inner.type = part_type;
    inner.offset += part_offset;
    inner.whole = false;
    return inner;
  }

  bool is_register() const { return root == Root::Frame && subscripts.empty(); }
  Register reg() const { return base + static_cast<Register>(offset); }
  // Whether an instruction may write its result here, whole slots and all.
  bool takes_slots() const {
    return is_register() && (whole || (type->size != 0 && type->size % kWord == 0));
  }
};

// A value that can be had on demand, so that whoever uses it may choose its register.
struct Operand {
  enum class Form : uint8_t {
    Expression,
    Content,  // Of `place`.
    Address,  // Of `place`.
    Integer,
    Slice,  // A new one that holds `elements`; nil if there are none.
  };

  Form form = Form::Expression;
  const Type* type = nullptr;
  ExpressionId id{};
  Place place;
  int64_t integer = 0;
  std::vector<Operand> elements;
  bool owned = false;  // It is in a temporary that a new variable may take over.

  static Operand content(Place place) {
    const Type* type = place.type;
    return {.form = Form::Content, .type = type, .place = std::move(place)};
  }
  static Operand in(Register reg, const Type* type) { return content(Place::in_frame(reg, type)); }
  static Operand constant(int64_t value, const Type* type) {
    return {.form = Form::Integer, .type = type, .integer = value};
  }
};

using Operands = std::vector<Operand>;

// What a call calls: a known `routine`, a func `value`, or a method of the interface `value`.
struct Callee {
  const Type* signature = nullptr;  // Without the receiver.
  Routine* routine = nullptr;
  std::optional<Operand> receiver;  // Of a routine.
  std::optional<Operand> value;
  runtime::Selector selector{};
  bool may_inline = true;
  ExpressionId subject{};  // See Generator::about.

  bool is_dynamic_method() const { return selector != runtime::Selector{}; }
};

// One element or field of a composite value that is being built.
struct Part {
  int64_t offset = 0;
  const Type* type = nullptr;  // Null for a blank field, whose value is dropped.
  Operand value;
};

}  // namespace minigo::codegen
