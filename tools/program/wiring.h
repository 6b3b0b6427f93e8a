// Joins a Loader and a compiler to each other, to the library and to the VM.
#pragma once

#include <memory>

#include "compiler/compiler.h"
#include "frontend/packages/loader.h"

namespace minigo::tools {

std::unique_ptr<packages::Loader> new_loader(packages::BuildOptions options);

compiler::Target compiler_target();

// The compiler must not outlive `loader`.
std::unique_ptr<compiler::Compiler> new_compiler(packages::Loader& loader, types::Package* main,
                                                 const compiler::Options& options);

}  // namespace minigo::tools
