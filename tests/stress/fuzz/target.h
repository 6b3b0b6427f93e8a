// What the libFuzzer targets share. A target is NAME.cpp, which defines `try_input`, a line in
// CMakeLists.txt, and some sound inputs in seeds/NAME/.
#pragma once

#include <filesystem>
#include <string_view>

namespace minigo::fuzz {

// Any bytes at all are either accepted or refused with a message. Whatever else happens, such as an
// exception that gets out, is a finding.
void try_input(std::string_view input);

// Writes a file in a folder that is removed after each input, and returns its full path.
std::filesystem::path write_file(const std::filesystem::path& name, std::string_view text);

}  // namespace minigo::fuzz
