#include "frontend/types/checker.h"

#include <algorithm>
#include <utility>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

PackageState& start_package(Checking& checking, std::string_view path, const syntax::File& first,
                            bool is_library) {
  return checking.add_package(path, first.name_of(first.package_name()), is_library);
}

// Remembers whether the check succeeded, since it runs only once.
bool check_once(Checking& checking, const Object* object, const Action& check) {
  const size_t old_errors = checking.diagnostics.size();
  check();
  return state_of(object).is_body_sound &= checking.diagnostics.size() == old_errors;
}

}  // namespace

Checker::Checker(Context& context, syntax::Diagnostics& diagnostics, Importer& importer)
    : checking_(std::make_unique<Checking>(context, diagnostics, importer)) {
  context.set_resolver(checking_.get());
}

Checker::~Checker() { checking_->context.set_resolver(nullptr); }

Package* Checker::check_package(std::string_view path, std::vector<syntax::File> files) {
  Package* package = start_package(*checking_, path, files.front(), false).package;
  check_more(package, std::move(files));
  return package;
}

void Checker::check_more(Package* package, std::vector<syntax::File> files) {
  PackageState& state = checking_->state_of(package);
  const Mark before = mark(*checking_, state);
  add_files(*checking_, state, std::move(files));
  check_rest(*checking_, state, before);
}

void Checker::check_preamble(Package* package, syntax::File file) {
  auto& order = checking_->state_of(package).initialization_order;
  const auto others = std::ssize(order);
  check_more(package, {std::move(file)});
  std::rotate(order.begin(), order.begin() + others, order.end());
}

bool Checker::require_main(const Package* package) {
  if (package->scope->find("main") != nullptr) return true;
  const Environment env(*checking_, info(package).files.front());
  return env.error(env.file.package_name(), "function main is undeclared in the main package");
}

Package* Checker::add_interactive(std::string_view path) {
  return checking_->add_package(path, "main", false).package;
}

std::optional<Fragment> Checker::check_fragment(Package* package, syntax::File file) {
  return types::check_fragment(*checking_, checking_->state_of(package), std::move(file));
}

Package* Checker::add_library(std::string_view path, std::vector<syntax::File> files) {
  PackageState& state = start_package(*checking_, path, files.front(), true);
  add_files(*checking_, state, std::move(files));
  return state.package;
}

bool Checker::check_body(Function* function) {
  function = declared_function(function);
  if (function->declaration == nullptr) return true;
  return check_once(*checking_, function, [&] { check_declared_body(*checking_, function); });
}

bool Checker::check_initializer(Variable* variable) {
  if (variable->declaration == nullptr) return true;
  return check_once(*checking_, variable, [&] {
    checking_->resolve(*variable);
    check_variable_initializer(*checking_, variable);
    // When variables share one initialiser, the checks of its function literals were postponed on
    // whichever variable was checked first.
    if (const Initializer* initializer = variable->declaration->initializer) {
      for (const Variable* each : initializer->variables) run_postponed(each);
    }
  });
}

bool Checker::check_all(Package* package) {
  if (package == checking_->context.unsafe_package()) return true;
  PackageState& state = checking_->state_of(package);
  return !state.is_library ||
         check_rest(*checking_, state, {.errors = checking_->diagnostics.size()});
}

const PackageInfo& Checker::info(const Package* package) const {
  return checking_->state_of(package);
}

}  // namespace minigo::types
