#include "frontend/types/packing.h"

#include "frontend/types/checking.h"

namespace minigo::types {

void pack_library_package(const PackageInfo& package) {
  for (FileInfo* info : package.files) info->pack();
  // These could only find errors, and the build has shown that there are none. A variable's also
  // check the function literals in its value.
  for (const Object* object : package.objects) {
    if (!object->is<Variable>()) state_of(object).postponed = std::vector<Action>();
  }
}

}  // namespace minigo::types
