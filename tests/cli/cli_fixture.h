#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "tests/scratch_folder.h"

namespace minigo::cli {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Result {
  int code = 0;
  std::string out, err;
};

// Runs shell commands in which `minigo` is the binary under test and $ROOT is the checkout.
class CliTest : public ScratchFolderTest {
 protected:
  static Result shell(const std::string& command) {
    setenv("ROOT", MINIGO_SOURCE_DIR, 1);
    setenv("BIN", MINIGO_BINARY_DIR, 1);
    const std::string line = "PATH=\"$BIN:$PATH\"; (" + command + ") </dev/null >.out 2>.err";
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  // Expects exit code 1, no output, and one line of error that holds `cause`.
  static void expect_refusal(const std::string& command, const std::string& cause) {
    const Result result = shell(command);
    EXPECT_EQ(result.code, 1) << command;
    EXPECT_EQ(result.out, "") << command;
    EXPECT_THAT(result.err, HasSubstr(cause)) << command;
    EXPECT_EQ(result.err.find('\n') + 1, result.err.size()) << command << ": " << result.err;
  }
};

}  // namespace minigo::cli
