// While a line is being edited, the terminal passes on each key unseen and marks pastes. No shell
// expects that, so it is undone whenever a signal stops or ends minigo.
//
// libedit's own handlers know nothing of pastes, and pass each signal on to the whole process
// group. A process has one terminal, so the state is global.
#pragma once

#include <termios.h>

#include <csignal>

#include "tools/repl/console.h"

namespace minigo::tools::repl::terminal_mode {

// Call these around the editing of a line. The terminal has just been changed from `usual`. The
// console is woken whenever `resume` may have something to do, or the window's size changes.
void begin_editing(const termios& usual, bool marks_pastes, const Console& console);
void end_editing();

// Changes the terminal again, if a shell has had it. Returns whether the line must be redrawn.
bool resume();

// Gives the terminal back for good, from any thread.
void release();

// As long as it lasts, Ctrl-C and Ctrl-\ do nothing to minigo, though they reach its children.
class MutedKeys {
 public:
  MutedKeys();
  ~MutedKeys();
  MutedKeys(const MutedKeys&) = delete;
  MutedKeys& operator=(const MutedKeys&) = delete;

 private:
  struct sigaction interrupt_ = {}, quit_ = {};
};

}  // namespace minigo::tools::repl::terminal_mode
