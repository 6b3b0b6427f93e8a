#include "compiler/symbols/marks.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/words.h"
#include "compiler/symbols/linker.h"

namespace minigo::compiler {
namespace {

constexpr std::string_view kAtomicOperations[] = {"Load", "Store", "Swap",          "Add",
                                                  "And",  "Or",    "CompareAndSwap"};

#define MINIGO_AS_NAME(name, meaning) #name,
constexpr std::string_view kSyncKinds[] = {MINIGO_SYNC_KINDS(MINIGO_AS_NAME)};
#undef MINIGO_AS_NAME

}  // namespace

FunctionMarks Marks::of(const types::Function* declaration) {
  read(declaration->package);
  const auto found = marks_.find(declaration);
  FunctionMarks marks = found != marks_.end() ? found->second : FunctionMarks{};
  const auto has = [&](std::string_view name) {
    const types::Declaration& source = *declaration->declaration;
    return source.info->file.find_directive(source.id, name) != nullptr;
  };
  marks.forbids_inlining = has("go:noinline");
  marks.keeps_no_pointer = marks.keeps_no_pointer || has("go:noescape");
  marks.is_unwatched = has("go:norace") || is_unwatched(declaration->package);
  marks.keeps_addresses_alive =
      !has_body(declaration) || has("go:uintptrkeepalive") || has("go:uintptrescapes");
  return marks;
}

bool Marks::is_unwatched(const types::Package* package) {
  if (package == nullptr) return false;
  read(package);
  return unwatched_.contains(package);
}

void Marks::read(const types::Package* package) {
  if (!read_.insert(package).second || !program_.is_library(package)) return;
  for (const types::FileInfo* info : program_.checker.info(package).files) {
    for (const syntax::Directive& directive : info->file.directives()) {
      apply(package, info->file[directive.name], info->file[directive.arguments]);
    }
  }
}

void Marks::apply(const types::Package* package, std::string_view directive,
                  std::string_view arguments) {
  const auto mark_each = [&](size_t first, auto mark) {
    const std::vector<std::string_view> words = base::split_words(arguments);
    for (const std::string_view name : std::span(words).subspan(first)) {
      const types::Object* object = find_declared(package, name);
      if (object == nullptr) {
        throw bytecode::CompileFailure{
            fmt::format("internal error: {} marks {}, which it lacks", package->path, name)};
      }
      mark(marks_[object], words.front());
    }
  };
  if (directive == "minigo:norace") {
    unwatched_.insert(package);
  } else if (directive == "minigo:instruction") {
    mark_each(1, [](FunctionMarks& marks, std::string_view op) { marks.instruction = op; });
  } else if (directive == "minigo:atomic") {
    mark_each(1, [](FunctionMarks& marks, std::string_view operation) {
      const auto* row = std::ranges::find(kAtomicOperations, operation);
      if (row == std::end(kAtomicOperations)) {
        throw bytecode::CompileFailure{fmt::format("internal error: {} is not atomic", operation)};
      }
      marks.atomic = static_cast<bytecode::AtomicOperation>(row - kAtomicOperations);
    });
  } else if (directive == "minigo:quickly") {
    mark_each(1, [](FunctionMarks& marks, std::string_view operation) {
      const auto* row =
          std::ranges::find(bytecode::kOperations, operation, &bytecode::OperationInfo::name);
      if (row == bytecode::kOperations.end()) {
        throw bytecode::CompileFailure{fmt::format("internal error: no operation {}", operation)};
      }
      marks.quick_attempt = static_cast<bytecode::Operation>(row - bytecode::kOperations.begin());
    });
  } else if (directive == "minigo:does") {
    mark_each(1, [](FunctionMarks& marks, std::string_view kind) {
      const auto* row = std::ranges::find(kSyncKinds, kind);
      if (row == std::end(kSyncKinds)) {
        throw bytecode::CompileFailure{fmt::format("internal error: no SyncKind {}", kind)};
      }
      marks.sync_kind = static_cast<runtime::SyncKind>(row - kSyncKinds);
    });
  } else if (directive == "minigo:seeded") {
    mark_each(0, [](FunctionMarks& marks, auto) { marks.tells_if_seeded = true; });
  } else if (directive == "minigo:synchronizes") {
    mark_each(0, [](FunctionMarks& marks, auto) { marks.synchronizes = true; });
  } else if (directive == "minigo:observable") {
    mark_each(0, [](FunctionMarks& marks, auto) { marks.is_observable = true; });
  } else if (directive == "minigo:systemcall") {
    mark_each(0, [](FunctionMarks& marks, auto) { marks.is_system_call = true; });
  } else if (directive == "minigo:lock") {
    mark_each(0, [](FunctionMarks& marks, auto) { marks.takes_lock = true; });
  } else if (directive == "minigo:noescape") {
    mark_each(0, [](FunctionMarks& marks, auto) { marks.keeps_no_pointer = true; });
  }
}

}  // namespace minigo::compiler
