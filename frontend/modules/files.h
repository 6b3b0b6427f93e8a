// The file system operations that the module system needs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace minigo::modules {

using Path = std::filesystem::path;

bool is_file(const Path& path);
bool is_folder(const Path& path);
bool has_go_files(const Path& folder);

// A file's text without any byte-order mark. Nothing if there is no such file; throws Error if
// there is one that cannot be read.
std::optional<std::string> read_if_present(const Path& path);

// Absolute, with no links, no dots and no last slash.
Path resolved(const Path& path);

// The file of this name that is in `folder`, which is absolute, or nearest above it.
std::optional<Path> find_upwards(Path folder, const char* name);

}  // namespace minigo::modules
