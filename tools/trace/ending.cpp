#include "tools/trace/ending.h"

#include <fmt/core.h>

#include <cstring>

#include "base/text/quoting.h"
#include "base/text/runes.h"
#include "vm/machine/machine.h"

namespace minigo::tools::trace {
namespace {

constexpr size_t kLongestMessage = 200;
// The tracebacks of a million stuck goroutines would be larger than the trace.
constexpr size_t kLongestReport = 256 << 10;

// In quotes if it has characters that a terminal might obey.
std::string printable_line(std::string_view line) {
  std::string rest(line);
  std::erase_if(rest, [](char c) { return c == '\t' || c == '"' || c == '\\'; });
  return base::quote(rest).size() == rest.size() + 2 ? std::string(line) : base::quote(line);
}

std::string message_of(std::string_view report) {
  const std::string_view line = report.substr(0, report.find('\n'));
  return printable_line(base::whole_prefix(line, kLongestMessage)) +
         (line.size() > kLongestMessage ? "..." : "");
}

std::string printable_report(std::string_view report) {
  std::string text;
  for (std::string_view rest = base::whole_prefix(report, kLongestReport); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    text += printable_line(line) + '\n';
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  if (report.size() > kLongestReport) text += "... The rest was printed on standard error.\n";
  return text;
}

}  // namespace

Ending Ending::of_exit(vm::Machine* machine, int code) {
  const auto how = machine == nullptr ? vm::Ending::Kind::Exit : machine->ending().kind();
  if (how != vm::Ending::Kind::Deadlock && how != vm::Ending::Kind::Crash) {
    return {.summary = fmt::format("The program exited with code {}.", code)};
  }
  const bool is_deadlock = how == vm::Ending::Kind::Deadlock;
  return {.kind = is_deadlock ? Kind::Deadlock : Kind::Crash,
          .summary = is_deadlock ? "The program deadlocked: no goroutine could ever wake."
                                 : "The program crashed with a panic or a fatal error.",
          .message = message_of(machine->ending().report()),
          .report = printable_report(machine->ending().report()),
          .waits = printable_report(machine->ending().waits())};
}

Ending Ending::of_signal(int number) {
  return {.kind = Kind::Signal,
          .summary = fmt::format("The program was stopped by SIG{}.", sigabbrev_np(number)),
          .message = fmt::format("SIG{}", sigabbrev_np(number))};
}

std::string_view Ending::kind_name() const {
  constexpr std::string_view kNames[] = {"exit", "crash", "deadlock", "signal"};
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace minigo::tools::trace
