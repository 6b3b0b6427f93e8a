// What only another process can see of a program: its pipes, signals, files and threads.
#include <sys/resource.h>

#include <csignal>

#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class SystemTest : public CliTest {
 protected:
  // Writes main.go with `body` as the text of its main function.
  static void write_main(const std::string& body) {
    write("main.go", R"(package main
import ("fmt"; "os"; "os/signal"; "runtime"; "syscall"; "time")
var _ = []any{fmt.Print, os.Exit, signal.Stop, runtime.GC, syscall.Kill, time.Sleep}
func main() {)" + body + "}\n");
  }

  static std::string death_by(int signal) { return std::to_string(128 + signal) + "\n"; }
};

TEST_F(SystemTest, AClosedStandardOutputEndsTheProgramBySigpipe) {
  write_main(R"(for { fmt.Println("line") })");
  const Result result = shell("(minigo run main.go; echo $? >&2) | head -n 2");
  EXPECT_EQ(result.out, "line\nline\n");
  EXPECT_EQ(result.err, death_by(SIGPIPE));
}

TEST_F(SystemTest, AProgramThatIgnoresSigpipeGetsAnErrorInstead) {
  write_main(R"(
    signal.Ignore(syscall.SIGPIPE)
    var err error
    for err == nil { _, err = fmt.Println("line") }
    println(err.Error()))");
  EXPECT_EQ(shell("minigo run main.go | head -n 1").err, "write /dev/stdout: broken pipe\n");
}

TEST_F(SystemTest, ASignalIsFatalAgainAfterStopAndLosesNoOutput) {
  write_main(R"(
    caught := make(chan os.Signal, 1)
    signal.Notify(caught, syscall.SIGTERM)
    syscall.Kill(os.Getpid(), syscall.SIGTERM)
    fmt.Print(<-caught, " ")
    signal.Stop(caught)
    syscall.Kill(os.Getpid(), syscall.SIGTERM)
    time.Sleep(time.Minute))");
  EXPECT_EQ(shell("minigo run main.go; echo $?").out, "terminated " + death_by(SIGTERM));
}

TEST_F(SystemTest, OutputAndErrorsKeepTheirOrderUpToAPanic) {
  write_main(R"(fmt.Print("1"); print("2"); os.Stderr.WriteString("3"); fmt.Print("4"); panic(5))");
  EXPECT_THAT(shell("minigo run main.go 2>&1").out, StartsWith("1234panic: 5\n"));
}

TEST_F(SystemTest, TheCollectorClosesForgottenFiles) {
  write_main(R"(
    for opened := 0; opened < 500; {
      if _, err := os.Open("main.go"); err == nil { opened++ } else { runtime.GC() }
    }
    fmt.Print("done"))");
  EXPECT_EQ(shell("ulimit -n 64; timeout 60 minigo run main.go").out, "done");
}

TEST_F(SystemTest, TheLocalZoneFollowsTheEnvironment) {
  write_main(R"(fmt.Println(time.Local, time.Unix(1e9, 0)))");
  EXPECT_EQ(shell("for zone in Asia/Tokyo '' Nowhere; do TZ=$zone minigo run main.go; done").out,
            "Asia/Tokyo 2001-09-09 10:46:40 +0900 JST\n"
            "UTC 2001-09-09 01:46:40 +0000 UTC\n"
            "UTC 2001-09-09 01:46:40 +0000 UTC\n");
}

TEST_F(SystemTest, TheEchoServerHoldsTenThousandConnectionsOnFewThreadsAndStopsOnInterrupt) {
  rlimit files = {};
  getrlimit(RLIMIT_NOFILE, &files);
  if (files.rlim_max < 10100) GTEST_SKIP() << "this system allows too few open files";

  const Result result =
      shell(R"(ulimit -S -n 1024; GOMAXPROCS=4 minigo run "$ROOT/tests/cli/testdata/crowd.go" )"
            R"("$BIN/minigo" run "$ROOT/samples/echo/server.go" 127.0.0.1:0)");
  ASSERT_EQ(result.out,
            "10000 echoed, 10000 closed\nstopped after 10000 connections\nexit status 0\n")
      << result.err;
  EXPECT_LT(std::stoi(result.err), 20);
}

}  // namespace
}  // namespace minigo::cli
