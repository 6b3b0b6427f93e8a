#include "tools/disasm/disasm.h"

#include <cstdio>

#include "tools/program/front_end.h"

namespace minigo::tools {

int disasm(const DisasmOptions& options) {
  FrontEnd front_end(options.build);
  types::Package* main = front_end.load_command(options.target);
  if (main == nullptr) return kExitRefused;
  const auto compiler = front_end.compiler_for(main, options.build.compiler_options);
  std::string listing;
  for (const bytecode::Function* function : compiler->compile_main_package()) {
    if (!listing.empty()) listing += '\n';
    listing += compiler->show(*function, options.form);
  }
  std::fwrite(listing.data(), 1, listing.size(), stdout);
  return 0;
}

}  // namespace minigo::tools
