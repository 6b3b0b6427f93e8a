#include "tools/doc/doc.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "tools/doc/exported_names.h"
#include "tools/program/front_end.h"

namespace minigo::tools {
namespace {

using stdlib::EmbeddedPackage;
using Kind = ExportedName::Kind;

constexpr std::string_view kMargin = "    ";

std::string list_packages() {
  std::string text;
  for (const EmbeddedPackage& package : stdlib::embedded_packages()) {
    if (!is_public(package)) continue;
    std::string doc = package_doc(package);
    std::ranges::replace(doc, '\n', ' ');
    text += fmt::format("{:<22} {}.\n", package.path, doc.substr(0, doc.find(". ")));
  }
  return text;
}

std::string heading(const EmbeddedPackage& package) {
  const syntax::File file = package.files.front().open();
  return fmt::format("package {} // import \"{}\"\n", file.name_of(file.package_name()),
                     package.path);
}

std::string describe_package(const EmbeddedPackage& package) {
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
std::string describe_name(const EmbeddedPackage& package, const std::string& name) {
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

int show(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  return 0;
}

}  // namespace

int doc(const DocOptions& options) {
  if (options.subject.empty()) return show(list_packages());
  const size_t dot = options.subject.find('.');
  const std::string path = options.subject.substr(0, dot);
  if (path == "unsafe") return refuse("unsafe is built in: the Go specification describes it");
  const EmbeddedPackage* package = find_public_package(path);
  if (package == nullptr) {
    return refuse(fmt::format("the standard library has no package {:?}; `minigo doc` lists them",
                              path.empty() ? options.subject : path));
  }
  if (dot == std::string::npos) return show(heading(*package) + describe_package(*package));
  const std::string name = options.subject.substr(dot + 1);
  const std::string description = describe_name(*package, name);
  if (description.empty()) {
    const EmbeddedPackage* newer = find_public_package(std::string(package->path) + "/v2");
    const std::string there = newer != nullptr ? describe_name(*newer, name) : "";
    if (!there.empty()) return show(heading(*newer) + there);
    return refuse(fmt::format("package {0} has no \"{1}\"; `minigo doc {0}` lists its names",
                              package->path, name));
  }
  return show(heading(*package) + description);
}

}  // namespace minigo::tools
