// The initialisation of packages, before main and in Go's order. Most of the library's variables
// are left out of that, and get their values one by one as they are first used.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void lower_program_entry(Body& body);
void lower_package_initializer(Body& body, const compiler::PackageInitializer& source);
void lower_lazy_initializer(Body& body, const compiler::LazyInitializer& source);

// At a prompt, each input initialises what it is the first to import.
void initialize_imports(Body& body, std::span<const std::string_view> other_roots = {});
void run_initializer(Body& body, const types::Initializer& initializer);

}  // namespace minigo::lower
