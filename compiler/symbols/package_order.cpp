#include "compiler/symbols/package_order.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "compiler/symbols/linker.h"
#include "frontend/types/static_values.h"

namespace minigo::compiler {
namespace {

class ImportGraph {
 public:
  explicit ImportGraph(const CheckedProgram& program) : program_(program) {
    for (const types::Package* package : own_packages(program)) own_[package->path] = package;
  }

  // Adds a package with all that it imports.
  void add(std::string_view path) { node_of(path); }

  std::vector<PackageToInitialize> order() {
    // Go leaves out of its list a package with nothing to run, so that one holds up no other. Its
    // linker sorts the rest by the name of a symbol.
    std::set<std::tuple<bool, std::string, Node*>> ready;
    const auto release = [&](Node& node) {
      ready.emplace(node.runs_code, std::string(node.package.path) + "..inittask", &node);
    };
    for (auto& [path, node] : nodes_) {
      if (node.waiting_for == 0) release(node);
    }
    std::vector<PackageToInitialize> order;
    while (!ready.empty()) {
      const Node& next = *std::get<Node*>(ready.extract(ready.begin()).value());
      if (next.package.own != nullptr || next.package.library != nullptr) {
        order.push_back(next.package);
      }
      for (Node* importer : next.importers) {
        if (--importer->waiting_for == 0) release(*importer);
      }
    }
    return order;
  }

 private:
  struct Node {
    PackageToInitialize package;
    bool runs_code = false;  // Itself, or in something that it imports.
    size_t waiting_for = 0;
    std::vector<Node*> importers;
  };

  Node& node_of(std::string_view path) {
    const auto [entry, is_new] = nodes_.try_emplace(path, Node{{path}});
    Node& node = entry->second;
    if (!is_new) return node;
    if (const auto own = own_.find(path); own != own_.end()) fill(node, own->second);
    const bool is_library =
        node.package.own == nullptr || program_.checker.info(node.package.own).is_library;
    const PackageOutline* outline = is_library ? program_.library_index.find(path) : nullptr;
    if (outline != nullptr) fill(node, outline);
    return node;
  }

  void fill(Node& node, const types::Package* own) {
    const types::PackageInfo& info = program_.checker.info(own);
    node.package.own = own;
    node.runs_code = !info.init_functions.empty() ||
                     !std::ranges::all_of(info.initialization_order, [](const auto* each) {
                       return is_static(*each->info, each->value);
                     });
    for (const types::Package* import : own->imports) add_import(node, import->path);
  }

  void fill(Node& node, const PackageOutline* outline) {
    node.package.library = outline;
    node.runs_code = node.runs_code || outline->has_init_functions || outline->has_dynamic_values;
    for (const uint32_t import : outline->imports) {
      add_import(node, program_.library_index.packages[import].path);
    }
  }

  void add_import(Node& importer, std::string_view path) {
    Node& imported = node_of(path);
    imported.importers.push_back(&importer);
    ++importer.waiting_for;
    importer.runs_code = importer.runs_code || imported.runs_code;
  }

  const CheckedProgram& program_;
  std::map<std::string_view, const types::Package*> own_;
  std::map<std::string_view, Node> nodes_;
};

}  // namespace

std::vector<PackageToInitialize> package_order(const CheckedProgram& program,
                                               std::span<const std::string_view> other_roots) {
  ImportGraph graph(program);
  graph.add(program.main->path);
  for (const std::string_view root : other_roots) graph.add(root);
  return graph.order();
}

}  // namespace minigo::compiler
