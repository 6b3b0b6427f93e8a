// Shows how many seeds have been tried, on standard error if that is a terminal.
#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>

namespace minigo::tools {

class ProgressBar {
 public:
  explicit ProgressBar(uint64_t total) : total_(total) {}
  ~ProgressBar() {
    if (drawn_) std::fputs("\r\x1b[K", stderr);
  }

  void show(uint64_t done) {
    constexpr std::chrono::milliseconds kInterval(100);
    constexpr size_t kWidth = 40;
    if (!is_terminal_ || (drawn_ && Clock::now() - last_ < kInterval)) return;
    drawn_ = true;
    last_ = Clock::now();
    const auto filled = static_cast<size_t>(static_cast<double>(done) / total_ * kWidth);
    const std::string line =
        fmt::format("\r[{:<{}}] {} of {} seeds", std::string(filled, '#'), kWidth, done, total_);
    std::fputs(line.c_str(), stderr);
  }

 private:
  using Clock = std::chrono::steady_clock;

  const bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  const uint64_t total_;
  bool drawn_ = false;
  Clock::time_point last_;
};

}  // namespace minigo::tools
