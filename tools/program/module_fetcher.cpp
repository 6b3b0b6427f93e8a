#include "tools/program/module_fetcher.h"

#include <algorithm>
#include <cstdlib>

#include "base/os/child_process.h"
#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/modules/error.h"
#include "frontend/modules/go_environment.h"

namespace minigo::tools {
namespace {

std::string setting_or(std::string_view name, std::string otherwise) {
  std::string value = modules::go_setting(name);
  return value.empty() ? std::move(otherwise) : std::move(value);
}

bool reads_netrc() {
  const std::string methods = setting_or("GOAUTH", "netrc");
  return std::ranges::count(base::fields(methods, "; "), "netrc") != 0;
}

}  // namespace

void fetch_modules(const modules::Path& cache, std::span<const modules::Download> downloads,
                   bool leaves_writable) {
  const std::string proxies = setting_or("GOPROXY", MINIGO_DEFAULT_PROXY);
  if (proxies == "off") {
    throw modules::Error("{}: module lookup disabled by GOPROXY=off", downloads[0].module.text());
  }
  std::vector<std::string> words{
      std::string(kFetchArgument),
      "-cache=" + cache.native(),
      "-private=" + setting_or("GONOPROXY", modules::go_setting("GOPRIVATE")),
      fmt::format("-writable={}", leaves_writable),
      fmt::format("-netrc={}", reads_netrc()),
      "--"};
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

}  // namespace minigo::tools
