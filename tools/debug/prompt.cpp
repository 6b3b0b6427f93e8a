// minigo debug: reads commands from a terminal, a pipe or a file.
#include <histedit.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "base/text/words.h"
#include "tools/debug/commands.h"
#include "tools/debug/error.h"
#include "tools/debug/terminal_views.h"

namespace minigo::tools {
namespace {

// Reads lines with editing and history.
class TerminalLines {
 public:
  TerminalLines() {
    constexpr int kRemembered = 1000;
    std::setlocale(LC_CTYPE, "C.UTF-8");
    editor_ = el_init("minigo", stdin, stdout, stderr);
    HistEvent event;
    history(history_, &event, H_SETSIZE, kRemembered);
    history(history_, &event, H_SETUNIQUE, 1);
    el_set(editor_, EL_EDITOR, "emacs");
    el_set(editor_, EL_SIGNAL, 1);
    el_set(editor_, EL_HIST, history, history_);
    el_set(
        editor_, EL_PROMPT, +[](EditLine*) { return "(minigo) "; });
  }
  ~TerminalLines() {
    el_end(editor_);
    history_end(history_);
  }
  TerminalLines(const TerminalLines&) = delete;
  TerminalLines& operator=(const TerminalLines&) = delete;

  // An empty line stands for the last movement. Ctrl-C drops the line, and Ctrl-D gives nothing.
  std::optional<std::string> read() {
    int size = 0;
    el_set(editor_, EL_PREP_TERM,
           1);  // Keys that come right after the prompt are not echoed twice.
    const char* text = el_gets(editor_, &size);
    if (text == nullptr) {
      const bool is_interrupted = size < 0 && errno == EINTR;
      std::puts("");
      return is_interrupted ? std::optional("") : std::nullopt;
    }
    const std::string line(base::trim(text));
    if (line.empty()) return debug::Commands::is_movement(last_) ? last_ : "";
    HistEvent event;
    history(history_, &event, H_ENTER, line.c_str());
    return last_ = line;
  }

 private:
  History* const history_ = history_init();
  EditLine* editor_;
  std::string last_;
};

std::optional<std::string> read_plain_line() {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  return line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

void interrupt_on_control_c(std::atomic<bool>& interrupt) {
  static std::atomic<bool>* flag = nullptr;
  flag = &interrupt;
  struct sigaction action = {};
  action.sa_handler = [](int) { *flag = true; };
  sigaction(SIGINT, &action, nullptr);
}

void converse(debug::Session& session) {
  debug::Commands commands(session);
  std::optional<TerminalLines> terminal;
  if (isatty(STDIN_FILENO) != 0) {
    std::puts("Type 'help' for a list of commands.");
    terminal.emplace();
  }
  interrupt_on_control_c(session.interrupt());
  while (!commands.has_quit()) {
    const std::optional<std::string> line = terminal ? terminal->read() : read_plain_line();
    if (!line) return;
    try {
      commands.execute(*line);
    } catch (const debug::Error& error) {
      std::fprintf(stderr, "Command failed: %s\n", debug::printable(error.what()).c_str());
    }
  }
}

}  // namespace

int run_debugger(const DebugOptions& given) {
  DebugOptions options = given;
  // The program must not eat the commands, unless somebody is there to type for both.
  if (options.input_path.empty() && isatty(STDIN_FILENO) == 0) options.input_path = "/dev/null";
  try {
    debug::Session session(std::move(options), [](int) {});
    converse(session);
    return 0;
  } catch (const debug::Error& error) {
    return refuse(error.what());
  }
}

}  // namespace minigo::tools
