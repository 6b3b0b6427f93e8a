// A data race in the words and layout of `go run -race`, with the variable's name added.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "tools/race/race_detector.h"
#include "vm/machine/machine.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools {
namespace {

constexpr std::string_view kRule = "==================\n";

std::string stack_lines(const bytecode::Program& program,
                        const std::vector<vm::CodeAddress>& frames) {
  std::string text;
  for (vm::CodeAddress next : frames) {
    vm::visit_calls_before(program, next, [&](const vm::Call& call) {
      text += fmt::format("  {}()\n      {}:{} +{:#x}\n", call.function->name, call.file, call.line,
                          call.offset);
      return true;
    });
  }
  return text;
}

std::pair<std::string_view, uint32_t> line_of(const bytecode::Program& program,
                                              vm::CodeAddress next) {
  std::pair<std::string_view, uint32_t> line;
  vm::visit_calls_before(program, next, [&](const vm::Call& call) {
    line = {call.file, call.line};
    return false;
  });
  return line;
}

std::string heading(const Access& access, uintptr_t address, bool is_previous) {
  std::string text = fmt::format(
      "{}{}{} at {:#014x} by {}:\n", is_previous ? "previous " : "",
      access.is_atomic ? "atomic " : "", access.is_write ? "write" : "read", address,
      access.goroutine == 1 ? "main goroutine" : fmt::format("goroutine {}", access.goroutine));
  text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

struct Name {
  std::string_view text;
  bool is_guess = false;
};

// The library's private variable names mean nothing to the user. So an access inside the library is
// named after the argument that it falls in, or else after the receiver of the program's own call.
Name own_name(const bytecode::Program& program, const std::vector<vm::CodeAddress>& frames,
              std::string_view name, std::string_view lent_as) {
  bool is_innermost = true;
  Name found{name};
  const auto skip_library = [&](const vm::Call& call) {
    if (!is_innermost || name.empty()) {
      found = lent_as.empty() ? Name{call.origin->subject, true} : Name{lent_as};
    }
    is_innermost = false;
    return call.function->is_library;
  };
  for (vm::CodeAddress next : frames) {
    if (!vm::visit_calls_before(program, next, skip_library)) break;
  }
  return found;
}

// A receiver is only a guess, which gives way to what the other access knows.
std::string variable_line(const Name& now, const Name& before) {
  const auto text_of = [](const Name& one, const Name& other) {
    return one.is_guess && !other.is_guess && !other.text.empty() ? "" : one.text;
  };
  std::string_view name = text_of(now, before), previous_name = text_of(before, now);
  if (name.empty()) std::swap(name, previous_name);
  if (name.empty()) return "";
  if (previous_name.empty() || name == previous_name) return fmt::format("\nVariable: {}\n", name);
  return fmt::format("\nVariable: {}, which the previous access calls {}\n", name, previous_name);
}

}  // namespace

// Each pair of places in the code is reported once. The read and the write of `count++` are two
// places, but one race.
void RaceDetector::report(const vm::Goroutine& g, const Access& access, const Race& race) {
  const Stack& now = stacks_[access.stack];
  const Stack& before = stacks_[race.previous.stack];
  if (!racing_places_.insert(std::minmax(now.frames.front(), before.frames.front())).second) return;

  vm::Machine& machine = vm::Machine::of(g);
  const bytecode::Program& program = machine.program();
  const Line line = line_of(program, now.frames.front());
  const Line previous_line = line_of(program, before.frames.front());
  if (!reported_.emplace(race.address, std::minmax(line, previous_line)).second) return;

  std::string text =
      fmt::format("{}WARNING: DATA RACE\n{}{}\n{}{}", kRule, heading(access, race.address, false),
                  stack_lines(program, now.frames), heading(race.previous, race.address, true),
                  stack_lines(program, before.frames));
  for (const Id id : {access.goroutine, race.previous.goroutine}) {
    if (id == 1) continue;
    const Facts& facts = facts_of(id);
    text +=
        fmt::format("\nGoroutine {} ({}) created ", id, facts.has_ended ? "finished" : "running");
    text += facts.creation_stack == 0
                ? "by a timer or the collector.\n"
                : "at:\n" + stack_lines(program, stacks_[facts.creation_stack].frames);
  }
  text += variable_line(own_name(program, now.frames, now.name, now.lent_as),
                        own_name(program, before.frames, before.name, before.lent_as));
  machine.errors().report(text + std::string(kRule));
}

}  // namespace minigo::tools
