#include "tools/snapshot/section.h"

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/snapshot/pages.h"

namespace minigo::snapshot {
namespace {

constexpr std::string_view kSectionName = ".minigo_snapshot";  // Also in cli/CMakeLists.txt.

template <typename Element>
bool read_at(int descriptor, uint64_t offset, std::span<Element> elements) {
  return pread(descriptor, elements.data(), elements.size_bytes(), static_cast<off_t>(offset)) ==
         static_cast<ssize_t>(elements.size_bytes());
}

std::optional<uint64_t> find_section(int descriptor) {
  Elf64_Ehdr file{};
  if (!read_at<Elf64_Ehdr>(descriptor, 0, {&file, 1}) || file.e_shstrndx >= file.e_shnum) {
    return std::nullopt;
  }
  std::vector<Elf64_Shdr> sections(file.e_shnum);
  if (!read_at<Elf64_Shdr>(descriptor, file.e_shoff, sections)) return std::nullopt;
  std::string names(sections[file.e_shstrndx].sh_size, '\0');
  if (!read_at<char>(descriptor, sections[file.e_shstrndx].sh_offset, names)) return std::nullopt;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_name < names.size() && &names[section.sh_name] == kSectionName) {
      return section.sh_offset;
    }
  }
  return std::nullopt;
}

}  // namespace

void* map_own_snapshot() {
  const int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  const std::optional<uint64_t> offset = find_section(descriptor);
  void* root = offset ? map_pages(descriptor, *offset) : nullptr;
  close(descriptor);
  return root;
}

}  // namespace minigo::snapshot
