#include "stdlib/image/effects.h"

#include <algorithm>

#include "frontend/syntax/walk.h"

namespace minigo::stdlib::image {
namespace {

using syntax::ExpressionId;
using syntax::StatementId;

// Functions of these packages have no side effect that a program can observe, though they may fill
// a cache.
constexpr std::string_view kPackagesThatOnlyCompute[] = {
    "errors",        "fmt",      "internal/abi", "internal/bytealg", "internal/godebug",
    "math",          "math/big", "net/netip",    "reflect",          "internal/reflectlite",
    "regexp",        "strings",  "sync",         "sync/atomic",      "text/template",
    "html/template", "unique",   "runtime"};

// The variable that `x`, `x.field` or `x[i]` is part of, if that is a package's.
const types::Variable* global_under(const types::FileInfo& info, ExpressionId id) {
  id = info.file.unparenthesized(id);
  if (const auto* index = info.file.get_if<syntax::Index>(id)) {
    return global_under(info, index->operand);
  }
  if (info.selection_of(id) != nullptr) {
    return global_under(info, info.file.get<syntax::Selector>(id).operand);
  }
  const types::Object* object = info.object_of(id);
  const bool is_global = object != nullptr && object->is_package_level();
  return is_global ? object->as<types::Variable>() : nullptr;
}

// Programs assign to os.Args, os.Stdout and flag.CommandLine, and to few of the library's others.
bool programs_change(const types::Variable* variable) {
  const std::string_view path = variable->package->path;
  return (path == "os" || path == "flag") && variable->exported() &&
         !variable->name.starts_with("Err");
}

}  // namespace

bool Effects::depends_on_timing(const types::Initializer& initializer) {
  return in(*initializer.info, initializer.value);
}

template <typename Id>
bool Effects::in_children(const types::FileInfo& info, Id id) {
  bool found = false;
  for_each_child(info.file, id, [&](auto child) { found = found || in(info, child); });
  return found;
}

bool Effects::in(const types::FileInfo& info, ExpressionId id) {
  if (info.file.get_if<syntax::FunctionLiteral>(id) != nullptr)
    return false;  // Until it is called.
  if (info.mode_of(id) == types::Mode::Constant) return false;
  if (const auto* global = global_under(info, id); global && programs_change(global)) return true;
  const auto* call = info.file.get_if<syntax::Call>(id);
  return (call != nullptr && in_call(info, call->function)) || in_children(info, id);
}

bool Effects::in(const types::FileInfo& info, StatementId id) {
  if (info.file.get_if<syntax::Go>(id) != nullptr) return true;
  if (const auto* assignment = info.file.get_if<syntax::Assignment>(id)) {
    for (const ExpressionId target : info.file[assignment->left]) {
      if (global_under(info, target) != nullptr) return true;
    }
  }
  return in_children(info, id);
}

bool Effects::in_call(const types::FileInfo& info, ExpressionId callee) {
  callee = info.file.unparenthesized(callee);
  if (const auto* literal = info.file.get_if<syntax::FunctionLiteral>(callee)) {
    return in(info, literal->body);
  }
  const types::Selection* selection = info.selection_of(callee);
  types::Object* object = info.instance_of(callee) != nullptr ? info.instance_of(callee)->function
                          : selection != nullptr              ? selection->object
                                                              : info.object_of(callee);
  if (object == nullptr || !object->is<types::Function>()) return false;
  const types::Function* function = declared_function(object->as<types::Function>());
  if (function->declaration == nullptr) return false;  // A method of an interface.
  if (std::ranges::count(kPackagesThatOnlyCompute, function->package->path) != 0) return false;

  if (const auto [known, is_new] = verdicts_.emplace(function, false); !is_new)
    return known->second;
  const StatementId body = function->declaration->function().body;
  const bool verdict = body == StatementId::None || in(*function->declaration->info, body);
  return verdicts_[function] = verdict;
}

}  // namespace minigo::stdlib::image
