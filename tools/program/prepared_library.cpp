#include "tools/program/prepared_library.h"

#include <dlfcn.h>
#include <gmp.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/text/splitting.h"
#include "tools/program/refusal.h"
#include "tools/program/wiring.h"
#include "tools/snapshot/heap.h"
#include "tools/snapshot/pages.h"
#include "tools/snapshot/section.h"

namespace minigo::tools {

struct PreparedLibrary::Saved {
  explicit Saved(std::span<const std::string_view> profile)
      : compiler(new_compiler(loader, nullptr, {}).release()) {
    compiler->compile_ahead(profile);
    compiler_memory = compiler->suspend();
    loader.pack_library();
  }

  std::span<std::byte> heap;
  packages::Loader& loader = *new_loader({}).release();
  compiler::Compiler* compiler;  // Null once it is taken or dropped.
  snapshot::Regions compiler_memory;
};

namespace {

// Large constants are GMP's numbers, whose digits must be saved with them.
void have_gmp_use_new() {
  mp_set_memory_functions([](size_t bytes) { return operator new(bytes); },
                          [](void* memory, size_t before, size_t after) {
                            void* moved = operator new(after);
                            std::memcpy(moved, memory, std::min(before, after));
                            operator delete(memory);
                            return moved;
                          },
                          [](void* memory, size_t) { operator delete(memory); });
}

// A number that has never had digits points at one of several constants inside GMP, which GMP reads
// but never writes or frees. GMP will lie elsewhere in the next process, so ours takes their place.
void detach_from_gmp(std::span<std::byte> heap) {
  static constexpr mp_limb_t kNoDigits = 0;
  const auto library_of = [](const void* address) {
    Dl_info found{};
    return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
  };
  const void* gmp = library_of(gmp_version);
  for (const void*& word :
       std::span(reinterpret_cast<const void**>(heap.data()), heap.size() / sizeof(void*))) {
    constexpr uintptr_t kLargestLibrary = 16 << 20;  // Spares nearly every word the slow question.
    const uintptr_t distance = reinterpret_cast<uintptr_t>(word) - reinterpret_cast<uintptr_t>(gmp);
    if (distance < kLargestLibrary && library_of(word) == gmp) word = &kNoDigits;
  }
}

}  // namespace

int prepare_library(const std::filesystem::path& profile, const std::filesystem::path& output) {
  syntax::Diagnostics diagnostics;
  const std::optional<std::string> text = packages::read_text(profile, diagnostics);
  if (!text) return refuse(diagnostics.render());
  std::vector<std::string_view> names = base::fields(*text, "\n");
  std::erase_if(names, [](std::string_view line) { return line.starts_with('#'); });

  have_gmp_use_new();
  PreparedLibrary::Saved* saved = nullptr;
  const std::span<std::byte> heap =
      snapshot::record_heap([&] { saved = new PreparedLibrary::Saved(names); });
  if (!saved->loader.diagnostics().empty()) return refuse(saved->loader.diagnostics().render());
  saved->heap = heap;
  detach_from_gmp(heap);
  snapshot::Regions regions = saved->compiler_memory;
  regions.push_back(heap);
  std::ofstream file(output, std::ios::binary);
  file << snapshot::save_pages(std::move(regions), saved) << std::flush;
  return file ? 0 : refuse("cannot write " + output.native());
}

std::unique_ptr<PreparedLibrary> PreparedLibrary::take() {
  static std::atomic<bool> is_taken = false;
  if (is_taken.exchange(true)) return nullptr;
  auto* saved = static_cast<Saved*>(snapshot::map_own_snapshot());
  if (saved == nullptr) return nullptr;
  snapshot::adopt_heap(saved->heap);
  have_gmp_use_new();
  return std::make_unique<PreparedLibrary>(*saved);
}

packages::Loader& PreparedLibrary::loader() { return saved_.loader; }

std::unique_ptr<compiler::Compiler> PreparedLibrary::take_compiler(
    types::Package* main, const compiler::Options& options) {
  if (saved_.compiler != nullptr && saved_.compiler->resume(main, compiler_target(), options)) {
    return std::unique_ptr<compiler::Compiler>(std::exchange(saved_.compiler, nullptr));
  }
  drop_compiler();
  return nullptr;
}

// Another compiler needs these addresses, for a seeded run to print the same pointers every time.
void PreparedLibrary::drop_compiler() {
  if (std::exchange(saved_.compiler, nullptr) == nullptr) return;
  for (const std::span<std::byte> region : saved_.compiler_memory) {
    munmap(region.data(), region.size());
  }
}

}  // namespace minigo::tools
