// What the command line says about the network of a seeded run.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace minigo::tools {

// What the seed may do to the connections within the program.
struct Faults {
  // Reads a value of --faults, such as "short,reset" or "all".
  static std::optional<Faults> parse(std::string_view list);
  std::string text() const;  // The other way. Empty if there are none.

  bool short_reads = false;
  bool delays = false;
  bool resets = false;
};

struct NetworkOptions {
  Faults faults;
  // Other processes cannot connect, until the program starts one or dials out. So it is in a
  // search, whose runs must neither wait for clients nor fight over ports, and in the replay of
  // one.
  bool is_sealed = true;
  // The run changes to the real clock once it talks to another process.
  bool may_use_real_clock = false;
  // Nobody asked for this seed, so the run need not repeat where that would do harm: its keys must
  // not follow from the seed, and to listen on a port of its own choice counts as talking.
  bool is_seed_picked = false;
};

}  // namespace minigo::tools
