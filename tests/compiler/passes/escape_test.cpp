#include "tests/compiler/compiler_fixture.h"

namespace minigo::compiler {
namespace {

class EscapeTest : public CompilerFixture {
 protected:
  bool uses_heap(const std::string& body) {
    const Lines names = opcodes(R"(
var sink *int
//go:noinline
func read(p *int) int { return *p }
//go:noinline
func keep(p *int) { sink = p }
//go:noinline
func same(p *int) *int { return p }
//go:noinline
func keepTarget(p **int) { sink = *p }
//go:noinline
func descend(p *int, n int) { if n > 0 { descend(p, n-1) } }
func f(n int) *int { )" + body + "; return nil }");
    return std::ranges::count(names, "New") + std::ranges::count(names, "NewArray") != 0;
  }
};

TEST_F(EscapeTest, WhatACalleeOnlyReadsIsLocal) { EXPECT_FALSE(uses_heap("read(&n)")); }

TEST_F(EscapeTest, WhatACalleeKeepsIsOnTheHeap) { EXPECT_TRUE(uses_heap("keep(&n)")); }

TEST_F(EscapeTest, APointerIsFollowedThroughAResult) {
  EXPECT_FALSE(uses_heap("read(same(&n))"));
  EXPECT_TRUE(uses_heap("if n > 0 { return same(&n) }"));
}

TEST_F(EscapeTest, AnObjectStaysLocalThoughItsContentsEscape) {
  EXPECT_FALSE(uses_heap("p := sink; keepTarget(&p)"));
  EXPECT_TRUE(uses_heap("p := &n; keepTarget(&p)"));
}

TEST_F(EscapeTest, RecursionKeepsNothing) { EXPECT_FALSE(uses_heap("descend(&n, 3)")); }

TEST_F(EscapeTest, WhatOutlivesItsIterationIsOnTheHeap) {
  EXPECT_FALSE(uses_heap("for range n { x := 1; read(&x) }"));
  EXPECT_TRUE(uses_heap("var last *int; for range n { x := 1; read(last); last = &x }"));
}

TEST_F(EscapeTest, ASmallMakeIsLocal) {
  EXPECT_FALSE(uses_heap("s := make([]int, 8); read(&s[n])"));
}

}  // namespace
}  // namespace minigo::compiler
