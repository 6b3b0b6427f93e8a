#include "frontend/types/relations.h"

#include "frontend/types/lookup.h"
#include "frontend/types/predicates.h"
#include "frontend/types/sizes.h"
#include "frontend/types/type_set.h"
#include "tests/frontend/types/types_fixture.h"

namespace minigo::types {
namespace {

class RelationsTest : public TypesFixture {
 protected:
  // "yes", or the reason why not.
  std::string ask(bool (*relation)(const Type*, const Type*, Explanation*), const Type* a,
                  const Type* b) {
    Explanation why{package};
    return relation(a, b, &why) ? "yes" : why.text;
  }
  Named* with_method(std::string_view name, Function* function) {
    Named* type = named(name, record());
    type->add_method(function);
    return type;
  }

  const Type* wants_m = named("I", context.interface_of({method("M", func({int_type}))}));
};

TEST_F(RelationsTest, AScopeFindsReplacesAndRemovesNamesAtAnySize) {
  Scope* scope = package->scope;
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(scope->insert(field(context.intern(std::to_string(i)), int_type)), nullptr);
  Object* first = scope->find("42");
  Object* second = field("42", string_type);
  EXPECT_EQ(scope->insert(second), first);
  EXPECT_EQ(scope->replace(second), first);
  scope->remove("7");
  EXPECT_EQ(scope->find("7"), nullptr);
  EXPECT_EQ(scope->lookup("42"), second);
  EXPECT_EQ(scope->lookup("error")->type, context.error_type());
}

TEST_F(RelationsTest, IdentityLooksThroughAliasesButNotAtParameterNames) {
  const Type* alias =
      context.new_alias(context.new_object<TypeName>("A", package), slice(byte_type()));
  const Type* plain = slice(basic_type(BasicKind::Uint8));
  EXPECT_EQ(context.canonical(alias), context.canonical(plain));
  EXPECT_TRUE(identical(context.signature_of(context.tuple_of({field("x", alias)}), nullptr),
                        func({plain})));
  EXPECT_FALSE(identical(named("T", plain), plain));
}

TEST_F(RelationsTest, TagsMatterExceptInConversions) {
  const Type* tagged = record({field("a", int_type, "x")});
  const Type* plain = record({field("a", int_type)});
  EXPECT_FALSE(assignable(tagged, plain));
  EXPECT_TRUE(convertible(pointer(tagged), pointer(plain)));
}

TEST_F(RelationsTest, InterfacesThatReferToThemselvesCanBeCompared) {
  const auto make = [&](std::string_view name) {
    Named* type = named(name);
    type->definition =
        context.interface_of({method("m", func({}, {context.interface_of({}, {type})}))});
    return type->underlying();
  };
  EXPECT_TRUE(identical(make("A"), make("B")));
}

TEST_F(RelationsTest, EachWayToMissAMethodHasItsReason) {
  const auto reason = [&](const Type* type) { return ask(implements, type, wants_m); };
  const Type* by_pointer = with_method("A", method("M", func({int_type}), true));
  const Type* wrong = with_method("C", method("M", func()));
  EXPECT_EQ(reason(pointer(by_pointer)), "yes");
  EXPECT_EQ(reason(int_type), "int does not implement I (missing method M)");
  EXPECT_EQ(reason(by_pointer), "A does not implement I (method M has pointer receiver)");
  EXPECT_EQ(reason(with_method("B", method("m", func({int_type})))),
            "B does not implement I (missing method M)\n\t\thave m(int)\n\t\twant M(int)");
  EXPECT_EQ(reason(wrong),
            "C does not implement I (wrong type for method M)\n\t\thave M()\n\t\twant M(int)");
  EXPECT_EQ(reason(named("D", record({field("M", int_type)}))),
            "D does not implement I (D.M is a field, not a method)");
  EXPECT_EQ(reason(named("E", record({embed("A", by_pointer), embed("C", wrong)}))),
            "E does not implement I (ambiguous selector E.M)");
  EXPECT_EQ(reason(pointer(wants_m)),
            "*I does not implement I (type *I is pointer to interface, not interface)");
  EXPECT_EQ(ask(assignable, wants_m, pointer(by_pointer)), "need type assertion");
}

TEST_F(RelationsTest, ATypeSetIsTheIntersectionOfItsElements) {
  const Type* my_int = named("MyInt", int_type);
  const Type* both = context.interface_of(
      {}, {one_of({{int_type, true}, {string_type}, {slice(int_type)}}),
           one_of({{my_int}, {string_type, true}, {slice(int_type)}}), context.comparable_type()});
  EXPECT_EQ(terms_string(type_set_of(both)->terms), "string | main.MyInt");
  EXPECT_EQ(ask(satisfies, my_int, both), "yes");
  EXPECT_EQ(ask(satisfies, int_type, context.interface_of({}, {int_type, string_type})),
            "cannot satisfy interface{int; string} (empty type set)");
  const Type* exact = parameter("T", one_of({{int_type}, {string_type}}))->interface();
  EXPECT_EQ(ask(satisfies, my_int, exact),
            "MyInt does not satisfy int | string (possibly missing ~ for int in int | string)");
  EXPECT_EQ(ask(satisfies, float_type, exact),
            "float64 does not satisfy int | string (float64 missing in int | string)");
}

TEST_F(RelationsTest, ATypeSetWaitsForWhatItEmbeds) {
  Named* later = named("Later");
  const Interface* outer = context.interface_of({}, {later});
  EXPECT_TRUE(outer->type_set().methods.empty());
  later->definition = wants_m;
  EXPECT_EQ(outer->type_set().methods.size(), 1U);
}

TEST_F(RelationsTest, AnInterfaceSatisfiesComparableWithoutImplementingIt) {
  EXPECT_TRUE(satisfies(wants_m, context.comparable_type()));
  EXPECT_FALSE(implements(wants_m, context.comparable_type()));
  EXPECT_EQ(ask(satisfies, parameter("P"), context.comparable_type()),
            "P does not satisfy comparable");
  Explanation why;
  EXPECT_FALSE(comparable(record({field("x", slice(int_type))}), &why));
  EXPECT_EQ(why.text, "struct containing []int cannot be compared");
}

TEST_F(RelationsTest, ATypeParameterIsAssignedAndConvertedTermByTerm) {
  const Type* slices =
      parameter("R", one_of({{slice(int_type), true}, {slice(string_type), true}}));
  const Type* numbers = parameter("Q", one_of({{int_type}, {float_type}}));
  EXPECT_EQ(ask(assignable, slices, slice(int_type)), "cannot assign []string (in R) to []int");
  EXPECT_EQ(ask(convertible, numbers, string_type), "cannot convert float64 (in Q) to type string");
  EXPECT_EQ(ask(convertible, numbers, int_type), "yes");
  EXPECT_TRUE(assignable(basic_type(BasicKind::UntypedNil), slices));
  EXPECT_FALSE(assignable(int_type, numbers));
}

TEST_F(RelationsTest, TheCoreTypeOfChannelsIsTheMostRestricted) {
  const Type* send = context.channel_of(int_type, ChannelDirection::SendOnly);
  const Type* receive = context.channel_of(int_type, ChannelDirection::ReceiveOnly);
  EXPECT_EQ(core_type(parameter("C", one_of({{context.channel_of(int_type)}, {send}}))), send);
  Explanation why;
  EXPECT_EQ(core_type(parameter("C", one_of({{send}, {receive}})), &why), nullptr);
  EXPECT_EQ(why.text, "channels chan<- int and <-chan int have conflicting directions");
  EXPECT_EQ(core_string_type(parameter("S", one_of({{slice(byte_type())}, {string_type}}))),
            string_type);
}

TEST_F(RelationsTest, TheShallowestMemberWins) {
  Named* inner = named("Inner", record({field("x", int_type), field("Hidden", int_type)}));
  inner->add_method(method("M", func(), true));
  Named* outer = named("Outer");
  outer->definition = record({embed("Outer", pointer(outer)), embed("Inner", inner)});
  outer->add_method(method("Hidden", func()));
  EXPECT_EQ(lookup_member(outer, false, package, "x").path, (std::vector{1, 0}));
  EXPECT_NE(lookup_member(outer, false, package, "Hidden").method(), nullptr);
  EXPECT_EQ(lookup_member(outer, false, package, "M").status, LookupStatus::NeedsPointer);
  EXPECT_FALSE(lookup_member(outer, false, context.unsafe_package(), "x").found());
  EXPECT_FALSE(lookup_member(named("P", pointer(outer)), true, package, "M").found());
  EXPECT_EQ(method_set(outer).size(), 1U);
  const std::vector<Member> methods = method_set(pointer(outer));
  ASSERT_EQ(methods.size(), 2U);
  EXPECT_EQ(methods[1].object->name, "M");
  EXPECT_EQ(methods[1].path, std::vector{1});
}

TEST_F(RelationsTest, ATypeEmbeddedTwiceAtOneDepthIsAmbiguous) {
  const Type* base = with_method("Base", method("M", func()));
  const Type* diamond = record({embed("L", named("L", record({embed("Base", base)}))),
                                embed("R", named("R", record({embed("Base", base)})))});
  EXPECT_EQ(lookup_member(diamond, true, package, "M").status, LookupStatus::Ambiguous);
  EXPECT_TRUE(method_set(diamond).empty());
}

TEST_F(RelationsTest, OnlyTheSignaturesThatAreComparedGetResolved) {
  struct Recorder : Resolver {
    void resolve(Object& object) override {
      resolved.push_back(object.name);
      object.type = signature;
    }
    const Type* signature = nullptr;
    std::vector<std::string_view> resolved;
  } recorder;
  recorder.signature = func({int_type});
  context.set_resolver(&recorder);
  Named* type = with_method("T", method("M", nullptr));
  type->add_method(method("Other", nullptr));
  EXPECT_EQ(method_set(type).size(), 2U);
  EXPECT_TRUE(implements(type, wants_m));
  EXPECT_EQ(recorder.resolved, std::vector<std::string_view>{"M"});
}

TEST_F(RelationsTest, FieldsArePaddedAsGoPadsThem) {
  const Struct* mixed =
      record({field("a", byte_type()), field("b", basic_type(BasicKind::Complex64)),
              field("c", string_type), field("d", record())});
  EXPECT_EQ(field_offsets(mixed), (std::vector<int64_t>{0, 4, 16, 32}));
  EXPECT_EQ(size_of(mixed), 40);
  EXPECT_EQ(size_of(record({field("a", context.array_of(int_type, 0))})), 0);
  EXPECT_EQ(size_of(record({field("a", context.array_of(int_type, int64_t{1} << 61))})), kTooLarge);
  EXPECT_TRUE(has_variable_size(context.array_of(parameter("T"), 2)));
  EXPECT_FALSE(has_variable_size(slice(parameter("T"))));
}

TEST_F(RelationsTest, MessagesAndProgramsSpellTypesDifferently) {
  Signature* signature =
      context.signature_of(context.tuple_of({field("c", slice(rune_type()))}),
                           context.tuple_of({field("x", context.any_type())}), true);
  const Type* channel =
      context.channel_of(context.channel_of(int_type, ChannelDirection::ReceiveOnly));
  const Type* type = record({field("f", signature, "x"), embed("I", wants_m), field("C", channel)});
  EXPECT_EQ(text(type), R"(struct{f func(c ...rune) (x any) "x"; I; C chan (<-chan int)})");
  EXPECT_EQ(runtime_type_string(type),
            R"(struct { f func(...int32) interface {} "x"; main.I; C chan (<-chan int) })");
}

}  // namespace
}  // namespace minigo::types
