#include "runtime/types/type_table.h"

#include <limits>
#include <map>

#include "tests/runtime/heap/memory_fixture.h"

namespace minigo::runtime {
namespace {

using TypeTableTest = MemoryTest;

TEST_F(TypeTableTest, IdenticalTypesShareADescriptorAndDeclaredOnesDoNot) {
  EXPECT_EQ(types.map_of(string, types.slice_of(integer)),
            types.map_of(string, types.slice_of(integer)));
  EXPECT_EQ(struct_of({integer, string}), struct_of({integer, string}));
  EXPECT_NE(types.array_of(2, integer), types.array_of(3, integer));
  EXPECT_NE(types.function_of({&integer, 1}, {}, false),
            types.function_of({}, {&integer, 1}, false));
  EXPECT_NE(types.declare("main.T", "T", "main"), types.declare("main.T", "T", "main"));
}

TEST_F(TypeTableTest, TypesAreSpeltAsGoPrintsThem) {
  const Type* receiver = types.channel_of(ChannelDirection::Receive, integer);
  EXPECT_EQ(types.channel_of(ChannelDirection::Both, receiver)->string.view(), "chan (<-chan int)");
  const Type* parameters[] = {integer, types.slice_of(any)};
  const Type* results[] = {string, types.error_type()};
  EXPECT_EQ(types.function_of(parameters, results, true)->string.view(),
            "func(int, ...interface {}) (string, error)");
  const FieldSpec fields[] = {{.name = "A", .type = integer, .tag = "json:\"a\""},
                              {"error", "main", types.error_type(), "", true}};
  EXPECT_EQ(types.struct_of(fields)->string.view(), R"(struct { A int "json:\"a\""; error })");
  const Type* nothing = types.function_of({}, {}, false);
  const Selector methods[] = {types.selector("a", "x/y", nothing),
                              types.selector("B", "", nothing)};
  EXPECT_EQ(types.interface_of(methods)->string.view(), "interface { B(); y.a() }");
}

TEST_F(TypeTableTest, StructsHaveGosLayout) {
  const Type* type = struct_of({byte, string, any, types.array_of(2, pointer), byte});
  EXPECT_EQ(type->size, 64U);
  EXPECT_EQ(type->fields[2].offset, 24U);
  EXPECT_EQ(type->pointer_mask, 0b1110010U);
  EXPECT_EQ(struct_of({integer, struct_of({})})->size, 16U);
  EXPECT_TRUE(struct_of({integer, pointer})->plain_memory());
  EXPECT_FALSE(struct_of({byte, integer})->plain_memory());
  EXPECT_FALSE(types.array_of(0, types.slice_of(byte))->comparable());
}

TEST_F(TypeTableTest, TypesBuiltFromADeclaredOneAreLaidOutOnceItIsDefined) {
  const Type* node = types.declare("main.Node", "Node", "main");
  const Type* pair = types.array_of(2, node);
  const Type* children = types.declare("main.Children", "Children", "main");
  types.define(children, types.map_of(string, node));
  EXPECT_FALSE(pair->complete());
  types.define(node, struct_of({integer, children, types.pointer_to(pair)}));
  EXPECT_EQ(pair->size, 48U);
  EXPECT_EQ(pair->pointer_mask, 0b110110U);
  EXPECT_EQ(children->slot->size, 40U);
  EXPECT_EQ(children->key_class, KeyClass::String);
}

struct FixedMethods : MethodSource {
  std::vector<MethodCode> methods_of(const Type* type) override { return sets[type]; }
  const void* method_expression(const Type*, Selector) override { return nullptr; }
  std::map<const Type*, std::vector<MethodCode>> sets;
};

TEST_F(TypeTableTest, EveryMethodIsFoundByItsSelectorAndNoOtherIs) {
  const Type* type = types.declare("main.T", "T", "main");
  types.define(type, integer);
  FixedMethods source;
  types.set_method_source(&source);
  std::vector<Selector> selectors(100);
  const auto code = [&](size_t i) { return i % 8 == 0 ? &selectors[i] : nullptr; };
  for (size_t i = 0; i < selectors.size(); ++i) {
    selectors[i] = types.selector("M" + std::to_string(i), "", types.function_of({}, {}, false));
    if (code(i) != nullptr) source.sets[type].push_back({selectors[i], code(i)});
  }
  for (size_t i = 0; i < selectors.size(); ++i) {
    EXPECT_EQ(types.method_code(type, selectors[i]), code(i));
  }
  const Type* lacking = types.interface_of({{selectors[8], selectors[9]}});
  for (int cached = 0; cached < 2; ++cached) {
    EXPECT_TRUE(types.implements(type, types.interface_of({{selectors[8], selectors[16]}})));
    EXPECT_FALSE(types.implements(type, lacking));
  }
  EXPECT_EQ(types.missing_method(type, lacking)->name.view(), "M9");
}

using EqualityTest = MemoryTest;

TEST_F(EqualityTest, ZerosAreEqualAndHashAlikeButANaNDiffersFromItself) {
  const double zero = 0.0, negative_zero = -0.0, nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_TRUE(values_equal(real, &zero, &negative_zero).equal);
  EXPECT_EQ(hash_value(real, &zero, 1).value, hash_value(real, &negative_zero, 1).value);
  EXPECT_FALSE(values_equal(real, &nan, &nan).equal);
}

TEST_F(EqualityTest, PaddingIsIgnored) {
  const Type* padded = struct_of({byte, integer});
  const uint64_t left[] = {0x1107, 9}, right[] = {0x2207, 9};
  EXPECT_TRUE(values_equal(padded, left, right).equal);
  EXPECT_EQ(hash_value(padded, left, 1).value, hash_value(padded, right, 1).value);
}

TEST_F(EqualityTest, AnUncomparableDynamicTypeIsNamedOnlyIfBothSidesHaveIt) {
  const Slice empty;
  const Interface slice = cache.pack(types.slice_of(byte), &empty);
  EXPECT_EQ(interfaces_equal(slice, slice).uncomparable, slice.type);
  EXPECT_EQ(interfaces_equal(slice, {integer, 1}).uncomparable, nullptr);
  EXPECT_EQ(hash_value(any, &slice, 0).unhashable, slice.type);
}

}  // namespace
}  // namespace minigo::runtime
