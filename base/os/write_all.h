#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace minigo::base {

// Takes no lock and no memory. Returns false if the descriptor refuses.
inline bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

}  // namespace minigo::base
