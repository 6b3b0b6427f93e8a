// A queue of records in blocks of a fixed size. A block that has been emptied is filled again, so a
// long run allocates nothing, and a short one does not pay for the whole of its limit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <utility>

#include "tools/trace/record.h"

namespace minigo::tools::trace {

class RecordQueue {
 public:
  static constexpr size_t kBlockRecords = 512;

  uint64_t pushed() const { return pushed_; }
  uint64_t popped() const { return popped_; }
  uint64_t size() const { return pushed_ - popped_; }
  // Whether the next push begins a block.
  bool is_at_end_of_block() const { return pushed_ % kBlockRecords == 0; }

  // Returns a record whose fields are all still to be set.
  Record& push() {
    if (is_at_end_of_block()) [[unlikely]]
      add_block();
    return (*newest_)[pushed_++ % kBlockRecords];
  }

  // Removes the oldest records, but no more than `most` or than are in the oldest block. They can
  // be read until the next push or pop.
  std::span<const Record> pop(uint64_t most) {
    const size_t first = popped_ % kBlockRecords;
    const std::span<const Record> oldest(blocks_.front()->data() + first,
                                         std::min({most, size(), kBlockRecords - first}));
    popped_ += oldest.size();
    if (first + oldest.size() == kBlockRecords) {
      spare_ = std::move(blocks_.front());
      blocks_.pop_front();
    }
    return oldest;
  }

 private:
  using Block = std::array<Record, kBlockRecords>;

  [[gnu::noinline]] void add_block() {
    blocks_.push_back(spare_ != nullptr ? std::move(spare_) : std::make_unique<Block>());
    newest_ = blocks_.back().get();
  }

  uint64_t pushed_ = 0, popped_ = 0;
  Block* newest_ = nullptr;
  std::deque<std::unique_ptr<Block>> blocks_;
  std::unique_ptr<Block> spare_;
};

}  // namespace minigo::tools::trace
