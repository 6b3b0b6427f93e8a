#include "tests/stress/fuzz/target.h"

#include <unistd.h>

#include <cstdint>
#include <fstream>
#include <string>

namespace minigo::fuzz {
namespace {

const std::filesystem::path kFolder =
    std::filesystem::temp_directory_path() / ("minigo-fuzz-" + std::to_string(getpid()));

}  // namespace

std::filesystem::path write_file(const std::filesystem::path& name, std::string_view text) {
  std::filesystem::path path = kFolder / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << text;
  return path;
}

}  // namespace minigo::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  minigo::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  std::filesystem::remove_all(minigo::fuzz::kFolder);
  return 0;
}
