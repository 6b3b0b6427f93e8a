// The characters that a terminal sends, without the marks that it puts around a paste.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace minigo::tools::repl {

class Keyboard {
 public:
  // What to write to make a terminal mark pastes, and to make it stop.
  static constexpr const char* kMarkPastes = "\x1b[?2004h";
  static constexpr const char* kStopMarkingPastes = "\x1b[?2004l";

  // Whether `read` would return at once. It waits up to `timeout`, or for ever if that is
  // negative, but no longer than until the descriptor `alarm` can be read.
  bool wait(std::chrono::milliseconds timeout, int alarm = -1);
  // Decodes UTF-8. Nothing if the terminal has gone.
  std::optional<wchar_t> read();

  bool is_pasting() const { return is_pasting_; }

 private:
  bool fetch(std::chrono::milliseconds timeout, int alarm = -1);
  bool skip_paste_mark();

  // Bytes are fetched one by one, so that an input which reads os.Stdin gets those typed for it.
  std::string fetched_;
  bool has_ended_ = false;
  bool is_pasting_ = false;
};

}  // namespace minigo::tools::repl
