#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class NoticesTest : public CliTest {};

TEST_F(NoticesTest, GosLicenceComesWithThoseOfWhatItVendorsAndBorrows) {
  const std::string notices = shell("minigo licenses").out;
  EXPECT_THAT(notices, HasSubstr(read(MINIGO_GO_SOURCE "/../LICENSE")));
  for (const char* place : {"-- PATENTS\n", "-- src/vendor/golang.org/x/crypto/LICENSE\n",
                            "-- src/crypto/internal/fips140/nistec/fiat/README\n",
                            "-- src/math/log.go\n", "-- src/debug/elf/elf.go\n"}) {
    EXPECT_THAT(notices, HasSubstr(place));
  }
  EXPECT_THAT(notices, Not(HasSubstr("src/cmd/")));
}

TEST_F(NoticesTest, EveryLibraryThatIsLinkedOrIncludedHasItsNotice) {
  // Ninja knows the link's command, and every header that the compiler read.
  const Result found = shell(R"(
    { ninja -C "$BIN" -t commands -s minigo | tr ' ' '\n'
      ninja -C "$BIN" -t deps | awk '/^[^ ]/ { ours = !/^tests/ } ours && /^ / { print $1 }'
    } | grep ^/usr/ | sort -u | xargs realpath | grep -E '^/usr/(lib|include)/' |
      xargs dpkg-query --search | cut -d : -f 1 | sort -u | grep -v ^linux-libc-dev |
      xargs dpkg-query --show --showformat '${source:Package} ${source:Version}\n' | sort -u)");
  if (found.out.find("glibc") == std::string::npos) GTEST_SKIP() << "this needs Ninja and dpkg";
  const std::string notices = shell("minigo licenses").out;
  std::istringstream packages(found.out);
  for (std::string package; std::getline(packages, package);) {
    // Clang has headers of its own for the processor's instructions.
    if (package.starts_with("llvm")) continue;
    EXPECT_NE(notices.find("=\n" + package + "\n="), std::string::npos) << package;
  }
  EXPECT_THAT(notices, HasSubstr("GNU LESSER GENERAL PUBLIC LICENSE"));
}

TEST_F(NoticesTest, NoLibraryUnderTheLgplIsCopiedIn) {
  const std::string needed = shell("readelf --dynamic \"$BIN/minigo\"").out;
  for (const char* library : {"[libc.so", "[libgmp.so", "[libnettle.so"}) {
    EXPECT_THAT(needed, HasSubstr(library));
  }
  EXPECT_EQ(shell("nm \"$BIN/minigo\" | grep -E ' [Tt] (__gmp|_?nettle_|__libc_malloc)'").out, "");
}

TEST_F(NoticesTest, ALibraryOfNoPackageNeedsItsLicenceSuppliedBeforePackaging) {
  write("libown.a", "");
  write("go.txt", "");
  const std::string gather =
      "cmake -DDEPENDENCIES=\"$PWD/libown.a\" -DGO_NOTICES=go.txt -DLICENSE_FOLDER=\"$PWD\" "
      "-P \"$ROOT/cli/notices/write_notices.cmake\" && cmake "
      "-DCPACK_MINIGO_MISSING_NOTICES=missing.txt -P \"$ROOT/cli/install/require_notices.cmake\"";
  const Result refused = shell(gather);
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("libown.txt"));
  write("libown.txt", "Use it as you like.\n");
  EXPECT_EQ(shell(gather).code, 0);
  EXPECT_THAT(read("NOTICES.txt"), HasSubstr("Use it as you like.\n"));
}

}  // namespace
}  // namespace minigo::cli
