#include <cstring>

#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class PreparedLibraryTest : public CliTest {
 protected:
  void SetUp() override {
    CliTest::SetUp();
    if (MINIGO_HAS_SNAPSHOT == 0) GTEST_SKIP() << "this build has no fixed addresses";
    unsetenv("MINIGO_VERIFY");  // It has everything compiled afresh.
    write("a.go", R"(package main
import ("fmt"; "math"; "os"; "strings"; "text/tabwriter")
var global int
func main() {
	fmt.Printf("%q %.2f\n", strings.Fields("a b"), math.Log(100))
	if len(os.Args) == 1 { return }
	w := tabwriter.NewWriter(os.Stdout, 4, 0, 1, '.', 0)
	fmt.Fprintln(w, "a\tb")
	w.Flush()
	if len(os.Args) > 2 { fmt.Printf("%p %p %p\n", &global, main, &os.Args) }
})");
  }

  static void make_copy_without_snapshot() {
    ASSERT_EQ(shell("objcopy --remove-section .minigo_snapshot \"$BIN/minigo\" plain").code, 0);
  }

  // How many of the library's functions a command compiles.
  static int compiled_by(const std::string& command) {
    return std::stoi(shell(command + " 2>&1 | grep '^minigo: compiling' | "
                                     "grep -cEv ' (main\\.|command-line|runtime.main$)'")
                         .out);
  }
};

TEST_F(PreparedLibraryTest, ASmallProgramCompilesOnlyItsOwnFunctions) {
  EXPECT_EQ(compiled_by("minigo run --log-compiling --no-jit a.go"), 0);
  EXPECT_GT(compiled_by("minigo run --log-compiling --no-jit a.go more"), 5);
}

// If this fails, run stdlib/profile/update.sh.
TEST_F(PreparedLibraryTest, TheProfileCoversItsTrainingPrograms) {
  for (const char* name : {"basics", "concurrency", "tool", "service"}) {
    const std::string file = "\"$ROOT\"/stdlib/profile/training/" + std::string(name) + ".go";
    EXPECT_LT(5 * compiled_by("minigo run --log-compiling --no-jit " + file),
              compiled_by("minigo run --log-compiling --no-jit --no-optimize " + file))
        << name;
  }
}

TEST_F(PreparedLibraryTest, AStrippedCopyKeepsItAndIsUnder60Megabytes) {
  ASSERT_EQ(shell("strip -o stripped \"$BIN/minigo\"").code, 0);
  EXPECT_EQ(compiled_by("./stripped run --log-compiling --no-jit a.go"), 0);
  EXPECT_LT(std::filesystem::file_size("stripped"), 60'000'000);
}

// The build turns address randomisation off, which puts the shared libraries in this range. An
// unaligned address is a stray return address in some object's padding.
TEST_F(PreparedLibraryTest, NothingInItPointsIntoASharedLibrary) {
  const std::string snapshot = read(MINIGO_BINARY_DIR "/cli/snapshot.bin");
  ASSERT_FALSE(snapshot.empty());
  for (size_t offset = 0; offset < snapshot.size(); offset += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, &snapshot[offset], sizeof word);
    if (word >> 24 == 0x7ffff7 && word % 16 == 0) FAIL() << std::hex << word << " at " << offset;
  }
}

TEST_F(PreparedLibraryTest, ProgramsRunAlikeWithAndWithoutIt) {
  make_copy_without_snapshot();
  EXPECT_GT(compiled_by("./plain run --log-compiling --no-jit a.go"), 50);
  for (const char* binary : {"minigo", "./plain"}) {
    for (const char* flag : {"", "--no-jit", "--stress-jit", "--stress-loops", "--no-optimize"}) {
      EXPECT_EQ(shell(std::string(binary) + " run " + flag + " a.go more").out,
                "[\"a\" \"b\"] 4.61\na...b\n")
          << binary << flag;
    }
  }
}

TEST_F(PreparedLibraryTest, AMessageGivesAPathOnlyForNamesakesThatTheProgramImports) {
  make_copy_without_snapshot();
  write("one.go", "package main\nimport \"math/rand\"\nvar _ int = rand.Zipf{}\n");
  write("two.go",
        "package main\nimport (\"math/rand\"; v2 \"math/rand/v2\")\n"
        "var _ v2.Zipf = rand.Zipf{}\n");
  write("three.go", "package main\nimport \"sync\"\nvar _ int = sync.Mutex{}\n");
  for (const std::string binary : {"minigo", "./plain"}) {
    EXPECT_THAT(shell(binary + " check three.go").err, HasSubstr("type \"sync\".Mutex) as int"));
    EXPECT_THAT(shell(binary + " check one.go").err, HasSubstr("type rand.Zipf) as int"));
    EXPECT_THAT(shell(binary + " check two.go").err,
                HasSubstr("type \"math/rand\".Zipf) as \"math/rand/v2\".Zipf"));
  }
}

TEST_F(PreparedLibraryTest, ASeededRunPrintsTheSamePointersWithAndWithoutIt) {
  make_copy_without_snapshot();
  const std::string with = shell("minigo run --seed 1 a.go more pointers").out;
  EXPECT_THAT(with, HasSubstr("0x"));
  EXPECT_EQ(shell("./plain run --seed 1 a.go more pointers").out, with);
}

TEST_F(PreparedLibraryTest, TheTestsOfAPackageThatItHoldsStillJoinThatPackage) {
  if (!std::filesystem::exists(MINIGO_GO_SOURCE "/container/list/list_test.go")) {
    GTEST_SKIP() << "this copy of Go's source has no tests";
  }
  EXPECT_THAT(shell("cd '" MINIGO_GO_SOURCE "/container/list' && minigo test -v").out,
              HasSubstr("--- PASS: TestList"));
}

}  // namespace
}  // namespace minigo::cli
