#include "frontend/packages/instrumenter.h"

#include <algorithm>

#include "base/text/quoting.h"
#include "base/text/splitting.h"
#include "frontend/packages/assembly.h"
#include "frontend/syntax/parser.h"

namespace minigo::packages {
namespace {

// The length of cover.Edges. The edges of a larger program share counters.
constexpr size_t kMostEdges = 1 << 16;

// As a profile has them, but for the counts: "path/file.go:3.19,5.2 2".
std::string describe_blocks(const syntax::File& file, std::string_view import_path,
                            const std::vector<BasicBlock>& blocks) {
  const std::string name = Path(file.name()).filename();
  std::string lines;
  for (const BasicBlock& block : blocks) {
    const syntax::Location start = file.locate_physically({block.start});
    const syntax::Location end = file.locate_physically({block.end});
    lines += fmt::format("{}/{}:{}.{},{}.{} {}\n", import_path, name, start.line, start.column,
                         end.line, end.column, block.statement_count);
  }
  return lines;
}

std::string counting_statement(std::string_view mode, size_t index) {
  if (mode == "atomic") return fmt::format("_minigoCount(&_minigoBlocks[{}]);", index);
  return fmt::format("_minigoBlocks[{}]{};", index, mode == "set" ? "=1" : "++");
}

}  // namespace

std::optional<syntax::File> Instrumenter::instrument(Files& files, const std::string& import_path,
                                                     bool is_under_test,
                                                     syntax::Diagnostics& diagnostics) {
  const bool is_covered =
      !options_.cover_mode.empty() &&
      (options_.cover_patterns.empty() ? is_under_test : options_.covers(import_path));
  if (!is_covered && !options_.fuzz) return std::nullopt;
  std::string lines;
  size_t count = 0;
  for (syntax::File& file : files) {
    const FileBlocks found = find_basic_blocks(file);
    std::vector<SourceEdit> edits = found.braces;
    if (is_covered && !is_test_file(file.name())) {
      lines += describe_blocks(file, import_path, found.blocks);
      for (const BasicBlock& block : found.blocks) {
        edits.push_back({block.entry, counting_statement(options_.cover_mode, count++)});
      }
    }
    if (options_.fuzz) count_edges(file, found, edits);
    apply_edits(file, std::move(edits), diagnostics);
  }
  if (is_covered) blocks_[import_path] = lines;
  const std::string source = fmt::format(R"(package {}
import _cover "internal/minigo/cover"
var _minigoBlocks [{}]_cover.Counter
var _ = _cover.Register(_minigoBlocks[:], ``)
func _minigoCount(counter *_cover.Counter) {{ _cover.CountAtomically(counter) }}
func _minigoEdge(edge _cover.Counter) _cover.Counter {{ _cover.Edges[edge]++; return 0 }}
)",
                                         package_name(files.front()), count);
  return syntax::parse_with_strings("_counters.go", source, {&lines, 1}, diagnostics);
}

// A fuzzer must see each step towards a goal, so the right side of && or || is an edge too.
void Instrumenter::count_edges(const syntax::File& file, const FileBlocks& found,
                               std::vector<SourceEdit>& edits) {
  const auto next_edge = [&] { return fmt::format("_minigoEdge({})", edge_count_++ % kMostEdges); };
  for (const BasicBlock& block : found.blocks) edits.push_back({block.entry, next_edge() + ';'});
  for (const syntax::ExpressionId id : found.short_circuits) {
    const bool is_and = file.get<syntax::Binary>(id).operation == syntax::Operator::LogicalAnd;
    edits.push_back({file[id].position.offset + 2, next_edge() + (is_and ? "==0&&" : "!=0||")});
  }
}

std::optional<syntax::File> Instrumenter::file_for_main(syntax::Diagnostics& diagnostics) const {
  if (options_.cover_mode.empty() && !options_.fuzz) return std::nullopt;
  // A covered package that the tests never import still counts against them.
  std::string unused;
  for (const auto& [import_path, folder, module] : options_.counted_packages) {
    if (blocks_.contains(import_path)) continue;
    syntax::Diagnostics left_for_its_own_test;
    const auto files = read_folder_without_assembly(folder, import_path, TestFiles::Skip,
                                                    options_.all_tags(), left_for_its_own_test);
    for (const syntax::File& file : files.value_or(Files{})) {
      unused += describe_blocks(file, import_path, find_basic_blocks(file).blocks);
    }
  }
  std::string source = "package main\nimport \"internal/minigo/cover\"\n";
  std::string statements = "cover.Register(nil, ``)\n";
  if (!options_.cover_mode.empty()) {
    const std::string patterns = base::join(options_.cover_patterns, ", ");
    source += "import \"testing/internal/testdeps\"\n";
    statements += fmt::format(R"(testdeps.Cover = true
testdeps.CoverMode = {}
testdeps.Covered = {}
testdeps.CoverSnapshotFunc = cover.Fraction
testdeps.CoverProcessTestDirFunc = cover.Report
testdeps.CoverMarkProfileEmittedFunc = func(bool) {{}}
cover.ShareWithParent()
)",
                              base::quote(options_.cover_mode),
                              base::quote(patterns.empty() ? "" : " in " + patterns));
  }
  if (options_.fuzz) {
    source += "import \"internal/fuzz\"\n";
    statements +=
        fmt::format("fuzz.UseCounters(cover.Edges[:{}])\n", std::min(edge_count_, kMostEdges));
  }
  source += "func init() {\n" + statements + "}\n";
  return syntax::parse_with_strings("_counters.go", source, {&unused, 1}, diagnostics);
}

std::string Instrumenter::idle_profile(const std::string& import_path) const {
  const auto found = blocks_.find(import_path);
  std::string profile;
  if (found == blocks_.end()) return profile;
  for (const std::string_view line : base::fields(found->second, "\n")) {
    profile.append(line).append(" 0\n");
  }
  return profile;
}

}  // namespace minigo::packages
