// Finds the snapshot in the running executable.
//
// The build adds it as an ELF section that the system does not load. That moves none of the code
// that the snapshot points to, and `strip` keeps it.
#pragma once

namespace minigo::snapshot {

// As `map_pages`. Also null if the executable has no snapshot, or cannot be read.
void* map_own_snapshot();

}  // namespace minigo::snapshot
