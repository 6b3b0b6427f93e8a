// The order in which a program's packages are initialised, the library's among them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compiler/symbols/checked_program.h"

namespace minigo::compiler {

// A package of the library that is under test has both of the last two.
struct PackageToInitialize {
  std::string_view path;
  const types::Package* own = nullptr;
  const PackageOutline* library = nullptr;
};

// For package main and what it imports, and the library packages at `other_roots`. As in Go, of the
// packages whose imports are done, the next is always the one whose path sorts first.
std::vector<PackageToInitialize> package_order(const CheckedProgram& program,
                                               std::span<const std::string_view> other_roots);

}  // namespace minigo::compiler
