// Times parsing a generated program of about LINES lines, and then checking it.
//
//   check_speed LINES
#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <string>

#include "frontend/syntax/parser.h"
#include "frontend/types/checker.h"

namespace {

using namespace minigo;
using Clock = std::chrono::steady_clock;

constexpr int kLinesPerPart = 20;

std::string program(int lines) {
  std::string text = "package p\n";
  for (int i = 0; i < lines / kLinesPerPart; ++i) {
    text += fmt::format(R"(
type record{0} struct {{
	name   string
	scores []int
}}

func (r *record{0}) best(limit int) (map[string]int, bool) {{
	seen := map[string]int{{"first": {0}}}
	for i, score := range r.scores {{
		if score > limit && i%2 == 0 {{
			seen[r.name+"!"] += score*2 - len(r.name)
		}}
	}}
	switch next := (record{0}{{name: r.name}}); len(seen) {{
	case 0, 1:
		return next.best(limit + 1)
	}}
	return seen, func() bool {{ return limit > 0 }}()
}}

)",
                        i);
  }
  return text;
}

struct NoImports final : types::Importer {
  types::Package* import(std::string_view, const syntax::File&, syntax::Position) override {
    return nullptr;
  }
};

}  // namespace

int main(int count, char** arguments) {
  const int lines = count > 1 ? std::stoi(arguments[1]) : 10'000;
  const std::string source = program(lines);
  syntax::Diagnostics diagnostics;
  const Clock::time_point start = Clock::now();
  const auto file = syntax::parse_file("p.go", source, diagnostics);
  const Clock::time_point parsed = Clock::now();
  types::Context context;
  NoImports importer;
  types::Checker checker(context, diagnostics, importer);
  if (file) checker.check_package("p", {*file});
  const std::chrono::duration<double, std::milli> parsing = parsed - start,
                                                  all = Clock::now() - start;
  std::fputs(diagnostics.render().c_str(), stderr);
  std::printf("%d lines: parsed in %.1f ms, and checked too in %.1f ms, which is %.2f x\n", lines,
              parsing.count(), all.count(), all / parsing);
  return diagnostics.empty() ? 0 : 1;
}
