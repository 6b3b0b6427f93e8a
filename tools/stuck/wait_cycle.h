// Finds goroutines that wait for one another in a ring.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace minigo::tools {

// The ids on the first ring that is reached from `starts`, each waiting for the next and the last
// for the first. Empty if there is none. `blockers` says whom one goroutine waits for.
std::vector<uint64_t> find_wait_cycle(
    const std::vector<uint64_t>& starts,
    const std::function<std::vector<uint64_t>(uint64_t id)>& blockers);

}  // namespace minigo::tools
