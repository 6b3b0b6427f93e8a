// Documentation from outside the standard library: the working directory's module, the modules
// that it requires, and any folder.
#pragma once

#include <optional>
#include <string>

#include "tools/doc/doc.h"

namespace minigo::tools {

// `subject` is PKG or PKG.NAME, where PKG is a folder, an import path or the end of one. A NAME
// with a capital letter may stand alone, for the working directory's package. Nothing if no part
// of `subject` could name a package.
std::optional<Documentation> document_from_source(const std::string& subject);

}  // namespace minigo::tools
