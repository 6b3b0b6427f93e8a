#include "tools/debug/journal.h"

#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "base/os/write_all.h"
#include "tools/debug/call_outputs.h"
#include "tools/debug/connection.h"
#include "tools/debug/error.h"
#include "tools/debug/guarded_reading.h"

namespace minigo::tools::debug {
namespace {

constexpr size_t kJournalBlockBytes = 64 << 10;

// An entry is this, then the size and the bytes of each buffer, then the ChangedBytes.
struct Entry {
  Tick tick;
  int64_t number, result;
  int32_t error;
  uint32_t changes;
};

struct ChangedByte {
  uint16_t offset;
  uint8_t argument;
  std::byte value;
};

// Finds what a call writes through its arguments, by comparing the memory before and after.
class ArgumentMemory {
 public:
  explicit ArgumentMemory(const base::SystemCall& call) : call_(call) {
    constexpr uint64_t kLowestAddress = 64 << 10, kPageBytes = 4096;
    for (size_t i = 0; i < before_.size(); ++i) {
      if (call.arguments[i] < kLowestAddress) continue;
      for (const size_t size :
           {kLargestStruct,
            std::min(kLargestStruct, kPageBytes - call.arguments[i] % kPageBytes)}) {
        if (!try_reading([&] { std::memcpy(before_[i].data(), at(i), size); })) continue;
        sizes_[i] = size;
        break;
      }
    }
  }

  std::vector<ChangedByte> changes() const {
    // First, since growing the vector could change memory that lies just after a struct.
    Copies after;
    for (size_t i = 0; i < after.size(); ++i) std::copy_n(at(i), sizes_[i], after[i].data());
    std::vector<ChangedByte> changed;
    for (size_t i = 0; i < after.size(); ++i) {
      for (size_t offset = 0; offset < sizes_[i]; ++offset) {
        if (after[i][offset] == before_[i][offset]) continue;
        changed.push_back(
            {static_cast<uint16_t>(offset), static_cast<uint8_t>(i), after[i][offset]});
      }
    }
    return changed;
  }

 private:
  static constexpr size_t kLargestStruct = 512;
  using Copies = std::array<std::array<std::byte, kLargestStruct>, 6>;

  const std::byte* at(size_t i) const { return reinterpret_cast<std::byte*>(call_.arguments[i]); }

  const base::SystemCall& call_;
  Copies before_;
  std::array<size_t, 6> sizes_{};
};

std::span<epoll_event> epoll_events(const base::SystemCall& call, int64_t result) {
  if (call.number != SYS_epoll_wait && call.number != SYS_epoll_pwait) return {};
  return {reinterpret_cast<epoll_event*>(call.arguments[1]),
          static_cast<size_t>(std::max<int64_t>(result, 0))};
}

}  // namespace

Journal::Journal() {
  std::string path = std::filesystem::temp_directory_path() / "minigo-debug-XXXXXX";
  const int file = mkstemp(path.data());
  if (file < 0) throw std::system_error(errno, std::generic_category(), "cannot make " + path);
  unlink(path.c_str());
  file_ = move_out_of_the_way(file);
}

// Each process makes these calls for itself. A mapped file changes, and is changed, with no call.
bool Journal::concerns_own_memory(const base::SystemCall& call) {
  if (call.number == SYS_mmap &&
      (call.arguments[3] & (MAP_ANONYMOUS | MAP_SHARED)) != MAP_ANONYMOUS)
    is_complete_ = false;
  return call.number == SYS_mmap || call.number == SYS_munmap || call.number == SYS_mremap ||
         call.number == SYS_mprotect || call.number == SYS_madvise;
}

void Journal::note_epoll_data(const base::SystemCall& call) {
  if (call.number != SYS_epoll_ctl || call.arguments[3] == 0) return;
  const uint64_t data = reinterpret_cast<const epoll_event*>(call.arguments[3])->data.u64;
  if (epoll_places_.try_emplace(data, epoll_data_.size()).second) epoll_data_.push_back(data);
}

int64_t Journal::record(Tick now, const base::SystemCall& call, const Perform& perform) {
  if (concerns_own_memory(call)) return perform();
  note_epoll_data(call);
  const CallOutputs outputs = outputs_of(call);
  std::optional<ArgumentMemory> memory;
  if (!outputs.is_complete) memory.emplace(call);
  const int64_t result = perform();
  const int error = errno;

  const std::vector<ChangedByte> changes = memory ? memory->changes() : std::vector<ChangedByte>();
  append_value(Entry{now, call.number, result, error, static_cast<uint32_t>(changes.size())});
  auto units = static_cast<size_t>(std::max<int64_t>(result, 0));
  for (const auto& [buffer, unit] : outputs.buffers) {
    const size_t size = result < 0  ? 0
                        : unit == 0 ? buffer.size()
                                    : std::min(buffer.size(), units * unit);
    if (unit != 0) units -= size / unit;
    append_value(size);
    append(buffer.first(size));
  }
  append(std::as_bytes(std::span(changes)));
  for (const epoll_event& event : epoll_events(call, result)) {
    append_value(epoll_places_[uint64_t{event.data.u64}]);
  }
  errno = error;
  return result;
}

int64_t Journal::replay(Tick now, const base::SystemCall& call, const Perform& perform) {
  if (concerns_own_memory(call)) return perform();
  note_epoll_data(call);
  const auto entry = take_value<Entry>();
  const auto require = [](bool is_same) {
    if (!is_same)
      fail("the replay has left the recorded run, which depends on something unrecorded");
  };
  require(entry.tick == now && entry.number == call.number);
  for (const CallOutputs::Buffer& buffer : outputs_of(call).buffers) {
    const auto size = take_value<size_t>();
    require(size <= buffer.memory.size());
    take(buffer.memory.first(size));
  }
  for (uint32_t i = 0; i < entry.changes; ++i) {
    const auto [offset, argument, value] = take_value<ChangedByte>();
    reinterpret_cast<std::byte*>(call.arguments[argument])[offset] = value;
  }
  for (epoll_event& event : epoll_events(call, entry.result)) {
    event.data.u64 = epoll_data_.at(take_value<uint64_t>());
  }
  errno = entry.error;
  return entry.result;
}

void Journal::append(std::span<const std::byte> bytes) {
  unwritten_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  position_ += bytes.size();
  if (unwritten_.size() >= kJournalBlockBytes) flush();
}

void Journal::flush() {
  if (!base::write_all(file_, unwritten_)) is_complete_ = false;
  unwritten_.clear();
}

void Journal::take(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    if (taken_ == read_ahead_.size()) {
      read_ahead_.resize(kJournalBlockBytes);
      const ssize_t size =
          pread(file_, read_ahead_.data(), read_ahead_.size(), static_cast<off_t>(position_));
      if (size <= 0) fail("the replay has gone past the end of the recorded run");
      read_ahead_.resize(static_cast<size_t>(size));
      position_ += read_ahead_.size();
      taken_ = 0;
    }
    const size_t count = std::min(bytes.size(), read_ahead_.size() - taken_);
    std::memcpy(bytes.data(), &read_ahead_[taken_], count);
    taken_ += count;
    bytes = bytes.subspan(count);
  }
}

}  // namespace minigo::tools::debug
