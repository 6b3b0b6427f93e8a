// Parses the standard library while minigo is being built.
//
//   minigo_embed ARCHIVE INDEX FILE...
//
// ARCHIVE gets the files' trees, end to end. INDEX gets the C++ that includes the archive and
// defines embedded_packages(). Each FILE's folder is its import path.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "frontend/syntax/parser.h"

namespace {

using minigo::syntax::File;

// The hash changes the text whenever the archive changes, which no compiler cache would notice.
constexpr std::string_view kIndex = R"index(// Generated from stdlib/go. Archive hash: {:x}.
#include "stdlib/embedded.h"

asm(R"(.pushsection .rodata
.balign {}
minigo_library_archive: .incbin "{}"
.popsection)");
extern "C" [[gnu::visibility("hidden")]] const std::byte minigo_library_archive[{}];

namespace minigo::stdlib {{
constexpr EmbeddedFile kFiles[] = {{
{}}};
constexpr EmbeddedPackage kPackages[] = {{
{}}};
std::span<const EmbeddedPackage> embedded_packages() {{ return kPackages; }}
}}
)index";

std::string read(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

bool write(const std::string& path, const std::string& bytes) {
  return static_cast<bool>(std::ofstream(path, std::ios::binary) << bytes << std::flush);
}

bool write_library(const std::map<std::string, std::vector<File>>& library,
                   const std::string& archive_path, const std::string& index_path) {
  std::string archive, files, packages;
  size_t file_count = 0;
  for (const auto& [path, members] : library) {
    packages +=
        fmt::format("  {{\"{}\", {{kFiles + {}, {}}}}},\n", path, file_count, members.size());
    file_count += members.size();
    for (const File& file : members) {
      const std::span<const std::byte> blob = file.blob();
      files +=
          fmt::format("  {{{{minigo_library_archive + {}, {}}}}},\n", archive.size(), blob.size());
      archive.append(reinterpret_cast<const char*>(blob.data()), blob.size());
      archive.append(-archive.size() % File::kBlobAlignment, '\0');
    }
  }
  const size_t hash = std::hash<std::string>()(archive);
  return write(archive_path, archive) &&
         write(index_path, fmt::format(fmt::runtime(kIndex), hash, File::kBlobAlignment,
                                       archive_path, archive.size(), files, packages));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    std::cerr << "usage: minigo_embed ARCHIVE INDEX FILE...\n";
    return 2;
  }
  std::vector<std::string> names(argv + 3, argv + argc);
  std::ranges::sort(names);
  minigo::syntax::Diagnostics diagnostics;
  std::map<std::string, std::vector<File>> library;
  for (const std::string& name : names) {
    if (const std::optional<File> file = parse_file(name, read(name), diagnostics)) {
      library[std::filesystem::path(name).parent_path()].push_back(*file);
    }
  }
  if (diagnostics.empty() && !write_library(library, argv[1], argv[2])) {
    diagnostics.add(fmt::format("cannot write {} and {}", argv[1], argv[2]));
  }
  std::cerr << diagnostics.render({.show_source = true});
  return diagnostics.empty() ? 0 : 1;
}
