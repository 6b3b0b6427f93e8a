#pragma once

namespace minigo::cli {

// Readies the process's stack and C++ heap for the front end. Call it before anything else.
void set_up_process();

}  // namespace minigo::cli
