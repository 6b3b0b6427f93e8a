// The standard library's Go files, parsed when minigo was built. Link minigo_stdlib_source.
//
// Each file is compressed on its own, so a program unpacks only what it uses.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/symbols/library_index.h"
#include "frontend/syntax/ast.h"

namespace minigo::stdlib {

struct EmbeddedFile {
  syntax::File::Packed<std::string_view> packed;

  // Its name() is the import path and the file's own name, such as "sync/atomic/value.go".
  syntax::File open() const { return syntax::File(packed); }
};

struct EmbeddedPackage {
  std::string_view path;                // The import path, such as "sync/atomic".
  std::span<const EmbeddedFile> files;  // At least one: Go's by name, and then the overlay's.
};

// Every package, internal ones included, ordered by path. `unsafe` is the checker's own.
std::span<const EmbeddedPackage> embedded_packages();

compiler::LibraryIndex library_index();

// Null if the library has no such package.
const EmbeddedPackage* find_embedded_package(std::string_view path);

// The files of a package, unpacked once for the whole process. There are none if the library has no
// such package.
std::vector<syntax::File> open_package(std::string_view path);

}  // namespace minigo::stdlib
