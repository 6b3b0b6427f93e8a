#include "frontend/modules/module_cache.h"

#include <cctype>
#include <utility>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/modules/error.h"

namespace minigo::modules {
namespace {

// Some file systems ignore case, so the cache writes Azure as !azure.
std::string escaped(std::string_view name) {
  std::string result;
  for (const unsigned char c : name) {
    if (std::isupper(c) != 0) result += '!';
    result += static_cast<char>(std::tolower(c));
  }
  return result;
}

}  // namespace

Path ModuleCache::source_of(const ModuleVersion& module) const {
  return folder_ / escaped(module.text());
}

Path ModuleCache::download_of(const ModuleVersion& module, const char* extension) const {
  return folder_ / "cache/download" / escaped(module.path) / "@v" /
         (escaped(module.version) + extension);
}

void ModuleCache::require(std::span<const ModuleVersion> modules, bool whole) {
  std::vector<Download> missing;
  for (const ModuleVersion& module : modules) {
    if (!is_module_path(module.path)) throw Error("malformed module path \"{}\"", module.path);
    if (!folder_.is_absolute()) {
      throw Error("{}: module cache not found: set GOMODCACHE to an absolute path", module.text());
    }
    const std::string sum = find_sum(module, whole);
    if (sum.empty()) {
      throw Error("{}: missing go.sum entry{}; to add it:\n\tgo mod download {}", module.text(),
                  whole ? "" : " for go.mod file", module.path);
    }
    if (whole ? !has_source(module) : !is_file(mod_file_of(module))) {
      missing.push_back({module, whole, sum});
    }
  }
  if (!missing.empty()) {
    if (!fetch_) throw Error("{} is not in the module cache", missing.front().module.text());
    fetch_(folder_, missing);
  }
  if (!whole) return;
  for (const ModuleVersion& module : modules) check_source(module);
}

// The go command marks a folder as partial while it unpacks into it.
bool ModuleCache::has_source(const ModuleVersion& module) const {
  return is_folder(source_of(module)) && is_file(download_of(module, ".ziphash")) &&
         !is_file(download_of(module, ".partial"));
}

// Another project may have downloaded it, and checked it against another go.sum.
void ModuleCache::check_source(const ModuleVersion& module) {
  const std::string found = read_if_present(download_of(module, ".ziphash")).value_or("");
  if (base::trim(found) == sum_of(module)) return;
  throw Error("verifying {}: checksum mismatch\n\tdownloaded: {}\n\tgo.sum:     {}", module.text(),
              base::trim(found), sum_of(module));
}

std::string ModuleCache::find_sum(const ModuleVersion& module, bool whole) {
  for (const Path& file : std::exchange(sum_files_, {})) {
    const std::string source = read_if_present(file).value_or("");
    int number = 0;
    for (const std::string_view line : base::split(source, '\n')) {
      ++number;
      const std::vector<std::string_view> words = base::fields(line);
      if (words.empty()) continue;
      if (words.size() != 3) throw Error("{}:{}: malformed line", file.native(), number);
      if (!words[2].starts_with("h1:")) continue;
      const ModuleVersion subject{std::string(words[0]), std::string(words[1])};
      if (sums_.emplace(subject, words[2]).first->second != words[2]) {
        throw Error("{}:{}: a second checksum for {}", file.native(), number, subject.text());
      }
    }
  }
  const auto found = sums_.find({module.path, module.version + (whole ? "" : "/go.mod")});
  return found == sums_.end() ? "" : found->second;
}

}  // namespace minigo::modules
