#include "tools/repl/documentation.h"

#include "base/text/splitting.h"
#include "frontend/types/lookup.h"
#include "frontend/types/type_string.h"
#include "stdlib/image/embedded.h"

namespace minigo::tools::repl {
namespace {

std::string describe_own(const types::Object& object) {
  if (object.is<types::Variable>() || object.declaration == nullptr) {
    return fmt::format("{}{} {}\n", object.is<types::Variable>() ? "var " : "", object.name,
                       types::type_string(object.type, object.package));
  }
  const syntax::File& file = object.declaration->info->file;
  const syntax::Declaration& declaration = file[object.declaration->id];
  return fmt::format("{}{}{}\n", file[declaration.doc], declaration.doc.empty() ? "" : "\n",
                     file[declaration.source]);
}

const types::Named* named_behind_pointer(const types::Type* type) {
  if (const auto* pointer = type->as<types::Pointer>()) type = pointer->element;
  return type->as<types::Named>();
}

// The type under which a member is listed. For a method of an unexported type, that is the
// exported one that embeds it.
const types::Named* owner_of(const types::Member& member, const types::Type* operand) {
  const types::Named* owner = named_behind_pointer(operand);
  if (const types::Function* method = member.method()) {
    return method->owner != nullptr && method->owner->object->exported() ? method->owner : owner;
  }
  for (size_t depth = 0; owner != nullptr && depth + 1 < member.path.size(); ++depth) {
    owner = named_behind_pointer(
        owner->underlying()->as<types::Struct>()->fields[member.path[depth]]->type);
  }
  return owner;
}

Documentation document(const Evaluator::View& view, const types::Package& package,
                       std::string_view name) {
  const std::string path(package.path);
  if (path == "unsafe" || stdlib::find_embedded_package(path) != nullptr) {
    return document_library(name.empty() ? path : fmt::format("{}.{}", path, name));
  }
  return document_package(path, view.files_of(package), std::string(name));
}

// Of the imports whose paths `subject` starts with, the one with the longest.
const types::Package* import_by_path(const Evaluator::View& view, const std::string& subject) {
  const types::Package* found = nullptr;
  for (const types::Package* package : view.main().imports) {
    const bool matches = (subject + '.').starts_with(std::string(package->path) + '.');
    if (matches && (found == nullptr || package->path.size() > found->path.size())) found = package;
  }
  return found;
}

// Of the field or method that `subject` ends with, if what comes before that has a type.
std::optional<Documentation> document_member(const Evaluator::View& view,
                                             const std::string& subject) {
  const size_t dot = subject.rfind('.');
  if (dot == subject.npos) return std::nullopt;
  const std::string operand = subject.substr(0, dot);
  const types::Object* declared = view.main().scope->find(operand);
  if (declared != nullptr && declared->is<types::PackageName>()) return std::nullopt;
  std::string errors;
  const types::Type* type =
      declared != nullptr ? declared->resolved_type() : view.type_of(operand, errors);
  if (type == nullptr) return std::nullopt;
  const std::string name = subject.substr(dot + 1);
  const types::Member member = types::lookup_member(type, true, &view.main(), name);
  if (!member.found()) {
    return Documentation{false, fmt::format("{} has no field or method \"{}\"", operand, name)};
  }
  const types::Package* package = member.object->package;
  const types::Named* owner = owner_of(member, type);
  if (package == &view.main() || package == nullptr || owner == nullptr) {
    return Documentation{true, describe_own(*member.object)};
  }
  return document(view, *package, fmt::format("{}.{}", owner->object->name, name));
}

Documentation document_named(const Evaluator::View& view, const std::string& subject) {
  const auto [first, rest] = base::cut(subject, ".");
  const types::Object* object = view.main().scope->find(first);
  if (object != nullptr && !object->is<types::PackageName>()) {
    if (first != subject) return {false, fmt::format("nothing is called {}", subject)};
    if (object->package != &view.main()) return document(view, *object->package, object->name);
    return {true, describe_own(*object)};
  }
  if (const types::Package* package = import_by_path(view, subject)) {
    const size_t name_start = std::min(package->path.size() + 1, subject.size());
    return document(view, *package, std::string_view(subject).substr(name_start));
  }
  if (const types::Package* package = view.package_named(first)) {
    return document(view, *package, rest);
  }
  if (view.context().universe()->find(subject) != nullptr) {
    return {true, fmt::format("{} is predeclared: the Go specification describes it\n", subject)};
  }
  return document_anywhere(subject);
}

}  // namespace

Documentation find_documentation(const Evaluator::View& view, const std::string& subject) {
  Documentation named = document_named(view, subject);
  return named.exists ? named : document_member(view, subject).value_or(named);
}

}  // namespace minigo::tools::repl
