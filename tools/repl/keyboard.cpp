#include "tools/repl/keyboard.h"

#include <poll.h>
#include <unistd.h>

#include <bit>
#include <string_view>

#include "base/text/runes.h"

namespace minigo::tools::repl {
namespace {

constexpr std::string_view kPasteStart = "\x1b[200~";
constexpr std::string_view kPasteEnd = "\x1b[201~";
// The longest gap between the bytes of one key.
constexpr std::chrono::milliseconds kWithinKey(50);

}  // namespace

bool Keyboard::fetch(std::chrono::milliseconds timeout, int alarm) {
  pollfd sources[] = {{STDIN_FILENO, POLLIN}, {alarm, POLLIN}};
  if (poll(sources, 2, static_cast<int>(timeout.count())) <= 0 || sources[0].revents == 0)
    return false;
  char byte = 0;
  has_ended_ = TEMP_FAILURE_RETRY(::read(STDIN_FILENO, &byte, 1)) != 1;
  if (!has_ended_) fetched_ += byte;
  return !has_ended_;
}

bool Keyboard::skip_paste_mark() {
  const auto may_become = [&](std::string_view mark) {
    return fetched_.size() < mark.size() && mark.starts_with(fetched_);
  };
  while ((may_become(kPasteStart) || may_become(kPasteEnd)) && fetch(kWithinKey)) {
  }
  if (fetched_ != kPasteStart && fetched_ != kPasteEnd) return false;
  is_pasting_ = fetched_ == kPasteStart;
  fetched_.clear();
  return true;
}

bool Keyboard::wait(std::chrono::milliseconds timeout, int alarm) {
  do {
    if (fetched_.empty() && !fetch(timeout, alarm)) return has_ended_;
  } while (skip_paste_mark());
  return true;
}

std::optional<wchar_t> Keyboard::read() {
  if (fetched_.empty()) return std::nullopt;
  // The first byte of a character starts with a one for each byte that it has.
  const auto width = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(fetched_[0])));
  while (fetched_.size() < width && fetch(kWithinKey)) {
  }
  const base::DecodedRune decoded = base::first_rune(fetched_);
  fetched_.erase(0, decoded.width);
  return decoded.rune;
}

}  // namespace minigo::tools::repl
