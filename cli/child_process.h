// Runs a function in a copy of this process, which must not have started any thread.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace minigo::cli {

// The child exits with what `body` returns. Its standard input is empty, and all that it writes
// to standard output and error goes to `output`, in order. Returns "" if it succeeded, and
// otherwise how it ended, such as "exit status 1".
std::string run_in_child(const std::function<int()>& body,
                         const std::function<void(std::string_view)>& output);

}  // namespace minigo::cli
