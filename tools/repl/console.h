// All that the REPL and its goroutines print to a terminal goes through here.
//
// While a line is being typed, their output is held for the line editor, which takes the line off
// the screen, shows the output and draws the line again.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace minigo::tools::repl {

class Console {
 public:
  Console();
  ~Console();

  // From any thread. While output is held, a writer that is far ahead waits.
  void print(std::string_view text);
  void print_error(std::string_view text);

  // For the line editor. Both leave the cursor at the start of a line.
  void hold();
  void show_held(bool keep_holding);
  bool has_held();

  // Can be read once there is output to show, or after `wake`, which is safe in a signal handler.
  int wake_descriptor() const { return wake_descriptor_; }
  void wake() const;

 private:
  struct Piece {
    int descriptor;
    std::string text;
  };

  void write(int descriptor, std::string_view text);
  void write_now(int descriptor, std::string_view text);
  void end_line();

  const int wake_descriptor_;
  std::mutex mutex_;  // Guards the fields below, and orders writes.
  std::condition_variable shown_;
  bool holding_ = false;
  bool is_mid_line_ = false;
  std::vector<Piece> held_;
  size_t held_bytes_ = 0;
};

}  // namespace minigo::tools::repl
