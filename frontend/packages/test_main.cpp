#include "frontend/packages/test_main.h"

#include <algorithm>
#include <optional>

#include "base/text/quoting.h"
#include "frontend/packages/examples.h"
#include "frontend/packages/sources.h"

namespace minigo::packages {
namespace {

// "Testing" is no test: a lower-case letter must not follow the prefix.
bool is_named_as(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) &&
         !base::is_lower(base::first_rune(name.substr(prefix.size())).rune);
}

// Whether the only parameter is a *T or a *pkg.T, for this T, and there is no result.
bool takes_only(const syntax::File& file, const syntax::FunctionDeclaration& function,
                std::string_view type) {
  const auto& signature = file.get<syntax::FunctionType>(function.type);
  if (signature.parameters.count != 1 || signature.results.count != 0) return false;
  const std::string spelled = to_string(file, file[signature.parameters][0].type);
  return function.type_parameters.count == 0 && spelled.starts_with('*') &&
         spelled.substr(spelled.find_last_of("*.") + 1) == type;
}

std::string_view body_of(const syntax::File& file, const syntax::FunctionDeclaration& function) {
  const auto* block = file.get_if<syntax::Block>(function.body);
  if (block == nullptr) return "";
  const uint32_t start = file[function.body].position.offset;
  return file.source().substr(start, block->right_brace.offset + 1 - start);
}

}  // namespace

void TestMain::add_package(std::string_view import_path, const std::vector<syntax::File>& files,
                           syntax::Diagnostics& diagnostics) {
  const std::string qualifier = fmt::format("tested{}", ++package_count_);
  qualifier_used_ = false;
  for (const syntax::File& file : files) {
    if (!is_test_file(file.name())) continue;
    for (const syntax::DeclarationId id : file.declarations()) {
      add_function(qualifier, file, file[id], diagnostics);
    }
  }
  imports_ +=
      fmt::format("import {} {}\n", qualifier_used_ ? qualifier : "_", base::quote(import_path));
}

void TestMain::add_function(std::string_view qualifier, const syntax::File& file,
                            const syntax::Declaration& declaration,
                            syntax::Diagnostics& diagnostics) {
  const auto* function = std::get_if<syntax::FunctionDeclaration>(&declaration.node);
  if (function == nullptr || function->receiver.count != 0) return;
  const std::string_view name = file.name_of(function->name);
  const auto reference = [&] {
    qualifier_used_ = true;
    return fmt::format("{}.{}", qualifier, name);
  };
  const auto add_to = [&](std::string& list, std::string_view type) {
    if (takes_only(file, *function, type)) {
      list += fmt::format("{{\"{}\", {}}}, ", name, reference());
    } else {
      diagnostics.report(file, declaration.position,
                         "wrong signature for {0}, must be: func {0}({1:c} *testing.{2})", name,
                         std::tolower(type[0]), type);
    }
  };
  if (name == "TestMain" && takes_only(file, *function, "M")) {
    if (!test_main_.empty()) {
      diagnostics.report(file, declaration.position, "multiple definitions of TestMain");
    }
    test_main_ = reference();
  } else if (is_named_as(name, "Test")) {
    add_to(tests_, "T");
  } else if (is_named_as(name, "Benchmark")) {
    add_to(benchmarks_, "B");
  } else if (is_named_as(name, "Fuzz")) {
    add_to(fuzz_targets_, "F");
  } else if (is_named_as(name, "Example") && to_string(file, function->type) == "func()") {
    // An example that does not say what it prints is compiled but not run.
    if (const auto output = find_example_output(body_of(file, *function))) {
      examples_ += fmt::format("{{\"{}\", {}, {}, {}}}, ", name, reference(),
                               base::quote(output->text), output->is_unordered);
    }
  }
}

// A TestMain that returns leaves the exit code in a field that only reflection can read.
std::string TestMain::source() const {
  const bool has_test_main = !test_main_.empty();
  return fmt::format(R"(package main
import ("os"; "testing"; "testing/internal/testdeps"{})
{}
func main() {{
	testdeps.ImportPath, testdeps.ModulePath = {}, {}
	m := testing.MainStart(testdeps.TestDeps{{}},
		[]testing.InternalTest{{{}}},
		[]testing.InternalBenchmark{{{}}},
		[]testing.InternalFuzzTarget{{{}}},
		[]testing.InternalExample{{{}}})
	{}
}}
)",
                     has_test_main ? "; \"reflect\"" : "", imports_, base::quote(import_path_),
                     base::quote(module_path_), tests_, benchmarks_, fuzz_targets_, examples_,
                     has_test_main ? test_main_ + R"((m)
	os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int())))"
                                   : "os.Exit(m.Run())");
}

}  // namespace minigo::packages
