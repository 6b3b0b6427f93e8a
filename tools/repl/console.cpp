#include "tools/repl/console.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include <cstdio>

namespace minigo::tools::repl {
namespace {

constexpr size_t kMostHeldBytes = 16 << 10;

}  // namespace

Console::Console() : wake_descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

Console::~Console() { close(wake_descriptor_); }

void Console::print(std::string_view text) { write(STDOUT_FILENO, text); }

void Console::print_error(std::string_view text) { write(STDERR_FILENO, text); }

void Console::wake() const { eventfd_write(wake_descriptor_, 1); }

void Console::write(int descriptor, std::string_view text) {
  if (text.empty()) return;
  std::unique_lock lock(mutex_);
  shown_.wait(lock, [&] { return held_bytes_ < kMostHeldBytes; });
  if (!holding_) return write_now(descriptor, text);
  if (held_.empty()) wake();
  if (held_.empty() || held_.back().descriptor != descriptor) held_.push_back({descriptor});
  held_.back().text += text;
  held_bytes_ += text.size();
}

void Console::write_now(int descriptor, std::string_view text) {
  std::FILE* stream = descriptor == STDOUT_FILENO ? stdout : stderr;
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
  is_mid_line_ = !text.ends_with('\n');
}

void Console::end_line() {
  if (is_mid_line_) write_now(STDOUT_FILENO, "\n");
}

void Console::hold() {
  const std::lock_guard lock(mutex_);
  end_line();
  holding_ = true;
}

bool Console::has_held() {
  const std::lock_guard lock(mutex_);
  return !held_.empty();
}

void Console::show_held(bool keep_holding) {
  const std::lock_guard lock(mutex_);
  for (const Piece& piece : held_) write_now(piece.descriptor, piece.text);
  end_line();
  held_.clear();
  held_bytes_ = 0;
  holding_ = keep_holding;
  shown_.notify_all();
}

}  // namespace minigo::tools::repl
