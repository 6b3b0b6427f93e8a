#include "compiler/symbols/globals.h"

#include <fmt/core.h>

#include "compiler/symbols/unit.h"

namespace minigo::compiler {

const Global& Globals::of(types::Variable* variable) {
  if (auto known = globals_.find(variable); known != globals_.end()) return known->second;
  if (types::Variable* other = unit_.linker.definition_of(variable); other != variable) {
    return globals_.emplace(variable, of(other)).first->second;
  }
  Global global;
  if (unit_.program.is_library(variable->package)) {
    unit_.program.check_initializer(variable);
    if (variable->declaration->initializer != nullptr) global = lazily_initialized(variable);
  }
  global.address = unit_.data.variable(unit_.descriptors.of(variable->resolved_type()));
  return globals_.emplace(variable, global).first->second;
}

// Variables that get their values from one call share the routine and its state.
const Global& Globals::lazily_initialized(const types::Variable* variable) {
  const types::Initializer* initializer = variable->declaration->initializer;
  Global& lazy = lazy_initializers_[initializer];
  if (lazy.initialize == nullptr) {
    lazy.state = unit_.data.variable(unit_.types.basic(Kind::Uint32));
    lazy.initialize =
        &unit_.routines.new_routine(fmt::format("{}.init", variable->package->symbol_prefix()),
                                    LazyInitializer{initializer, lazy.state});
    lazy.initialize->is_library = true;
  }
  return lazy;
}

}  // namespace minigo::compiler
