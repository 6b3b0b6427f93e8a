#include "tools/program/build.h"

#include "frontend/modules/go_environment.h"
#include "tools/program/module_fetcher.h"

namespace minigo::tools {

Build::Build() {
  packages.modules.work_file = modules::go_setting("GOWORK");
  packages.modules.cache = modules::module_cache_folder();
}

packages::BuildOptions Build::loader_options() const {
  packages::BuildOptions options = packages;
  options.modules.fetch = [is_writable = leaves_cache_writable](const auto& cache, auto downloads) {
    fetch_modules(cache, downloads, is_writable);
  };
  return options;
}

std::string default_go_flags() { return modules::go_setting("GOFLAGS"); }

}  // namespace minigo::tools
