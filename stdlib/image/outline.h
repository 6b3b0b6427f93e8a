// Checks the whole library, and works out what compiler::LibraryIndex says of it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "stdlib/image/library.h"

namespace minigo::stdlib::image {

struct Outline {
  std::vector<uint32_t> eager_variables;
  bool has_init_functions = false;
  bool has_dynamic_values = false;
  std::map<std::string, std::string> pushed_functions;  // Definitions, by symbol.
};

std::map<std::string, Outline> outline_library(const Library& library,
                                               syntax::Diagnostics& diagnostics);

}  // namespace minigo::stdlib::image
