// Prepares the standard library while minigo is being built.
//
//   minigo_image GO_SOURCE OVERLAY ARCHIVE INDEX
//
// It parses Go's packages, lays ours over them, checks the result, and writes it as archive.h says.
#include <fmt/core.h>

#include <iostream>

#include "stdlib/image/archive.h"

int main(int argc, char** argv) {
  namespace image = minigo::stdlib::image;
  if (argc != 5) {
    std::cerr << "usage: minigo_image GO_SOURCE OVERLAY ARCHIVE INDEX\n";
    return 2;
  }
  minigo::syntax::Diagnostics diagnostics;
  const image::Library library = image::read_library(argv[1], argv[2], diagnostics);
  if (diagnostics.empty()) {
    const auto outlines = image::outline_library(library, diagnostics);
    if (diagnostics.empty() && !write_library(library, outlines, argv[3], argv[4])) {
      diagnostics.add(fmt::format("cannot write {} and {}", argv[3], argv[4]));
    }
  }
  std::cerr << diagnostics.render();
  return diagnostics.empty() ? 0 : 1;
}
