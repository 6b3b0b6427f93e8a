#include "compiler/symbols/linker.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frontend/syntax/linkname.h"

namespace minigo::compiler {
namespace {

struct SymbolParts {
  std::string package;
  std::string name;  // "f", or "T.m" whether the receiver is T or *T.
};

// The dots in the last part of a path are written %2e, so the first one after it ends the path.
SymbolParts split_symbol(std::string_view symbol) {
  const size_t dot = std::min(symbol.find('.', symbol.rfind('/') + 1), symbol.size());
  SymbolParts parts{std::string(symbol.substr(0, dot)), std::string(symbol.substr(dot))};
  for (size_t at = 0; (at = parts.package.find("%2e", at)) != std::string::npos;) {
    parts.package.replace(at, 3, ".");
  }
  parts.name.erase(0, 1);
  std::erase_if(parts.name, [](char c) { return c == '(' || c == '*' || c == ')'; });
  return parts;
}

std::string join_symbol(std::string_view package, std::string_view name) {
  std::string symbol(package);
  for (size_t at = symbol.rfind('/') + 1; (at = symbol.find('.', at)) != std::string::npos;) {
    symbol.replace(at, 1, "%2e");
  }
  return fmt::format("{}.{}", symbol, name);
}

types::Function* as_function(types::Object* object) {
  return object != nullptr ? object->as<types::Function>() : nullptr;
}

}  // namespace

std::vector<const types::Package*> own_packages(const CheckedProgram& program) {
  if (program.main == nullptr) return {};
  std::vector<const types::Package*> found{program.main};
  std::set<const types::Package*> seen{program.main, program.context.unsafe_package()};
  for (size_t i = 0; i < found.size(); ++i) {
    for (const types::Package* import : found[i]->imports) {
      if (seen.insert(import).second && !program.checker.info(import).is_library_alone()) {
        found.push_back(import);
      }
    }
  }
  return found;
}

const Linker::Linknames& Linker::linknames_in(const types::Package* package) {
  const auto [entry, is_new] = linknames_.try_emplace(package);
  if (!is_new) return entry->second;
  for (const types::FileInfo* info : program_.checker.info(package).files) {
    for (const syntax::Linkname& linkname : linknames_of(info->file)) {
      if (!linkname.symbol.empty()) entry->second.emplace(linkname.local, linkname.symbol);
    }
  }
  return entry->second;
}

std::string Linker::symbol_of(const types::Object* object) {
  const std::string_view path = object->package->path;
  if (const auto* method = object->as<types::Function>(); method && method->owner != nullptr) {
    return join_symbol(path, fmt::format("{}.{}", method->owner->object->name, method->name));
  }
  const Linknames& linknames = linknames_in(object->package);
  const auto found = linknames.find(object->name);
  return found != linknames.end() ? std::string(found->second) : join_symbol(path, object->name);
}

const types::Package* Linker::package_of(std::string_view symbol) {
  const std::string path = split_symbol(symbol).package;
  const std::vector<const types::Package*> own = own_packages(program_);
  const auto found = std::ranges::find(own, path, &types::Package::path);
  return found != own.end() ? *found : program_.library(path);
}

types::Object* Linker::declared_as(std::string_view symbol) {
  return find_declared(package_of(symbol), split_symbol(symbol).name);
}

types::Object* Linker::pushed_to(std::string_view symbol) {
  for (const PushedFunction& pushed : program_.library_index.pushed_functions) {
    if (pushed.symbol == symbol) return declared_as(pushed.definition);
  }
  for (const types::Package* package : own_packages(program_)) {
    for (const auto& [local, target] : linknames_in(package)) {
      types::Function* function =
          target == symbol ? as_function(package->scope->find(local)) : nullptr;
      if (function != nullptr && has_body(function)) return function;
    }
  }
  return nullptr;
}

// A symbol may name another declaration with no body, which then leads further.
Linker::Definition Linker::definition_of(const types::Function* bodiless) {
  std::set<const types::Function*> passed;
  Definition definition;
  while (bodiless != nullptr && passed.insert(bodiless).second) {
    definition.symbol = symbol_of(bodiless);
    const SymbolParts parts = split_symbol(definition.symbol);
    definition.native = natives_(parts.package, parts.name);
    if (definition.native != nullptr) break;
    types::Function* named = as_function(declared_as(definition.symbol));
    definition.function =
        named != nullptr && has_body(named) ? named : as_function(pushed_to(definition.symbol));
    bodiless = definition.function == nullptr ? named : nullptr;
  }
  return definition;
}

types::Variable* Linker::definition_of(types::Variable* variable) {
  if (!linknames_in(variable->package).contains(variable->name)) return variable;
  types::Object* named = declared_as(symbol_of(variable));
  return named != nullptr && named->is<types::Variable>() ? named->as<types::Variable>() : variable;
}

}  // namespace minigo::compiler
