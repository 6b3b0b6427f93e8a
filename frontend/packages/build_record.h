// What Go's linker would record in a program about how it was built.
#pragma once

#include <set>
#include <string>

#include "frontend/packages/build_options.h"
#include "frontend/packages/sources.h"

namespace minigo::packages {

struct BuildRecord {
  // Takes the `go` and `godebug` lines.
  void add_workspace(const modules::Workspace& workspace);
  // Takes the //go:debug lines of a package main, or of tests, and reports those that are wrong.
  void add_directives(const syntax::File& file, syntax::Diagnostics& diagnostics);

  // The text that debug.ParseBuildInfo reads.
  std::string build_info(const BuildOptions& options) const;

  int go_version = modules::kGoVersion;  // The one whose defaults GODEBUG starts from.
  std::string godebug;                   // As GODEBUG spells it. A later setting wins.
  std::string path;
  bool is_test = false;
  const modules::Module* main_module = nullptr;
  std::set<const modules::Module*> dependencies;

 private:
  void add_setting(std::string_view setting);
};

}  // namespace minigo::packages
