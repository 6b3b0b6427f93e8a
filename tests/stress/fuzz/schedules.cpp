// The input is a schedule file. One that is accepted must also be accepted once written out again.
#include <cstdlib>

#include "tests/stress/fuzz/target.h"
#include "tools/seeded/schedule.h"

namespace minigo::fuzz {

void try_input(std::string_view input) {
  std::string written;
  try {
    written = tools::to_text(tools::parse_schedule(input), "");
  } catch (const tools::ScheduleError&) {
    return;
  }
  if (tools::to_text(tools::parse_schedule(written), "") != written) std::abort();
}

}  // namespace minigo::fuzz
