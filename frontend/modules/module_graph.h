// Minimal version selection: of each module, the highest version that anything requires.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "frontend/modules/mod_file.h"

namespace minigo::modules {

// Versions by their modules' paths.
using Selection = std::map<std::string, std::string, std::less<>>;

// Gives the go.mod of each module, in order. It is asked for many at once, since it may have to
// download them.
using ModFileReader = std::function<std::vector<ModFile>(std::span<const ModuleVersion>)>;

// What the main modules require themselves.
Selection select_listed(std::span<const ModFile> main_modules);

// What the whole graph of requirements selects.
Selection select_from_graph(std::span<const ModFile> main_modules, const ModFileReader& read);

// Whether the main modules ignore a requirement: they exclude that version, or it names one of
// them.
bool is_ignored_requirement(std::span<const ModFile> main_modules,
                            const ModuleVersion& requirement);

}  // namespace minigo::modules
