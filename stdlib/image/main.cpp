// Prepares the standard library while minigo is being built.
//
//   minigo_image GO_SOURCE OVERLAY ARCHIVE INDEX NOTICES
//
// It parses Go's packages, lays ours over them, checks the result, and writes it as archive.h says.
#include <fmt/core.h>

#include <fstream>
#include <iostream>

#include "stdlib/image/archive.h"
#include "stdlib/image/notices.h"

int main(int argc, char** argv) {
  namespace image = minigo::stdlib::image;
  if (argc != 6) {
    std::cerr << "usage: minigo_image GO_SOURCE OVERLAY ARCHIVE INDEX NOTICES\n";
    return 2;
  }
  minigo::syntax::Diagnostics diagnostics;
  const image::Library library = image::read_library(argv[1], argv[2], diagnostics);
  if (diagnostics.empty()) {
    const auto outlines = image::outline_library(library, diagnostics);
    if (diagnostics.empty() && !write_library(library, outlines, argv[3], argv[4])) {
      diagnostics.add(fmt::format("cannot write {} and {}", argv[3], argv[4]));
    }
    if (!(std::ofstream(argv[5]) << image::collect_notices(library, argv[1]) << std::flush)) {
      diagnostics.add(fmt::format("cannot write {}", argv[5]));
    }
  }
  std::cerr << diagnostics.render();
  return diagnostics.empty() ? 0 : 1;
}
