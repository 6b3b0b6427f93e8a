// Saves stretches of memory in a file, and maps them back at the same addresses in another process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace minigo::snapshot {

// Each starts at a page boundary. Those that adjoin count as one, and there may be up to a hundred.
using Regions = std::vector<std::span<std::byte>>;

// The bytes of the file. `root` leads to all else in the regions. Long runs of zeros take no room.
std::string save_pages(Regions regions, void* root);

// Maps what lies at `offset` in the file, privately and writably, and returns the root. Returns
// null, with nothing mapped, if the system refuses or an address is taken.
void* map_pages(int descriptor, uint64_t offset);

}  // namespace minigo::snapshot
