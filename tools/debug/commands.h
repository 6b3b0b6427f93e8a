// The commands of the prompt, which have Delve's names.
#pragma once

#include <string>
#include <string_view>

#include "tools/debug/session.h"

namespace minigo::tools::debug {

class Commands {
 public:
  explicit Commands(Session& session) : session_(session) {}

  // Prints the answer, or throws Error.
  void execute(std::string_view line);

  bool has_quit() const { return has_quit_; }
  static bool is_movement(std::string_view line);  // An empty line repeats one of those.

 private:
  using Text = std::string_view;
  struct Command;

  static const Command* find(Text name);
  static std::span<const Command> all();

  void set_breakpoint(Text arguments);
  void set_condition(Text arguments);
  void set_watchpoint(Text arguments);
  void clear(Text arguments);
  void clear_all(Text);
  void list_breakpoints(Text);

  void resume(Text location);
  void next(Text count) { step(StepKind::Over, count); }
  void step_into(Text count) { step(StepKind::Into, count); }
  void step_out(Text count) { step(StepKind::Out, count); }
  void reverse(Text command);
  void rewind(Text) { reverse("continue"); }
  void last_write(Text expression);
  void restart(Text);

  void list_goroutines(Text arguments);
  void select_goroutine(Text arguments);
  void show_stack(Text depth);
  void select_frame(Text arguments);
  void up(Text count);
  void down(Text count);
  void list(Text location);

  void print(Text expression);
  void print_type(Text expression);
  void locals(Text) { list_variables(ListVariables::Which::Locals, "(no locals)"); }
  void arguments(Text) { list_variables(ListVariables::Which::Arguments, "(no args)"); }
  void globals(Text) { list_variables(ListVariables::Which::Globals, "(no vars)"); }

  void show_checkpoints(Text);
  void help(Text);
  void quit(Text) { has_quit_ = true; }

  void step(StepKind kind, Text count);
  void arrive(const Stop& stop);
  void go_to_frame(int64_t depth);
  void execute_in(FrameId frame, Text command);
  void list_variables(ListVariables::Which which, Text if_none);
  Breakpoint locate(Text location);
  std::optional<FrameView> view_of(FrameId frame);

  Session& session_;
  FrameId frame_{1, 0};  // The selected one.
  Direction direction_ = Direction::Forwards;
  bool has_quit_ = false;
};

}  // namespace minigo::tools::debug
