// Makes a checked package of the library small, before it is saved.
#pragma once

#include "frontend/types/info.h"

namespace minigo::types {

// Its trees and side tables unpack themselves when they are next read.
void pack_library_package(const PackageInfo& package);

}  // namespace minigo::types
