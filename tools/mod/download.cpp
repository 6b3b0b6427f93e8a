#include "tools/mod/download.h"

#include <cstdlib>

#include "base/os/child_process.h"
#include "base/text/words.h"
#include "frontend/modules/error.h"
#include "frontend/modules/go_environment.h"
#include "tools/program/commands.h"
#include "tools/program/front_end.h"
#include "vm/machine/machine.h"

namespace minigo::tools {
namespace {

std::string setting_or(std::string_view name, std::string otherwise) {
  std::string value = modules::go_setting(name);
  return value.empty() ? std::move(otherwise) : std::move(value);
}

}  // namespace

void fetch_modules(const modules::Path& cache, std::span<const modules::Download> downloads,
                   bool leaves_writable) {
  const std::string proxies = setting_or("GOPROXY", MINIGO_DEFAULT_PROXY);
  if (proxies == "off") {
    throw modules::Error("{}: module lookup disabled by GOPROXY=off", downloads[0].module.text());
  }
  std::vector<std::string> words{
      std::string(kFetchArgument), "-cache=" + cache.native(),
      "-private=" + setting_or("GONOPROXY", modules::go_setting("GOPRIVATE")),
      fmt::format("-writable={}", leaves_writable), "--"};
  for (const auto& [module, is_whole, sum] : downloads) {
    words.insert(words.end(), {module.path, module.version, is_whole ? "zip" : "mod", sum});
  }
  // A proxy's address may hold a password, which the list of processes must not show.
  std::string fault;
  const base::ChildStatus status = base::run_minigo(words, "GOPROXY=" + proxies, fault);
  if (status.succeeded()) return;
  throw modules::Error("{}", fault.empty() ? "downloading modules: " + status.text()
                                           : std::string(base::trim_end(fault)));
}

int run_fetcher(std::vector<std::string> arguments) {
  FrontEnd front_end;
  types::Package* main = front_end.load_tool("internal/minigo/modfetch");
  if (main == nullptr) return kExitRefused;
  return vm::run_program(*front_end.compiler_for(main, {}),
                         vm::MachineOptions::for_process(std::move(arguments)));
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
