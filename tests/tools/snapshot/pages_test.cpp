#include "tools/snapshot/pages.h"

#include <gmock/gmock.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/os/write_all.h"

namespace minigo::snapshot {
namespace {

class PagesTest : public testing::Test {
 protected:
  static constexpr size_t kPage = 4096, kSize = 64 << 20;

  ~PagesTest() override {
    munmap(memory_, kSize);
    close(file_);
  }

  static std::byte* map_zeros(void* address, size_t size) {
    return static_cast<std::byte*>(
        mmap(address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  }

  // Returns the size of what was saved, which starts at the file's second page.
  size_t save_and_unmap() {
    const std::string bytes = save_pages({{memory_, kSize}}, memory_ + 8);
    base::write_all(file_, std::string(kPage, 'x') + bytes);
    munmap(memory_, kSize);
    return bytes.size();
  }

  std::byte* memory_ = map_zeros(reinterpret_cast<void*>(0x10'0000'0000), kSize);
  int file_ = memfd_create("pages", 0);
};

TEST_F(PagesTest, MemoryComesBackWhereItWasAndZerosTakeNoRoom) {
  memory_[8] = memory_[kSize - 1] = std::byte{7};
  EXPECT_EQ(save_and_unmap(), 3 * kPage);
  for (int time = 0; time < 2; ++time) {
    ASSERT_EQ(map_pages(file_, kPage), memory_ + 8);
    EXPECT_EQ(memory_[8], std::byte{7});
    EXPECT_EQ(memory_[kSize / 2], std::byte{0});
    EXPECT_EQ(memory_[kSize - 1], std::byte{7});
    memory_[8] = memory_[kSize / 2] = std::byte{9};  // The file must not see this.
    munmap(memory_, kSize);
  }
}

TEST_F(PagesTest, ScatteredPagesComeBackToo) {
  constexpr size_t kStep = 40 * kPage;
  for (size_t at = 0; at < kSize / 4; at += kStep) memory_[at] = std::byte{7};
  save_and_unmap();
  ASSERT_NE(map_pages(file_, kPage), nullptr);
  for (size_t at = 0; at < kSize / 4; at += kStep) ASSERT_EQ(memory_[at], std::byte{7});
}

TEST_F(PagesTest, AnAddressThatIsTakenIsLeftAloneAndNothingStaysMapped) {
  memory_[8] = std::byte{7};
  save_and_unmap();
  std::byte* taken = map_zeros(memory_ + kSize - kPage, kPage);
  *taken = std::byte{5};
  EXPECT_EQ(map_pages(file_, kPage), nullptr);
  EXPECT_EQ(*taken, std::byte{5});
  EXPECT_EQ(map_zeros(memory_, kPage), memory_);
}

}  // namespace
}  // namespace minigo::snapshot
