// An array of facts about a file's nodes, indexed by their ids.
//
// Most of a library file is never checked, so pages of entries are made on first write. What was
// checked when minigo was built is seldom read again, so a table can be packed until it is.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "base/binary/compression.h"

namespace minigo::types {

template <class Entry>
class SideTable {
 public:
  explicit SideTable(size_t size) : pages_(size / kPageSize + 1) {}

  const Entry& get(uint32_t index) const {
    static constexpr Entry kBlank{};
    const auto& page = page_of(index);
    return page != nullptr ? (*page)[index % kPageSize] : kBlank;
  }
  Entry& edit(uint32_t index) {
    auto& page = page_of(index);
    if (page == nullptr) page = std::make_unique<Page>();
    return (*page)[index % kPageSize];
  }

  // Nothing may still refer to an entry.
  void pack() {
    if (pages_.empty()) return;
    std::string bytes;
    for (const auto& page : pages_) {
      bytes += static_cast<char>(page != nullptr);
      if (page != nullptr) bytes.append(reinterpret_cast<const char*>(page.get()), sizeof(Page));
    }
    packed_ = base::compress(bytes);
    pages_ = Pages();
  }

 private:
  static constexpr uint32_t kPageSize = 8;
  using Page = std::array<Entry, kPageSize>;
  using Pages = std::vector<std::unique_ptr<Page>>;
  static_assert(std::is_trivially_copyable_v<Page>);

  std::unique_ptr<Page>& page_of(uint32_t index) const {
    if (pages_.empty()) [[unlikely]] {
      unpack();
    }
    return pages_[index / kPageSize];
  }

  [[gnu::noinline]] void unpack() const {
    const std::string bytes = base::decompress(packed_);
    for (size_t next = 0; next < bytes.size();) {
      auto& page = pages_.emplace_back();
      if (bytes[next++] == 0) continue;
      page = std::make_unique<Page>();
      std::memcpy(page.get(), &bytes[next], sizeof(Page));
      next += sizeof(Page);
    }
  }

  mutable Pages pages_;  // None while it is packed.
  std::string packed_;
};

}  // namespace minigo::types
