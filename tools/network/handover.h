// Turns simulated endpoints into real ones under the same descriptors, with what they hold. That
// is how a child process can have one, and how a call that is not simulated can still be made.
#pragma once

#include "tools/network/socket.h"
#include "tools/network/stream.h"

namespace minigo::tools::network {

// Both ends of the stream become real.
void hand_to_kernel(runtime::M& m, StreamEnd& end);

// The socket has been exposed. What waits in it is sent to it again, through the kernel. The
// clients in its backlog become real too.
void hand_to_kernel(runtime::M& m, Socket& socket);

}  // namespace minigo::tools::network
