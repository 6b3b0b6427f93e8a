#include "tools/doc/doc.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "tools/doc/exported_names.h"
#include "tools/doc/module_packages.h"
#include "tools/program/front_end.h"

namespace minigo::tools {
namespace {

using stdlib::EmbeddedPackage;
using Files = std::vector<syntax::File>;
using Kind = ExportedName::Kind;

constexpr std::string_view kMargin = "    ";

Files files_of(const EmbeddedPackage& package) {
  Files files;
  for (const stdlib::EmbeddedFile& file : package.files) files.push_back(file.open());
  return files;
}

std::string list_packages() {
  std::string text;
  for (const EmbeddedPackage& package : stdlib::embedded_packages()) {
    if (!is_public(package)) continue;
    std::string doc = package_doc(files_of(package));
    std::ranges::replace(doc, '\n', ' ');
    text += fmt::format("{:<22} {}.\n", package.path, doc.substr(0, doc.find(". ")));
  }
  return text;
}

std::string describe_package(const Files& package) {
  std::string text = '\n' + package_doc(package) + '\n';
  for (const ExportedName& entry : exported_names(package)) {
    text.append(entry.kind == Kind::Method ? kMargin : "").append(entry.summary) += '\n';
  }
  return text;
}

// Whether `name` is "Type.Member" for a field or an interface method in the type's declaration.
bool has_member(const ExportedName& type, const std::string& name) {
  if (!name.starts_with(type.name + '.')) return false;
  const std::string start = "\n\t" + name.substr(type.name.size() + 1);
  return type.declaration.find(start + ' ') != std::string::npos ||
         type.declaration.find(start + '(') != std::string::npos;
}

// As for `go doc`, a small letter matches either case, and a capital only itself.
bool matches(std::string_view typed, std::string_view name) {
  return std::ranges::equal(typed, name, [](unsigned char wanted, unsigned char found) {
    return wanted == found || wanted == std::tolower(found);
  });
}

// Empty if nothing has that name. An exact match goes first.
std::string describe_name(const Files& package, const std::string& name) {
  const std::vector<ExportedName> names = exported_names(package);
  auto found = std::ranges::find(names, name, &ExportedName::name);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](const auto& each) { return matches(name, each.name); });
  }
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](const auto& type) { return has_member(type, name); });
  }
  if (found == names.end()) return "";
  std::string methods;
  for (const ExportedName& entry : names) {
    if (entry.name.starts_with(found->name + '.')) methods += entry.summary + '\n';
  }
  return fmt::format("\n{}\n{}{}{}", found->declaration, indented(found->doc, kMargin),
                     methods.empty() ? "" : "\n", methods);
}

// A dependency's comments must not be able to steer the terminal.
std::string without_control_characters(std::string text) {
  std::erase_if(text,
                [](uint8_t byte) { return std::iscntrl(byte) && byte != '\n' && byte != '\t'; });
  return text;
}

}  // namespace

Documentation document_package(std::string_view path, const Files& files, const std::string& name) {
  const std::string description =
      name.empty() ? describe_package(files) : describe_name(files, name);
  if (description.empty()) return {false, fmt::format("package {} has no \"{}\"", path, name)};
  return {true, without_control_characters(fmt::format("package {} // import \"{}\"\n{}",
                                                       packages::package_name(files.front()), path,
                                                       description))};
}

Documentation document_library(const std::string& subject) {
  const size_t dot = subject.find('.');
  const std::string path = subject.substr(0, dot);
  if (path == "unsafe") return {false, "unsafe is built in: the Go specification describes it"};
  const EmbeddedPackage* package = find_public_package(path);
  if (package == nullptr) {
    return {false, fmt::format("the standard library has no package {:?}; `minigo doc` lists them",
                               path.empty() ? subject : path)};
  }
  const std::string name = dot == std::string::npos ? "" : subject.substr(dot + 1);
  Documentation found = document_package(package->path, files_of(*package), name);
  if (found.exists) return found;
  if (const EmbeddedPackage* newer = find_public_package(std::string(package->path) + "/v2")) {
    Documentation there = document_package(newer->path, files_of(*newer), name);
    if (there.exists) return there;
  }
  found.text += fmt::format("; `minigo doc {}` lists its names", package->path);
  return found;
}

Documentation document_anywhere(const std::string& subject) {
  Documentation in_library = document_library(subject);
  if (in_library.exists) return in_library;
  const std::optional<Documentation> elsewhere = document_from_source(subject);
  const bool names_library = find_public_package(subject.substr(0, subject.find('.'))) != nullptr;
  return elsewhere && (elsewhere->exists || !names_library) ? *elsewhere : in_library;
}

int doc(const DocOptions& options) {
  const Documentation found = options.subject.empty() ? Documentation{true, list_packages()}
                                                      : document_anywhere(options.subject);
  if (!found.exists) return refuse(found.text);
  std::fputs(found.text.c_str(), stdout);
  return 0;
}

}  // namespace minigo::tools
