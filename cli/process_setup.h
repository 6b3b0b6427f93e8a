#pragma once

namespace minigo::cli {

// Undoes what a parent may have left that Go's runtime would undo, and readies the stack and the
// C++ heap for the front end. Call it before anything else.
void set_up_process();

}  // namespace minigo::cli
