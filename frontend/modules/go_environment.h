// The settings that minigo shares with the go command, such as GOFLAGS and GOMODCACHE.
#pragma once

#include <string>
#include <string_view>

#include "frontend/modules/files.h"

namespace minigo::modules {

// From the environment, or else from the file that `go env -w` writes. Empty if neither has it.
std::string go_setting(std::string_view name);

// Where downloaded modules lie. Empty if there is no home folder and no setting says.
Path module_cache_folder();

// The user's cache folder, such as ~/.cache. Empty if there is no home folder.
Path user_cache_folder();

}  // namespace minigo::modules
