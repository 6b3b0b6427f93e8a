// Parsing stops at the first fault by throwing one of these, which parser.cpp catches.
#pragma once

#include <string>

#include "frontend/syntax/position.h"

namespace minigo::syntax {

struct SyntaxError {
  Position position;
  std::string message;
  bool input_ended = false;  // More text might have made the source right.
};

std::string too_deep_message();

}  // namespace minigo::syntax
