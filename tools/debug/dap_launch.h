// Reads a launch request, whose arguments are Delve's.
#pragma once

#include <memory>

#include "tools/debug/dap_stream.h"
#include "tools/debug/session.h"

namespace minigo::tools::debug {

// Throws Error, or a Json::exception for an argument of the wrong type.
std::unique_ptr<Session> launch_session(const Json& arguments, Timeline::Wait wait);

}  // namespace minigo::tools::debug
