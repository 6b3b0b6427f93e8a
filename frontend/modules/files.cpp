#include "frontend/modules/files.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iterator>
#include <system_error>

#include "frontend/modules/error.h"

namespace minigo::modules {

namespace fs = std::filesystem;

bool is_file(const Path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool has_go_files(const Path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    if (entry->path().extension() == ".go" && is_file(*entry)) return true;
  }
  return false;
}

std::optional<std::string> read_if_present(const Path& path) {
  if (!is_file(path)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("open {}: {}", path.native(), std::strerror(errno));
  std::string text(std::istreambuf_iterator<char>(file), {});
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

Path resolved(const Path& path) {
  std::error_code error;
  const Path canonical = fs::canonical(path, error);
  return error ? (fs::absolute(path, error) / "").lexically_normal().parent_path() : canonical;
}

std::optional<Path> find_upwards(Path folder, const char* name) {
  for (; !is_file(folder / name); folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return std::nullopt;
  }
  return folder / name;
}

}  // namespace minigo::modules
