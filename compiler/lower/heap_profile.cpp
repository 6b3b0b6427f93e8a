#include "compiler/lower/heap_profile.h"

#include <algorithm>

namespace minigo::lower {
namespace {

bool is_from_runtime(const types::Object* object, std::string_view name) {
  return object != nullptr && object->name == name && object->package != nullptr &&
         object->package->path == "runtime";
}

bool names_mem_profile(const types::FileInfo* info) {
  constexpr std::string_view kName = "MemProfile";
  if (info->file.source().find(kName) == std::string_view::npos) return false;
  for (uint32_t index = 0; index < info->file.expression_count(); ++index) {
    if (is_from_runtime(info->object_of(syntax::ExpressionId{index}), kName)) return true;
  }
  return false;
}

}  // namespace

bool can_read_heap_profile(const CheckedProgram& program,
                           std::span<const PackageToInitialize> packages) {
  return std::ranges::any_of(packages, [&](const PackageToInitialize& package) {
    return package.path == "runtime/pprof" ||
           (package.own != nullptr &&
            std::ranges::any_of(program.checker.info(package.own).files, names_mem_profile));
  });
}

bool is_heap_profile_rate(const types::Variable* variable) {
  return is_from_runtime(variable, "MemProfileRate");
}

}  // namespace minigo::lower
