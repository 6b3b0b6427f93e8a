#include "frontend/syntax/parser.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "frontend/syntax/walk.h"
#include "stdlib/image/embedded.h"

namespace minigo::syntax {
namespace {

using testing::ElementsAre;

File parse(const std::string& source) {
  Diagnostics diagnostics;
  const std::optional<File> file = parse_file("dir/a.go", source, diagnostics);
  EXPECT_EQ(diagnostics.render(), "");
  return file.value();
}

template <typename Node>
const Node& first_declaration(const File& file) {
  return file.get<Node>(file.declarations().front());
}

ExpressionId first_value(const File& file) {
  return file[first_declaration<VariableDeclaration>(file).values].front();
}

std::string grouped(const File& file, ExpressionId id) {
  const auto* binary = file.get_if<Binary>(id);
  if (binary == nullptr) return to_string(file, id);
  return "(" + grouped(file, binary->left) + std::string(spelling(binary->operation)) +
         grouped(file, binary->right) + ")";
}

// Each field as "name:type".
std::string show(const File& file, FieldList fields) {
  std::string text;
  for (const Field& field : file[fields]) {
    if (!text.empty()) text += ' ';
    text += std::string(file.name_of(field.name)) + ":" + to_string(file, field.type);
  }
  return text;
}

std::string type_parameters_of(const std::string& declaration) {
  const File file = parse("package p; type " + declaration);
  return show(file, first_declaration<TypeDeclaration>(file).type_parameters);
}

std::string parameters_of(const std::string& list) {
  const File file = parse("package p; func f(" + list + ")");
  return show(file,
              file.get<FunctionType>(first_declaration<FunctionDeclaration>(file).type).parameters);
}

Literal literal(const File& file) { return file.get<Literal>(first_value(file)); }

std::string string_value(const std::string& spelling) {
  const File file = parse("package p; var s = " + spelling);
  return std::string(file[literal(file).value]);
}

TEST(ParserTest, OperatorsBindByPrecedenceAndThenLeftToRight) {
  const File file = parse("package p; var x = a || b && c == d - e - f * -g << h");
  EXPECT_EQ(grouped(file, first_value(file)), "(a||(b&&(c==((d-e)-((f*-g)<<h)))))");
}

TEST(ParserTest, ExpressionsPrintAsTheyWereWritten) {
  for (const std::string text :
       {"a[1:2:3]", "a[:]", "f(x, y...)", "x.(T).y", "m[K, V]", "[...]int{}", "interface{m()}.m",
        "struct{a, b int; T \"tag\"}", "func(a int, b ...T) (n int)", "map[K]chan<- *V",
        "interface{~int | T[U]}", "<-chan int(c)", "(<-chan int)(c)"}) {
    const File file = parse("package p; var x = " + text);
    EXPECT_EQ(to_string(file, first_value(file)), text);
  }
}

TEST(ParserTest, AnArrowBelongsToTheLeftmostChan) {
  const File file = parse("package p; var x = <-chan <-chan int");
  const auto& outer = file.get<ChannelType>(first_value(file));
  EXPECT_EQ(outer.direction, ChannelDirection::Receive);
  EXPECT_EQ(file.get<ChannelType>(outer.element).direction, ChannelDirection::Receive);
}

TEST(ParserTest, BracketsAfterATypeNameAreALengthWheneverTheyCanBe) {
  for (const char* array :
       {"T [N]int", "T [P * C]int", "T [P(C)]int", "T [P*C | D]int", "T []int"}) {
    EXPECT_EQ(type_parameters_of(array), "") << array;
  }
  EXPECT_EQ(type_parameters_of("T[P *C,] int"), "P:*C");
  EXPECT_EQ(type_parameters_of("T[P *C | ~int] int"), "P:*C | ~int");
  EXPECT_EQ(type_parameters_of("T[P *struct{}] int"), "P:*struct{}");
  EXPECT_EQ(type_parameters_of("T[P ([]C)] int"), "P:([]C)");
  EXPECT_EQ(type_parameters_of("T[S []E | string, E any] = int"), "S:[]E | string E:any");
  EXPECT_EQ(type_parameters_of("T[K, V any] int"), "K:any V:any");
}

TEST(ParserTest, LoneNamesAreTypesUnlessAParameterHasBoth) {
  EXPECT_EQ(parameters_of("a, b"), ":a :b");
  EXPECT_EQ(parameters_of("a, b T, c ...U,"), "a:T b:T c:...U");
  EXPECT_EQ(parameters_of("a[N], p.T[A, B]"), ":a[N] :p.T[A, B]");
  EXPECT_EQ(parameters_of("a [N]T, b []T"), "a:[N]T b:[]T");
}

TEST(ParserTest, ABraceAfterANameInAHeaderOpensTheBlock) {
  const File file = parse("package p; func f() { if x == T {}; for range []int{1} {} }");
  const auto body =
      file[file.get<Block>(first_declaration<FunctionDeclaration>(file).body).statements];
  EXPECT_EQ(to_string(file, file.get<If>(body[0]).condition), "x == T");
  EXPECT_EQ(to_string(file, file.get<ForRange>(body[1]).range), "[]int{…}");
}

TEST(ParserTest, AConstantWithNoValueRepeatsTheNearestThatHasOne) {
  const File file = parse("package p; const (a = 1; b = iota; c; d)");
  const auto& last = file.get<ConstantDeclaration>(file.declarations()[3]);
  EXPECT_EQ(last.iota, 3U);
  EXPECT_EQ(last.repeats, file.declarations()[1]);
}

TEST(ParserTest, LiteralsAreDecoded) {
  EXPECT_EQ(string_value(R"("\x41\101\u00e9\xff\n\"")"), "AAé\xff\n\"");
  EXPECT_EQ(string_value("`a\\n\r\nb`"), "a\\n\nb");
  EXPECT_EQ(literal(parse("package p; var r = '世'")).rune, U'世');
  EXPECT_EQ(literal(parse("package p; var n = 0x_1e")).kind, LiteralKind::Integer);
  EXPECT_EQ(literal(parse("package p; var n = 09.5")).kind, LiteralKind::Float);
  EXPECT_EQ(literal(parse("package p; var n = 0x1p-2i")).kind, LiteralKind::Imaginary);
}

TEST(ParserTest, TakesAByteOrderMarkAShebangCrlfAndUnicodeNames) {
  const File file = parse("\xEF\xBB\xBF#!/usr/bin/env minigo\r\npackage p\r\nvar größe = 世界");
  EXPECT_EQ(file.name_of(first_value(file)), "世界");
  EXPECT_EQ(file.locate(file[first_value(file)].position).line, 3U);
}

TEST(ParserTest, ADocIsTheCommentsRightAbove) {
  const File file =
      parse("// P.\npackage p\n// Loose.\n\nvar a int // Trailing.\n// B,\n// too.\nvar b int");
  EXPECT_EQ(file.doc(), "// P.");
  EXPECT_EQ(file[file[file.declarations()[0]].doc], "");
  EXPECT_EQ(file[file[file.declarations()[1]].doc], "// B,\n// too.");
  EXPECT_EQ(file[file[file.declarations()[1]].source], "var b int");
}

TEST(ParserTest, LineDirectivesMovePositions) {
  const File file = parse("package p\n//line b.y:10\n\nvar a int\nvar /*line :7:3*/b int");
  EXPECT_EQ(to_string(file.locate(file[file.declarations()[0]].position)), "dir/b.y:11");
  EXPECT_EQ(to_string(file.locate(file[file.declarations()[1]].position)), "dir/b.y:7:3");
}

TEST(ParserTest, ABuildConstraintCountsOnlyAboveThePackageClause) {
  EXPECT_EQ(find_build_constraint("// Hi.\n//go:build a && !b\r\n\nnot Go"), "a && !b");
  EXPECT_EQ(find_build_constraint("package p\n//go:build ignore\n"), "");
}

TEST(ParserTest, ChildrenComeInSourceOrderAndASharedTypeOnce) {
  const File file = parse("package p; var x = struct{a, b T; U}");
  std::vector<std::string_view> names;
  for_each_child(file, first_value(file), [&]<typename Id>(Id child) {
    if constexpr (std::is_same_v<Id, ExpressionId>) names.push_back(file.name_of(child));
  });
  EXPECT_THAT(names, ElementsAre("a", "b", "T", "U"));
}

TEST(FragmentTest, TellsFunctionDeclarationsFromFunctionLiterals) {
  Diagnostics diagnostics;
  const File file =
      parse_fragment("input",
                     "import \"os\"; func (t T) m() {}\nfunc(t T) int { return 1 }(x)\nfunc f() {}",
                     diagnostics)
          .file.value();
  std::vector<bool> declares;
  for (const FragmentItem& item : file.fragment_items()) {
    declares.push_back(file.get_if<DeclarationStatement>(item.statement) != nullptr);
  }
  EXPECT_THAT(declares, ElementsAre(true, true, false, true));
  EXPECT_EQ(file[file.fragment_items()[1].source], "func (t T) m() {}");
}

TEST(FragmentTest, IsIncompleteOnlyIfMoreLinesCouldMendIt) {
  Diagnostics diagnostics;
  for (const char* text :
       {"if x {\n", "f(1,\n", "x := 1 +\n", "s := `a\n", "/* a\n", "import (\n"}) {
    EXPECT_TRUE(parse_fragment("input", text, diagnostics).incomplete) << text;
  }
  for (const char* text : {"x := 1\n", "f(1\n", "s := \"a\n", "}\n", "if x { y z\n"}) {
    EXPECT_FALSE(parse_fragment("input", text, diagnostics).incomplete) << text;
  }
}

// Each node's position and text, in the order of their ids.
std::vector<std::string> describe_nodes(const File& file) {
  std::vector<std::string> nodes;
  for (uint32_t i = 1; i < file.expression_count(); ++i) {
    nodes.push_back(to_string(file.locate(file[ExpressionId{i}].position)) +
                    to_string(file, ExpressionId{i}));
  }
  for (uint32_t i = 1; i < file.statement_count(); ++i) {
    nodes.push_back(to_string(file.locate(file.start_of(StatementId{i}))) +
                    std::to_string(file[StatementId{i}].node.index()));
  }
  return nodes;
}

TEST(PackedFileTest, UnpacksToTheSameTreeEvenAfterItsNodesWereDropped) {
  const File original =
      parse(std::string(stdlib::find_embedded_package("context")->files[0].open().source()) +
            "\n//line other.go:7:3\nvar s, r = \"a\\n\", '世'\n");
  const auto [outline, nodes] = original.pack();
  const File unpacked(File::Packed<std::string_view>{outline, nodes});
  EXPECT_EQ(unpacked.source(), original.source());
  EXPECT_EQ(describe_nodes(unpacked), describe_nodes(original));
  const std::string_view name = unpacked.name_of(unpacked.package_name());
  unpacked.drop_nodes();
  EXPECT_EQ(name.data(), unpacked.name_of(unpacked.package_name()).data());
  EXPECT_EQ(describe_nodes(unpacked), describe_nodes(original));
  EXPECT_LT(outline.size() + nodes.size(), original.source().size());
}

TEST(EmbeddedLibraryTest, HoldsEachFileAsItsSourceParses) {
  ASSERT_NE(stdlib::find_embedded_package("sync/atomic"), nullptr);
  EXPECT_EQ(stdlib::find_embedded_package("sync/"), nullptr);
  for (const stdlib::EmbeddedFile& embedded : stdlib::find_embedded_package("sync/atomic")->files) {
    const File file = embedded.open();
    EXPECT_TRUE(file.name().starts_with("sync/atomic/"));
    EXPECT_EQ(file.name_of(file.package_name()), "atomic");
    EXPECT_EQ(file.expression_count(), parse(std::string(file.source())).expression_count());
  }
}

}  // namespace
}  // namespace minigo::syntax
