#include "tests/compiler/compiler_fixture.h"

namespace minigo::compiler {
namespace {

class InstrumentationTest : public CompilerFixture {
 protected:
  InstrumentationTest() { options.instrument = true; }
};

TEST_F(InstrumentationTest, OnlySharedMemoryIsWatchedForRaces) {
  EXPECT_THAT(bytecode("func f(p *string, s string) { s = s[1:]; *p = s }"),
              Contains(HasSubstr("call Watch")).Times(1));
}

TEST_F(InstrumentationTest, ASendIsASchedulePoint) {
  EXPECT_THAT(ir("func f(c chan int) { c <- 1 }"), HasSubstr("SchedulePoint"));
}

}  // namespace
}  // namespace minigo::compiler
