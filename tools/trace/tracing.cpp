#include "tools/trace/tracing.h"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <utility>

#include "base/os/semaphore.h"
#include "base/os/signals.h"
#include "vm/machine/machine.h"

namespace minigo::tools::trace {
namespace {

using Writer = void (*)(const History&, const Subject&, Output&);

Writer writer_for(std::string_view path) {
  if (path.ends_with(".html")) return write_page;
  if (path.ends_with(".json")) return write_chrome_json;
  return path == "-" || path.ends_with(".txt") ? write_text : nullptr;
}

std::FILE* open(const std::string& path) {
  std::FILE* file = path == "-" ? stderr : std::fopen(path.c_str(), "we");
  if (file == nullptr) {
    throw std::system_error(errno, std::generic_category(),
                            fmt::format("cannot write the trace to {:?}", path));
  }
  return file;
}

// Signals belong to the process, so this state does too.
base::Semaphore signal_arrived;
std::atomic<int> fatal_signal = 0;

// Writing takes locks and memory, which a signal handler must not, so a thread does it and then
// dies of the signal. A program that asks package os/signal for one replaces the handler.
// Until then the thread gives the recorder its ticks.
std::jthread finish_on_signals(Tracing& tracing, Recorder& recorder) {
  std::jthread thread([&tracing, &recorder](const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kTick(1);
    while (fatal_signal == 0) {
      if (stop.stop_requested()) return;
      recorder.tick();
      signal_arrived.wait_for(kTick);
    }
    const int number = fatal_signal;
    tracing.finish(Ending::of_signal(number));
    base::die_of_signal(number);
  });

  struct sigaction action = {};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int number) {
    fatal_signal = number;
    signal_arrived.post();
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited = {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
  return thread;
}

}  // namespace

bool names_a_form(const std::string& path) { return writer_for(path) != nullptr; }

Tracing::Tracing(std::string path, uint32_t event_limit, Subject subject,
                 vm::MachineOptions& options)
    : path_(std::move(path)),
      subject_(std::move(subject)),
      file_(open(path_)),
      recorder_(event_limit) {
  options.scheduler.events = &recorder_;
  options.at_exit = [this](int code) {
    const bool is_written = finish(Ending::of_exit(recorder_.machine(), code));
    return code == 0 && !is_written ? EXIT_FAILURE : code;
  };
  thread_ = finish_on_signals(*this, recorder_);
}

bool Tracing::finish(Ending ending) {
  std::call_once(written_, [&] {
    Recording recording = recorder_.stop();
    // Otherwise the other goroutines would outlive the program by as long as writing takes.
    if (vm::Machine* machine = recorder_.machine()) machine->scheduler().shut_down();
    Output out(file_);
    writer_for(path_)(make_history(std::move(recording), std::move(ending)), subject_, out);
    write_error_ = out.flush();
    if (write_error_ != 0) {
      std::fputs(fmt::format("minigo: cannot write the trace to {:?}: {}\n", path_,
                             std::generic_category().message(write_error_))
                     .c_str(),
                 stderr);
    }
  });
  return write_error_ == 0;
}

}  // namespace minigo::tools::trace
