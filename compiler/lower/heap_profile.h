// Sampling the heap costs a little, so it is on only in a program that could read the samples. Go's
// linker arranges the same.
#pragma once

#include <span>

#include "compiler/symbols/package_order.h"

namespace minigo::lower {

using compiler::CheckedProgram;
using compiler::PackageToInitialize;

// Whether runtime/pprof is among a program's packages, or one of its own names runtime.MemProfile.
bool can_read_heap_profile(const CheckedProgram& program,
                           std::span<const PackageToInitialize> packages);

bool is_heap_profile_rate(const types::Variable* variable);

}  // namespace minigo::lower
