// A libFuzzer target: any bytes at all, read as a Go file, are either a sound package or get a
// diagnostic. Whatever else happens is a finding.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const std::filesystem::path kFile =
      std::filesystem::temp_directory_path() / ("minigo-fuzz-" + std::to_string(getpid()) + ".go");
  std::ofstream(kFile) << std::string_view(reinterpret_cast<const char*>(data), size);

  minigo::packages::Loader loader(minigo::stdlib::open_package);
  const bool is_sound = loader.load({kFile}) != nullptr;
  if (is_sound != loader.diagnostics().render({.show_source = true}).empty()) std::abort();

  std::filesystem::remove(kFile);
  return 0;
}
