#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class InstallTest : public CliTest {
 protected:
  // What Bash offers for the last word of `line`, in order and between spaces.
  static std::string completions(const std::string& line) {
    write("complete.bash", R"(. "$ROOT/cli/install/completion.bash"
COMP_WORDS=(minigo "$@") COMP_CWORD=$#
_minigo minigo "${COMP_WORDS[-1]}"
echo -n "${COMPREPLY[@]}")");
    return shell("bash complete.bash " + line).out;
  }
};

// One test, since installing writes the manual page into the build folder.
TEST_F(InstallTest, APrefixGetsAWorkingBinaryAndAManualWithEveryCommandsFlags) {
  const Result installed = shell("cmake --install \"$BIN\" --prefix \"$PWD/usr\"");
  ASSERT_EQ(installed.code, 0) << installed.err;
  EXPECT_EQ(shell("env -i usr/bin/minigo usr/share/doc/minigo/samples/prime_sieve.go").out,
            read(MINIGO_SOURCE_DIR "/samples/prime_sieve.out"));
  for (const char* script : {"bash-completion/completions/minigo", "zsh/site-functions/_minigo",
                             "fish/vendor_completions.d/minigo.fish"}) {
    EXPECT_THAT(read(std::string("usr/share/") + script), HasSubstr("--list-words"));
  }
  EXPECT_EQ(read("usr/share/doc/minigo/NOTICES.txt"), shell("minigo licenses").out);
  EXPECT_THAT(read("usr/share/doc/minigo/copyright"), HasSubstr("The Go Authors"));
  EXPECT_THAT(shell("zcat usr/share/doc/minigo/changelog.gz").out, StartsWith("minigo ("));

  const std::string manual = shell("zcat usr/share/man/man1/minigo.1.gz | tr -d '\\\\'").out;
  for (const char* part : {".SS minigo run\n", "--max-memory SIZE", ".SS minigo explore\n",
                           "--seeds N|A..B", ".SS minigo doc\n", "\n.SH EXIT STATUS\n"}) {
    EXPECT_THAT(manual, HasSubstr(part));
  }
}

TEST_F(InstallTest, BashCompletesCommandsTheirFlagsAndGoFiles) {
  write("example.go", "");
  write("example.txt", "");
  EXPECT_EQ(completions("ex"), "explore example.go");
  EXPECT_EQ(completions("run ex"), "example.go");
  EXPECT_EQ(completions("run --max-m"), "--max-memory");
  EXPECT_EQ(completions("test --bench"), "--bench --benchtime --benchmem");
  EXPECT_EQ(completions("check --max"), "");
}

TEST_F(InstallTest, FishCompletesCommandsAndFlagsWithTheirDescriptions) {
  if (shell("command -v fish").code != 0) GTEST_SKIP() << "fish is not installed";
  write("complete.fish", "source $ROOT/cli/install/completion.fish\ncomplete -C $argv[1]\n");
  const auto complete = [](const std::string& line) {
    return shell("HOME=$PWD fish --no-config complete.fish '" + line + "'").out;
  };
  EXPECT_THAT(complete("minigo expl"), StartsWith("explore\tSearch for a schedule"));
  EXPECT_THAT(complete("minigo help licen"), StartsWith("licenses\t"));
  EXPECT_THAT(complete("minigo run --max-mem"), StartsWith("--max-memory\tEnd it if"));
  EXPECT_EQ(complete("minigo check --max-mem"), "");
}

// Zsh completes only at a terminal, which its own module zpty provides.
TEST_F(InstallTest, ZshCompletesCommandsFlagsAndGoFiles) {
  if (shell("command -v zsh").code != 0) GTEST_SKIP() << "zsh is not installed";
  write("sample.go", "");
  write("sample.txt", "");
  write(".zshrc", R"(fpath=($PWD $fpath); autoload compinit; compinit -u -D
show() { print -r -- $BUFFER >> completed; BUFFER= }; zle -N show; bindkey '^T' show)");
  write("complete.zsh", R"(zmodload zsh/zpty; export ZDOTDIR=$PWD; zpty shell zsh -d -i
zpty -w shell $'minigo expl\t\x14minigo run --max-mem\t\x14minigo run sam\t\x14exit'
zpty -r shell > /dev/null)");
  shell("cp \"$ROOT/cli/install/completion.zsh\" _minigo && zsh -f complete.zsh");
  EXPECT_EQ(read("completed"),
            "minigo explore \nminigo run --max-memory \nminigo run sample.go \n");
}

TEST_F(InstallTest, CompletingAProgramsArgumentsDoesNotRunIt) {
  write("a.go", "package main\nimport \"os\"\nfunc main() { os.Create(\"ran\") }\n");
  EXPECT_EQ(completions("a.go --"), "");
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(InstallTest, ConfiguringNamesTheMissingPackagesAndTheSetUpScriptInstallsEach) {
  const Result result = shell(
      "cmake -S \"$ROOT\" -B build -G Ninja -DCMAKE_FIND_ROOT_PATH=\"$PWD\" "
      "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY "
      "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, HasSubstr("`./setup.sh go-source`"));
  for (const char* package : {"libantlr4-runtime-dev", "libcli11-dev", "libgmp-dev", "libfmt-dev",
                              "nettle-dev", "nlohmann-json3-dev", "libgmock-dev"}) {
    EXPECT_THAT(result.err, HasSubstr(package));
  }
  write("message", result.err);
  EXPECT_EQ(shell("grep -o '[^ ]*-dev' message | while read -r package; do "
                  "grep -qw \"$package\" \"$ROOT/setup.sh\" || echo \"$package\"; done")
                .out,
            "");
}

}  // namespace
}  // namespace minigo::cli
