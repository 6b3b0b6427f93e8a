// Maps. Each use is an Operation, picked to suit the type of the key.
#pragma once

#include "compiler/lower/places.h"

namespace minigo::lower {

Operand make_map(Body& body, const Type* type, Value hint);

struct FoundElement {
  Place element;  // Zero if it is missing. It must be read before the map can change.
  Value is_present;
};
FoundElement find_element(Body& body, const Place& map_element);
Place insert_element(Body& body, const Place& map_element);

// m[k] with its second value.
Operands look_up(Body& body, ExpressionId id, const syntax::Index& index);

// In each of these, `source` is the expression that gives the map.
void delete_element(Body& body, const Operand& map, const Operand& key, ExpressionId source);
void clear_map(Body& body, const Operand& map, ExpressionId source);
Value map_length(Body& body, const Operand& map, ExpressionId source);

class MapIteration {
 public:
  MapIteration(Body& body, Operand map, ExpressionId source);

  // Goes to `done` at the end. Otherwise returns the key and the element, to be read at once.
  std::pair<Place, Place> next(BlockId done) const;

 private:
  Body& body_;
  Operand map_;
  ExpressionId source_;
  Value state_;
};

}  // namespace minigo::lower
