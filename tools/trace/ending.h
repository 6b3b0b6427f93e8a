// How a run ended, as a trace tells it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace minigo::vm {
class Machine;
}

namespace minigo::tools::trace {

// Nothing in its texts can drive a terminal.
struct Ending {
  enum class Kind : uint8_t { Exit, Crash, Deadlock, Signal };

  // `machine` is null if no goroutine was ever created.
  static Ending of_exit(vm::Machine* machine, int code);
  static Ending of_signal(int number);

  std::string_view kind_name() const;

  Kind kind = Kind::Exit;
  std::string summary;  // One sentence.
  std::string message;  // The first line of the report: "panic: boom".
  std::string report;   // What a crash or a deadlock printed.
  std::string waits;    // The part of that which says who waits for what.
};

}  // namespace minigo::tools::trace
