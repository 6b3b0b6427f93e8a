// minigo run: compiles a program and runs it.
#include <algorithm>
#include <utility>

#include "cli/commands.h"
#include "cli/front_end.h"
#include "vm/machine.h"

namespace minigo::cli {

int run(const RunOptions& options) {
  // As with `go run`, the program is all the leading .go files, or else the first word.
  const std::vector<std::string>& words = options.words;
  const auto is_go_file = [](const std::string& word) { return word.ends_with(".go"); };
  const auto target_end = std::max(std::ranges::find_if_not(words, is_go_file), words.begin() + 1);

  FrontEnd front_end;
  types::Package* main = front_end.load_command({words.begin(), target_end});
  if (main == nullptr) return kExitRefused;
  std::vector<std::string> arguments{words.front()};
  arguments.insert(arguments.end(), target_end, words.end());

  vm::MachineOptions machine = vm::MachineOptions::for_process(std::move(arguments));
  machine.time_limit = options.timeout_seconds;
  machine.heap.memory_limit = static_cast<uint64_t>(options.max_memory_bytes);
  machine.heap.stress_interval = options.stress_gc_interval;
  machine.scheduler.always_preempt = options.stress_preempt;
  return vm::run_program(*front_end.compiler_for(main, options.codegen), std::move(machine));
}

}  // namespace minigo::cli
