// Shows how far a search has come, on standard error if that is a terminal.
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
  ~ProgressBar() {
    if (drawn_) std::fputs("\r\x1b[K", stderr);
  }

  void show(double fraction, uint64_t runs) {
    constexpr std::chrono::milliseconds kInterval(100);
    constexpr size_t kWidth = 40;
    if (!is_terminal_ || (drawn_ && Clock::now() - last_ < kInterval)) return;
    drawn_ = true;
    last_ = Clock::now();
    const auto filled = static_cast<size_t>(fraction * kWidth);
    const std::string line =
        fmt::format("\r[{:<{}}] {} runs", std::string(filled, '#'), kWidth, runs);
    std::fputs(line.c_str(), stderr);
  }

 private:
  using Clock = std::chrono::steady_clock;

  const bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool drawn_ = false;
  Clock::time_point last_;
};

}  // namespace minigo::tools
