// The messages and places in the tables are those of Go 1.26's compiler.
#include <gmock/gmock.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "frontend/syntax/parser.h"
#include "stdlib/image/embedded.h"

namespace minigo::syntax {
namespace {

using testing::HasSubstr;

std::string error_in(const std::string& source, RenderOptions options = {}) {
  Diagnostics diagnostics;
  const bool parsed = parse_file("a.go", source, diagnostics).has_value();
  EXPECT_EQ(parsed, diagnostics.empty());
  return diagnostics.render(options);
}

void expect_errors(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [source, message] : cases) {
    EXPECT_EQ(error_in("package p\n" + source), "a.go:" + message + "\n") << source;
  }
}

std::string repeated(std::string_view text, int count) {
  std::string result;
  for (; count > 0; --count) result += text;
  return result;
}

TEST(SyntaxErrorTest, TokensAreFaultedInGosWords) {
  expect_errors({
      {"var x = 0x", "2:11: hexadecimal literal has no digits"},
      {"var x = 1__0", "2:11: '_' must separate successive digits"},
      {"var x = 1_", "2:10: '_' must separate successive digits"},
      {"var x = 0_x1", "2:10: '_' must separate successive digits"},
      {"var x = 08", "2:10: invalid digit '8' in octal literal"},
      {"var x = 0b12", "2:12: invalid digit '2' in binary literal"},
      {"var x = 0o1.2", "2:12: invalid radix point in octal literal"},
      {"var x = 1e", "2:11: exponent has no digits"},
      {"var x = 0x1.8", "2:14: hexadecimal mantissa requires a 'p' exponent"},
      {"var x = 1p2", "2:10: 'p' exponent requires hexadecimal mantissa"},
      {"var x = 0b1e2", "2:12: 'e' exponent requires decimal mantissa"},
      {"var x = ''", "2:10: empty rune literal or unescaped '"},
      {"var x = 'ab'", "2:9: more than one character in rune literal"},
      {"var x = '\\z'", "2:11: unknown escape"},
      {"var x = \"\\400\"", "2:14: octal escape value 256 > 255"},
      {"var x = \"\\ud800\"", "2:16: escape is invalid Unicode code point U+D800"},
      {"var x = \"\\xg0\"", "2:12: invalid character 'g' in hexadecimal escape"},
      {"var x = \"a\n", "2:11: newline in string"},
      {"var x = \"a", "2:9: string not terminated"},
      {"var x = `a", "2:9: string not terminated"},
      {"var x = 'a\n", "2:11: newline in rune literal"},
      {"/* a", "2:1: comment not terminated"},
      {"var a→b int", "2:6: invalid character U+2192 '→' in identifier"},
      {"var ٣a int", "2:5: identifier cannot begin with digit U+0663 '٣'"},
      {"var x = #", "2:9: invalid character U+0023 '#'"},
  });
}

TEST(SyntaxErrorTest, DeclarationsAreFaultedInGosWords) {
  expect_errors({
      {"x := 1", "2:1: syntax error: non-declaration statement outside function body"},
      {"var x int := 1", "2:11: syntax error: unexpected :=, expected ="},
      {"const x := 1", "2:9: syntax error: unexpected :=, expected ="},
      {"type T := int", "2:8: syntax error: unexpected :=, expected ="},
      {"var x = 1 := 2", "2:11: syntax error: unexpected := after top level declaration"},
      {"var x := 1", "2:7: syntax error: unexpected :=, expected ="},
      {"var x int 1", "2:11: syntax error: unexpected literal 1 after top level declaration"},
      {"var x int\nimport \"os\"",
       "3:1: syntax error: imports must appear before other declarations"},
      {"import os", "2:10: syntax error: missing import path"},
      {"import 1", "2:8: syntax error: import path must be a string"},
      {"type T\n", "2:7: syntax error: unexpected newline in type declaration"},
      {"const (a = 1, b = 2)",
       "2:17: syntax error: unexpected = in grouped declaration; possibly missing semicolon or "
       "newline or )"},
      {"func () f()", "2:9: method has no receiver"},
      {"func (T) f[P any]()", "2:11: syntax error: method must have no type parameters"},
      {"func f[]()", "2:8: syntax error: empty type parameter list"},
      {"func f[P]()", "2:9: syntax error: missing type constraint"},
      {"func f[P any, Q]()", "2:16: syntax error: missing type constraint"},
      {"type T[P any, Q] int", "2:16: syntax error: missing type constraint"},
      {"func f(a, b int, c)", "2:19: syntax error: missing parameter type"},
      {"func f(a int, []T)", "2:15: syntax error: missing parameter name"},
      {"func f(a ...)", "2:13: syntax error: ... is missing type"},
      {"func 1()", "2:6: syntax error: unexpected literal 1, expected name or ("},
      {"func f()\n{}", "3:1: syntax error: unexpected semicolon or newline before {"},
      {"var (a int;; b int)", "2:12: syntax error: unexpected semicolon, expected name"},
  });
}

TEST(SyntaxErrorTest, TypesAreFaultedInGosWords) {
  expect_errors({
      {"var c chan", "2:11: syntax error: missing channel element type"},
      {"var m map[int", "2:14: syntax error: unexpected EOF, expected ]"},
      {"var a [1,2]int", "2:9: syntax error: unexpected comma; expected ]"},
      {"type T struct { (U) }", "2:17: syntax error: cannot parenthesize embedded type"},
      {"type T struct { a int b int }",
       "2:23: syntax error: unexpected name b in struct type; possibly missing semicolon or "
       "newline or }"},
      {"type T interface { m[P any]() }", "2:21: interface method must have no type parameters"},
      {"var x T[]", "2:9: syntax error: unexpected ], expected type argument list"},
  });
}

TEST(SyntaxErrorTest, ExpressionsAreFaultedInGosWords) {
  expect_errors({
      {"var x = f(a,,b)", "2:13: syntax error: unexpected comma, expected expression"},
      {"var x = f(a..., b)", "2:17: syntax error: unexpected name b, expected )"},
      {"var x = f(a\n)",
       "2:12: syntax error: unexpected newline in argument list; possibly missing comma or )"},
      {"var x = a[]", "2:11: syntax error: unexpected ], expected operand"},
      {"var x = []int{}[1::3]", "2:19: middle index required in 3-index slice"},
      {"var x = []int{}[1:2:]", "2:21: final index required in 3-index slice"},
      {"var x = a[1 2]", "2:13: syntax error: unexpected literal 2, expected comma, : or ]"},
      {"var x = a.1", "2:10: syntax error: unexpected literal .1 after top level declaration"},
      {"var x = (T){}", "2:12: syntax error: cannot parenthesize type in composite literal"},
      {"var x = g(f() {})",
       "2:15: syntax error: unexpected { in argument list; possibly missing comma or )"},
      {"var x = (1", "2:11: syntax error: unexpected EOF, expected )"},
  });
}

TEST(SyntaxErrorTest, StatementsAreFaultedInGosWords) {
  expect_errors({
      {"func f() { a, b }", "2:17: syntax error: unexpected }, expected := or = or comma"},
      {"func f() { a.b: f() }", "2:15: syntax error: unexpected : at end of statement"},
      {"func f() { if {} }", "2:15: syntax error: missing condition in if statement"},
      {"func f() { if x; {} }", "2:16: syntax error: missing condition in if statement"},
      {"func f() { if x\n{} }",
       "2:16: syntax error: unexpected newline, expected { after if clause"},
      {"func f() { if x = a && b {} }",
       "2:17: syntax error: cannot use assignment x = (a && b) as value"},
      {"func f() { if x {} else f() }",
       "2:25: syntax error: else must be followed by if or statement block"},
      {"func f() { if var x = 1; x {} }",
       "2:19: syntax error: var declaration not allowed in if initializer"},
      {"func f() { for i := 0; i < 1; i := 1 {} }",
       "2:33: syntax error: cannot declare in post statement of for loop"},
      {"func f() { for x := range y; ; {} }",
       "2:28: syntax error: unexpected semicolon, expected { after for clause"},
      {"func f() { switch x := range y {} }",
       "2:24: syntax error: unexpected keyword range, expected expression"},
      {"func f() { switch { f() } }",
       "2:21: syntax error: unexpected name f, expected case or default or }"},
      {"func f() { switch { case 1: f() case 2: } }",
       "2:33: syntax error: unexpected keyword case at end of statement"},
      {"func f() { switch { case 1: L: case 2: } }",
       "2:30: syntax error: missing statement after label"},
      {"func f() { select x {} }", "2:19: syntax error: missing { after select clause"},
      {"func f() { defer (f()) }", "2:18: expression in defer must not be parenthesized"},
      {"func f() { x += 1, 2 }", "2:18: syntax error: unexpected comma at end of statement"},
      {"func f() { goto 1 }", "2:17: syntax error: unexpected literal 1, expected name"},
      {"func f() {", "2:11: syntax error: unexpected EOF, expected }"},
  });
}

TEST(SyntaxErrorTest, TheFirstFaultWinsWhicheverStageFindsIt) {
  EXPECT_THAT(error_in("package p\nfunc f() { if c <- 1 {} }\nx\n'"), HasSubstr("a.go:2:"));
  EXPECT_THAT(error_in("package p\nx\n'"), HasSubstr("a.go:2:"));
}

TEST(SyntaxErrorTest, WhatIsNotGoTextIsNamed) {
  using namespace std::string_literals;
  EXPECT_EQ(error_in(""), "a.go:1:1: syntax error: package statement must be first\n");
  EXPECT_EQ(error_in("package p\n\0"s), "a.go:2:1: invalid NUL character\n");
  EXPECT_EQ(error_in("package p // \xff"), "a.go:1:14: invalid UTF-8 encoding\n");
  EXPECT_THAT(error_in("\xff\xfep\0"s), HasSubstr("UTF-16"));
  EXPECT_THAT(error_in("package p // \xEF\xBB\xBF"), HasSubstr("invalid BOM in the middle"));
}

TEST(SyntaxErrorTest, TheCaretLinesUpAndControlCharactersAreShown) {
  EXPECT_EQ(error_in("package p\n\tvar 世 = \"\x1b\" 1", {.show_source = true}),
            "a.go:2:16: syntax error: unexpected literal 1 after top level declaration\n"
            "    \tvar 世 = \"\\x1b\" 1\n"
            "    \t                ^\n");
}

TEST(LimitsTest, DeepNestingIsRefused) {
  const auto nested = [](int depth) {
    return "package p; var x = " + repeated("(", depth) + "1" + repeated(")", depth);
  };
  EXPECT_EQ(error_in(nested(kMaxBracketDepth)), "");
  EXPECT_THAT(error_in(nested(100'000)), HasSubstr("brackets are nested too deeply"));
}

TEST(LimitsTest, LongChainsOfEveryKindAreRefused) {
  const int count = 2 * kMaxTreeDepth;
  for (const std::string& chain :
       {"var x = 1" + repeated("+1", count), "var x = a" + repeated(".b()", count),
        "var x = " + repeated("!", count) + "a", "var x " + repeated("*", count) + "T",
        "var x " + repeated("func() ", count), "type T[P *a" + repeated("|a", count) + ",] int",
        "func f() {" + repeated("if a {} else ", count) + "{}}",
        "func f() {" + repeated("a: ", count) + "}"}) {
    EXPECT_THAT(error_in("package p; " + chain), HasSubstr("too deeply")) << chain.substr(0, 30);
  }
}

TEST(LimitsTest, LongListsAreFine) {
  EXPECT_EQ(error_in("package p; var x = []int{" + repeated("1,", 100'000) + "}"), "");
}

TEST(LimitsTest, AHugeFileIsRefused) {
  EXPECT_THAT(error_in(std::string(kMaxSourceBytes + 1, ' ')), HasSubstr("file is too large"));
}

// The builder reads trees that break off anywhere, so its assertions are what this exercises.
TEST(SyntaxErrorTest, DamagedSourceGetsAtMostOneDiagnostic) {
  std::mt19937 random(1);
  const std::string original(stdlib::find_embedded_package("context")->files[0].open().source());
  const std::string_view marks = "()[]{},;:.=*~\"`\n";
  for (int round = 0; round < 300; ++round) {
    std::string source = original;
    const size_t place = random() % source.size();
    source.replace(place, random() % 8, 1, marks[random() % marks.size()]);
    Diagnostics diagnostics;
    const bool parsed = parse_file("a.go", source, diagnostics).has_value();
    EXPECT_EQ(diagnostics.size(), parsed ? 0U : 1U);
  }
}

}  // namespace
}  // namespace minigo::syntax
