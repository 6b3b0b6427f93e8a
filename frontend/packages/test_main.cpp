#include "frontend/packages/test_main.h"

#include <algorithm>
#include <optional>

#include "frontend/packages/sources.h"
#include "text/quoting.h"
#include "text/words.h"

namespace minigo::packages {
namespace {

// "Testing" is no test: a lower-case letter must not follow the prefix.
bool is_named_as(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) &&
         !text::is_lower(text::first_rune(name.substr(prefix.size())).rune);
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

// The text of the comments that end a function's body, without their markers.
std::string last_comment(std::string_view function) {
  std::string_view body = text::trim_end(function.substr(0, function.rfind('}')));
  const auto last_line = [&] { return text::trim_start(body.substr(body.rfind('\n') + 1)); };
  if (body.ends_with("*/") && !last_line().starts_with("//")) {
    body.remove_suffix(2);
    return std::string(text::trim_end(body.substr(body.rfind("/*") + 2))) + '\n';
  }
  std::string text;
  for (; last_line().starts_with("//"); body = body.substr(0, body.rfind('\n'))) {
    const std::string_view line = last_line().substr(last_line().starts_with("// ") ? 3 : 2);
    text.insert(0, std::string(text::trim_end(line)) + '\n');
  }
  return text;
}

// What follows `label` in a comment that starts with it, in any case.
std::optional<std::string_view> text_after(std::string_view comment, std::string_view label) {
  comment = text::trim_start(comment);
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (!std::ranges::equal(comment.substr(0, label.size()), label, {}, lower)) return std::nullopt;
  const std::string_view text = text::trim_start(comment.substr(label.size()), " ");
  return text.substr(text.starts_with('\n') ? 1 : 0);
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
      fmt::format("import {} {}\n", qualifier_used_ ? qualifier : "_", text::quote(import_path));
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
    if (test_main_ != "nil") {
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
    const std::string comment = last_comment(file[declaration.source]);
    const auto unordered = text_after(comment, "unordered output:");
    if (const auto output = unordered ? unordered : text_after(comment, "output:")) {
      examples_ += fmt::format("{{\"{}\", {}, {}, {}}}, ", name, reference(), text::quote(*output),
                               unordered.has_value());
    }
  }
}

std::string TestMain::source() const {
  return fmt::format(R"(package main
import "testing"
{}
func main() {{
	testing.InternalMain({},
		[]testing.InternalTest{{{}}},
		[]testing.InternalBenchmark{{{}}},
		[]testing.InternalFuzzTarget{{{}}},
		[]testing.InternalExample{{{}}})
}}
)",
                     imports_, test_main_, tests_, benchmarks_, fuzz_targets_, examples_);
}

}  // namespace minigo::packages
