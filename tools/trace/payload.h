// The values that pass through channels, as a trace shows them.
#pragma once

#include <string>

#include "runtime/events/event.h"

namespace minigo::tools::trace {

// The value that a sender gave up in this event, as a literal with no control characters. Empty
// unless it is a boolean, a number or a string, and for a value that its receiver discards.
// It must be called as the event is reported, while the channel is still locked.
std::string payload_of(const runtime::Event& event);

}  // namespace minigo::tools::trace
