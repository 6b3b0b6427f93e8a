// What a program inherits from its parent, what signals do to it, and what its children inherit.
// Go gives the same results, but for traces, signal 34, and a first timer with no descriptor left.
#include <fmt/core.h>
#include <sched.h>

#include <csignal>

#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using testing::ContainsRegex;

class ProcessTest : public CliTest {
 protected:
  // Writes main.go with `body` as the text of its main function.
  static void write_main(const std::string& body) {
    write("main.go", R"(package main
import ("fmt"; "os"; "os/exec"; "os/signal"; "runtime"; "strconv"; "syscall"; "time"; "unsafe")
var _ = []any{fmt.Print, exec.Command, signal.Stop, runtime.GC, time.Sleep, unsafe.Pointer(nil)}
func send(number syscall.Signal) { syscall.Kill(os.Getpid(), number) }
func argument() syscall.Signal { n, _ := strconv.Atoi(os.Args[1]); return syscall.Signal(n) }
func useUpDescriptors() {
	for err := error(nil); err == nil; { _, err = syscall.Dup(0) }
}
func main() {)" + body + "}\n");
  }

  static Result run_with(int signal, const std::string& prefix = "") {
    return shell(fmt::format("{} minigo run main.go {}", prefix, signal));
  }
};

TEST_F(ProcessTest, AClosedStandardDescriptorIsNotGivenToTheNextFile) {
  write_main(R"(
    file, _ := os.Create("data")
    _, err := fmt.Println("out")
    println("err")
    count, _ := os.Stdin.Read(make([]byte, 1))
    fmt.Fprint(file, file.Fd() > 2, err, count))");
  EXPECT_EQ(shell("minigo run --trace t.txt main.go <&- >&- 2>&-").code, 0);
  EXPECT_EQ(read("data"), "true <nil> 0");
  EXPECT_THAT(read("t.txt"), Not(ContainsRegex("(^|\n)(out|err)\n")));
}

TEST_F(ProcessTest, SignalsThatMeanNothingToGoDoNothing) {
  write_main(R"(
    for _, number := range []syscall.Signal{syscall.SIGPROF, syscall.SIGPWR, syscall.SIGUSR1,
        syscall.SIGXCPU, syscall.SIGIO, syscall.SIGPIPE, syscall.SIGURG} { send(number) }
    for number := syscall.Signal(34); number <= 64; number++ { send(number) }
    time.Sleep(time.Millisecond)
    fmt.Print("alive"))");
  EXPECT_EQ(shell("minigo run main.go").out, "alive");
}

TEST_F(ProcessTest, TheProfilersSignalCanBeIgnored) {
  write_main(R"(
    fmt.Print(signal.Ignored(syscall.SIGPROF))
    signal.Ignore(syscall.SIGPROF)
    fmt.Print(" ", signal.Ignored(syscall.SIGPROF)))");
  EXPECT_EQ(shell("minigo run main.go").out, "false true");
}

TEST_F(ProcessTest, ASignalThatWouldDumpCoreShowsEveryGoroutine) {
  write_main(R"(go time.Sleep(time.Hour); send(argument()); time.Sleep(time.Minute))");
  const std::pair<int, const char*> cases[] = {{SIGABRT, "SIGABRT: abort"},
                                               {SIGTRAP, "SIGTRAP: trace trap"},
                                               {SIGILL, "SIGILL: illegal instruction"},
                                               {SIGFPE, "SIGFPE: floating-point exception"},
                                               {SIGBUS, "SIGBUS: bus error"},
                                               {SIGSEGV, "SIGSEGV: segmentation violation"},
                                               {SIGSTKFLT, "SIGSTKFLT: stack fault"},
                                               {SIGSYS, "SIGSYS: bad system call"}};
  for (const auto& [signal, heading] : cases) {
    const Result result = run_with(signal, "env --block-signal");
    EXPECT_EQ(result.code, 2) << heading;
    EXPECT_THAT(result.err, StartsWith(heading));
    EXPECT_THAT(result.err, HasSubstr("\nmain.main()\n")) << heading;
    EXPECT_THAT(result.err, HasSubstr("\ncreated by main.main")) << heading;
  }
}

TEST_F(ProcessTest, AnAbortOrABreakpointLeavesAWholeTrace) {
  for (const char* body : {"send(syscall.SIGABRT)", "runtime.Breakpoint()"}) {
    write_main(fmt::format("time.Sleep(1); {}; fmt.Print(`survived`)", body));
    const Result result = shell("minigo run --trace t.txt main.go");
    EXPECT_EQ(result.code, 2) << body;
    EXPECT_EQ(result.out, "") << body;
    EXPECT_THAT(result.err, ContainsRegex("^SIG(ABRT|TRAP): .*main\\.main\\(\\)")) << body;
    EXPECT_THAT(read("t.txt"), HasSubstr("The program crashed")) << body;
  }
}

TEST_F(ProcessTest, AProgramCanCatchAnySignalThatIsSentEvenIfItStartedBlocked) {
  write_main(R"(
    caught := make(chan os.Signal, 1)
    for _, number := range []syscall.Signal{syscall.SIGABRT, syscall.SIGTRAP, syscall.SIGSEGV,
        syscall.SIGFPE, syscall.SIGUSR1, 34} {
      signal.Notify(caught, number)
      send(number)
      fmt.Print(<-caught == number, " ")
    }
    signal.Ignore(syscall.SIGBUS)
    send(syscall.SIGBUS)
    defer func() { fmt.Print(recover() != nil) }()
    *(*int)(unsafe.Pointer(uintptr(len(os.Args) * 8))) = 1)");
  EXPECT_EQ(shell("timeout 60 env --block-signal minigo run main.go").out,
            "true true true true true true true");
}

TEST_F(ProcessTest, OnlyAHangUpOrAnInterruptStaysIgnoredAndNoFatalSignalStaysBlocked) {
  write_main(R"(
    send(argument())
    if !signal.Ignored(argument()) { time.Sleep(time.Minute) })");
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    EXPECT_EQ(run_with(signal, "env --default-signal --block-signal").code, 128 + signal);
    EXPECT_EQ(run_with(signal, "env --ignore-signal").code, signal == SIGTERM ? 128 + signal : 0);
  }
}

TEST_F(ProcessTest, GotracebackSaysWhatACrashShowsAndWhetherItAborts) {
  write_main(R"(if argument() == 0 { panic("no") }; send(argument()); time.Sleep(time.Minute))");
  EXPECT_EQ(run_with(0, "GOTRACEBACK=none").err, "panic: no\n");
  EXPECT_THAT(run_with(SIGQUIT, "GOTRACEBACK=none").err, HasSubstr("\nmain.main()\n"));
  for (const int signal : {0, SIGQUIT}) {
    const Result result = run_with(signal, "ulimit -c 0; GOTRACEBACK=crash");
    EXPECT_EQ(result.code, 128 + SIGABRT);
    EXPECT_THAT(result.err, HasSubstr("\nmain.main()\n"));
  }
}

TEST_F(ProcessTest, TheFirstProcessOfAContainerCanBeStopped) {
  if (shell("unshare -Upf true").code != 0) GTEST_SKIP() << "this system allows no namespaces";
  write_main(R"(send(argument()); time.Sleep(time.Minute))");
  EXPECT_EQ(run_with(SIGTERM, "unshare -Upf").code, 2);
}

TEST_F(ProcessTest, TimersAndSignalsNeedNoDescriptor) {
  write_main(R"(
    useUpDescriptors()
    time.Sleep(time.Millisecond)
    caught := make(chan os.Signal, 1)
    signal.Notify(caught, syscall.SIGUSR1)
    time.AfterFunc(time.Millisecond, func() { send(syscall.SIGUSR1) })
    fmt.Println(<-caught)
    for fd := 20; fd < 30; fd++ { syscall.Close(fd) }
    reader, writer, _ := os.Pipe()
    time.AfterFunc(time.Millisecond, func() { writer.Close() })
    fmt.Println(reader.Read(make([]byte, 1))))");
  EXPECT_EQ(shell("ulimit -n 32; timeout 60 minigo run main.go").out,
            "user defined signal 1\n0 EOF\n");
}

TEST_F(ProcessTest, AChildInheritsTheLimitsThatMinigoWasGiven) {
  const std::string limits = "ulimit -Ss 2048; ulimit -Sn 100; ";
  write_main(R"(
    arguments := []string{"sh", "-c", "ulimit -Ss; ulimit -Sn"}
    output, _ := exec.Command(arguments[0], arguments[1:]...).Output()
    fmt.Print(string(output))
    syscall.Exec("/bin/sh", arguments, nil))");
  EXPECT_EQ(shell(limits + "minigo run main.go").out, "2048\n100\n2048\n100\n");
}

TEST_F(ProcessTest, AChildInheritsTheSameInEveryRunOfASearch) {
  write_main(R"(
    output, _ := exec.Command("sh", "-c", "ulimit -Sn; grep SigIgn /proc/self/status").Output()
    fmt.Print(string(output)))");
  EXPECT_THAT(shell("ulimit -Sn 100; env --default-signal minigo explore --outputs --jobs 1 "
                    "--seeds 3 main.go")
                  .out,
              ContainsRegex("3 runs, such as seed 1\n100\nSigIgn:\t[0-9a-f]*0000000\n"));
}

TEST_F(ProcessTest, AChildInheritsOnlyTheSignalSettingsThatGoKeeps) {
  write_main(R"(
    output, _ := exec.Command("grep", "-E", "^SigBlk|^SigIgn", "/proc/self/status").Output()
    fmt.Print(string(output)))");
  EXPECT_THAT(shell("env --default-signal --ignore-signal=HUP,TERM,USR2,PIPE "
                    "--block-signal=INT,TERM,CHLD,USR1 minigo run main.go")
                  .out,
              ContainsRegex("^SigBlk:\t0*200\nSigIgn:\t[0-9a-f]*0000001\n$"));
}

TEST_F(ProcessTest, GomaxprocsFollowsTheCpusUntilTheProgramSetsIt) {
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof cpus, &cpus);
  if (CPU_COUNT(&cpus) < 2) GTEST_SKIP() << "this needs two CPUs";
  write_main(fmt::format("const cpu = {}", sched_getcpu()) + R"(
    cpus := runtime.NumCPU()
    runtime.SetDefaultGOMAXPROCS()
    fmt.Print(runtime.GOMAXPROCS(0) != 777)
    var mask [128]uint64
    mask[cpu/64] = 1 << (cpu % 64)
    for runtime.GOMAXPROCS(0) != 1 {
      threads, _ := os.ReadDir("/proc/self/task")
      for _, thread := range threads {
        id, _ := strconv.Atoi(thread.Name())
        syscall.Syscall(syscall.SYS_SCHED_SETAFFINITY, uintptr(id), 1024, uintptr(unsafe.Pointer(&mask)))
      }
      time.Sleep(10 * time.Millisecond)
    }
    runtime.GOMAXPROCS(3)
    for range 120 { time.Sleep(10 * time.Millisecond) }
    fmt.Print(" ", runtime.NumCPU() == cpus, runtime.GOMAXPROCS(0)))");
  EXPECT_EQ(shell("GOMAXPROCS=777 timeout 60 minigo run main.go").out, "true true 3");
}

}  // namespace
}  // namespace minigo::cli
