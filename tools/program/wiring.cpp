#include "tools/program/wiring.h"

#include "stdlib/image/embedded.h"
#include "stdlib/native/registry.h"
#include "vm/interpreter/machine_code.h"

namespace minigo::tools {
namespace {

std::vector<std::string_view> library_imports(std::string_view path) {
  const compiler::LibraryIndex index = stdlib::library_index();
  std::vector<std::string_view> paths;
  if (const compiler::PackageOutline* package = index.find(path)) {
    for (const uint32_t import : package->imports) paths.push_back(index.packages[import].path);
  }
  return paths;
}

}  // namespace

std::unique_ptr<packages::Loader> new_loader(packages::BuildOptions options) {
  return std::make_unique<packages::Loader>(stdlib::open_package, std::move(options),
                                            library_imports);
}

compiler::Target compiler_target() { return {stdlib::find_native, &vm::machine_layout()}; }

std::unique_ptr<compiler::Compiler> new_compiler(packages::Loader& loader, types::Package* main,
                                                 const compiler::Options& options) {
  compiler::CheckedProgram program{
      .context = loader.context(),
      .checker = loader.checker(),
      .diagnostics = loader.diagnostics(),
      .main = main,
      .library = [&loader](std::string_view path) { return loader.library(path); },
      .library_index = stdlib::library_index(),
      .shares_loop_variables =
          [&loader](const syntax::File& file) { return loader.shares_loop_variables(file); }};
  return std::make_unique<compiler::Compiler>(std::move(program), compiler_target(), options);
}

}  // namespace minigo::tools
