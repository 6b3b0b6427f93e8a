// Reads lines from a terminal with libedit: editing, history, search and completion.
#pragma once

#include <histedit.h>

#include <atomic>
#include <functional>
#include <string>

#include "tools/repl/completion.h"
#include "tools/repl/console.h"
#include "tools/repl/keyboard.h"
#include "tools/repl/line_source.h"

namespace minigo::tools::repl {

class LineEditor final : public LineSource {
 public:
  // Is given the line up to the cursor.
  using Completer = std::function<Completion(std::string_view text)>;

  LineEditor(Console& console, Completer completer);
  ~LineEditor() override;

  Line read(std::string_view prompt) override;
  bool has_more() override;
  bool is_pasting() override {
    return keyboard_.is_pasting() && has_more() && keyboard_.is_pasting();
  }

  // Abandons the line being typed, and returns whether there was one. Safe in a signal handler.
  bool interrupt();

 private:
  static LineEditor& of(EditLine* editor);
  int next_key(wchar_t& key);
  void show_output();
  int rows_above_cursor() const;
  unsigned char complete();
  void remember(std::string_view line);
  bool add_to_history(std::string_view line);

  Console& console_;
  const Completer completer_;
  const bool supports_escapes_;
  Keyboard keyboard_;
  EditLine* editor_;
  HistoryW* history_;
  std::string prompt_;
  int width_ = 0;  // Of the terminal, as libedit last saw it.
  std::atomic<bool> is_reading_ = false;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace minigo::tools::repl
