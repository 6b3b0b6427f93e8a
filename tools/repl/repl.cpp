#include "tools/repl/repl.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <vector>

#include "tools/repl/evaluator.h"
#include "tools/repl/inherited_state.h"
#include "tools/repl/input_reader.h"
#include "tools/repl/line_editor.h"
#include "tools/repl/meta_commands.h"

namespace minigo::tools {
namespace {

using namespace repl;

constexpr int kExitInputFailed = 1;

// A signal handler takes no context argument, so it finds what it needs in these globals.
std::atomic<Session*> interrupted_session;
std::atomic<LineEditor*> interrupted_editor;

void on_interrupt(int) {
  if (!interrupted_editor.load()->interrupt()) interrupted_session.load()->interrupt();
}

// Done again for each input, since os/signal may have taken the signal over.
void handle_interrupts() {
  struct sigaction action = {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

// As when a program's main returns, goroutines are not waited for.
[[noreturn]] void leave(const Prompt& prompt, bool failed) {
  std::fflush(nullptr);
  _exit(prompt.exit_code.value_or(failed ? kExitInputFailed : 0));
}

// How this process was started.
struct Start {
  const ReplOptions& options;
  InheritedState inherited;
};

// Only a new process is sure to be rid of every blocked thread, open file and listening socket.
void restart_process(Console& console, bool failed, const Start& start) {
  using compiler::MachineCode;
  const compiler::Options& options = start.options.compiler_options;
  std::vector<const char*> words = {"minigo", "repl",
                                    failed ? "--after-reset=failed" : "--after-reset=ok"};
  if (options.machine_code == MachineCode::Never) words.push_back("--no-jit");
  if (options.machine_code == MachineCode::AtFirstCall) words.push_back("--stress-jit");
  if (options.machine_code == MachineCode::AtFirstIteration) words.push_back("--stress-loops");
  if (options.writes_perf_map) words.push_back("--perf-map");
  words.push_back(nullptr);
  std::fflush(nullptr);
  start.inherited.restore_for_exec();
  execv("/proc/self/exe", const_cast<char* const*>(words.data()));
  console.print_error(fmt::format("cannot reset: {}\n", std::strerror(errno)));
}

bool answer(Prompt& prompt, const std::string& input, std::string name = {}) {
  if (const auto command = command_without_colon(prompt, input)) {
    return run_meta_command(prompt, *command);
  }
  return is_command(input) ? run_meta_command(prompt, input)
                           : prompt.evaluator.evaluate(input, std::move(name));
}

[[noreturn]] void converse(Prompt prompt, LineSource& lines, bool failed, const Start& start) {
  const bool at_terminal = prompt.user != nullptr;
  for (InputReader reader(lines); prompt.next != Prompt::Next::Quit;) {
    if (at_terminal) handle_interrupts();
    prompt.evaluator.session().forget_interrupt();
    const std::optional<std::string> input = reader.next();
    if (!input) break;
    failed |= !answer(prompt, *input);
    failed |= prompt.evaluator.session().has_crashed();
    if (prompt.next == Prompt::Next::Reset) {
      restart_process(prompt.console, failed, start);
      prompt.next = Prompt::Next::GoOn;
    }
  }
  leave(prompt, !at_terminal && (failed || prompt.evaluator.session().has_crashed()));
}

}  // namespace

int run_repl(const ReplOptions& options) {
  const Start start{options};
  if (!options.after_reset.empty()) prctl(PR_SET_NAME, "minigo");  // Or `ps` would show "exe".
  Console console;
  const bool at_terminal = !options.code && isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  Evaluator evaluator(console, at_terminal, options.compiler_options);
  if (options.code) {
    Prompt prompt{console, evaluator};
    const bool finished = answer(prompt, *options.code, "input");
    leave(prompt, !finished || evaluator.session().has_crashed());
  }
  if (!at_terminal) {
    PlainLines lines;
    converse({console, evaluator}, lines, options.after_reset == "failed", start);
  }
  LineEditor editor(console, [&](std::string_view text) { return complete(text, evaluator); });
  interrupted_session = &evaluator.session();
  interrupted_editor = &editor;
  console.print(options.after_reset.empty()
                    ? "minigo " MINIGO_VERSION
                      " (Go 1.26). Type :help for help, or Ctrl-D to leave.\n"
                    : "The session is new.\n");
  converse({console, evaluator, &editor}, editor, false, start);
}

}  // namespace minigo::tools
