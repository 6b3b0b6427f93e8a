// The input is a Go file, which is either a sound package or gets a diagnostic.
#include <cstdlib>

#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"
#include "tests/stress/fuzz/target.h"

void minigo::fuzz::try_input(std::string_view input) {
  packages::Loader loader(stdlib::open_package);
  const bool is_sound = loader.load({write_file("input.go", input)}) != nullptr;
  if (is_sound != loader.diagnostics().render({.show_source = true}).empty()) std::abort();
}
