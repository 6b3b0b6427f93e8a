// Which memory a system call writes, so that the journal can record it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/os/system_calls.h"

namespace minigo::tools::debug {

struct CallOutputs {
  struct Buffer {
    std::span<std::byte> memory;
    size_t unit =
        0;  // If not zero, the call's result counts how many units of this size it filled.
  };

  std::vector<Buffer> buffers;
  // Otherwise any argument may also point to a struct that the call fills in.
  bool is_complete = false;
};

// Before the call is made.
CallOutputs outputs_of(const base::SystemCall& call);

}  // namespace minigo::tools::debug
