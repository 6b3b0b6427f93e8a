// Going to the case for a constant without trying each in turn.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/lower/body.h"

namespace minigo::lower {

struct IntegerCase {
  int64_t value;
  BlockId target;
};

struct StringCase {
  std::string_view text;
  BlockId target;
};

// Each ends the block. Of equal cases, the first wins.

// By a jump table where the cases are dense, and by binary search where they are not.
void dispatch_on_integer(Body& body, Value tag, std::vector<IntegerCase> cases, BlockId otherwise);

// By the length, then by the bytes that tell the cases apart best, and last by one comparison.
void dispatch_on_string(Body& body, const Operand& tag, std::vector<StringCase> cases,
                        BlockId otherwise);

}  // namespace minigo::lower
