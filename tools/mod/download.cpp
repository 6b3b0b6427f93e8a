#include "tools/mod/download.h"

#include "tools/program/front_end.h"

namespace minigo::tools {

int run_fetcher(std::vector<std::string> arguments) {
  return run_tool("internal/minigo/modfetch", std::move(arguments));
}

int download_modules(const DownloadOptions& options) {
  packages::BuildOptions build = options.build.loader_options();
  build.modules.mode = "mod";  // A vendor folder is beside the point, and so is an untidy go.mod.
  const auto workspace = modules::Workspace::around(".", build.modules);
  if (workspace == nullptr) return refuse("there is no go.mod in this folder or above it");
  workspace->download(options.modules);
  return 0;
}

}  // namespace minigo::tools
