#include "tools/repl/terminal_mode.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "base/os/signals.h"
#include "base/os/write_all.h"
#include "tools/repl/keyboard.h"

namespace minigo::tools::repl::terminal_mode {
namespace {

// The first four are written only while `is_editing` is false.
termios usual_settings, editing_settings;
bool has_paste_marks = false;
std::atomic<const Console*> woken_console = nullptr;
std::atomic<bool> is_editing = false;

void mark_pastes(bool on) {
  if (!has_paste_marks) return;
  base::write_all(STDOUT_FILENO, on ? Keyboard::kMarkPastes : Keyboard::kStopMarkingPastes);
}

void restore_usual_settings() {
  mark_pastes(false);
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_settings);
}

void set_handler(int number, void (*handler)(int), struct sigaction* previous = nullptr) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(number, &action, previous);
}

void wake_editor(int) { woken_console.load()->wake(); }

void die(int number) {
  if (is_editing) restore_usual_settings();
  base::die_of_signal(number);
}

// Returns when the process is continued.
void suspend(int number) {
  const int interrupted_errno = errno;
  if (is_editing) restore_usual_settings();
  set_handler(number, SIG_DFL);
  raise(number);
  set_handler(number, suspend);
  wake_editor(number);
  errno = interrupted_errno;
}

// A signal that is ignored, or that os/signal has taken over, does not end the process. Those that
// the runtime reports end it through `release`.
void handle_if_default(int number, void (*handler)(int)) {
  struct sigaction present = {};
  sigaction(number, nullptr, &present);
  if (present.sa_handler == SIG_DFL || present.sa_handler == base::die_of_signal) {
    set_handler(number, handler);
  }
}

}  // namespace

void begin_editing(const termios& usual, bool marks_pastes, const Console& console) {
  usual_settings = usual;
  tcgetattr(STDIN_FILENO, &editing_settings);
  has_paste_marks = marks_pastes;
  woken_console = &console;
  for (const int number : {SIGCONT, SIGWINCH}) handle_if_default(number, wake_editor);
  for (const int number : {SIGHUP, SIGTERM}) handle_if_default(number, die);
  handle_if_default(SIGTSTP, suspend);
  is_editing = true;
  mark_pastes(true);
}

void end_editing() {
  mark_pastes(false);
  is_editing = false;
}

bool resume() {
  termios present = {};
  if (!is_editing || tcgetattr(STDIN_FILENO, &present) != 0 ||
      present.c_lflag == editing_settings.c_lflag) {
    return false;
  }
  tcsetattr(STDIN_FILENO, TCSANOW, &editing_settings);
  mark_pastes(true);
  return true;
}

void release() {
  if (!is_editing.exchange(false)) return;
  restore_usual_settings();
  base::write_all(STDOUT_FILENO, "\n");
}

// The handlers are empty because a child would inherit SIG_IGN.
MutedKeys::MutedKeys() {
  const auto nothing = [](int) {};
  set_handler(SIGINT, nothing, &interrupt_);
  set_handler(SIGQUIT, nothing, &quit_);
}

MutedKeys::~MutedKeys() {
  sigaction(SIGINT, &interrupt_, nullptr);
  sigaction(SIGQUIT, &quit_, nullptr);
}

}  // namespace minigo::tools::repl::terminal_mode
