#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using NetworkTest = CliTest;

std::string program(const std::string& name) { return " $ROOT/tests/tools/network/" + name + ' '; }

TEST_F(NetworkTest, SocketsAndPipesBehaveAsOnLinux) {
  const std::string wanted = shell("cat" + program("semantics.out")).out;
  for (const std::string flags : {"--seed 1", "--seed 2 --leaks"}) {
    const Result result = shell("minigo run " + flags + program("semantics.go"));
    EXPECT_EQ(result.out, wanted) << flags << result.err;
  }
}

TEST_F(NetworkTest, AServiceRepeatsWithItsPortsAndKeys) {
  for (const std::string mode : {"plain", "tls"}) {
    const std::string rest = " --race --leaks --trace -" + program("service.go") + mode;
    const Result first = shell("minigo run --seed 4" + rest);
    const Result second = shell("minigo run --seed 4" + rest);
    EXPECT_EQ(first.code, 0) << mode;
    EXPECT_THAT(first.out, HasSubstr("//127.0.0.1:6"));
    EXPECT_TRUE(first.out == second.out && first.err == second.err) << mode;
  }
}

TEST_F(NetworkTest, ASoundServiceBearsShortReadsAndDelays) {
  const Result result =
      shell("minigo explore --seeds 12 --faults short,delay" + program("service.go"));
  EXPECT_EQ(result.code, 0) << result.out;
}

TEST_F(NetworkTest, TheJobsOfASearchDoNotFightOverAPort) {
  write("main.go", R"(package main
    import "net"
    func main() {
      if _, err := net.Listen("tcp", ":80"); err != nil { panic(err) }
      if _, err := net.Dial("tcp", "127.0.0.1:80"); err != nil { panic(err) }
    })");
  EXPECT_EQ(shell("minigo explore --jobs 4 --seeds 200 main.go").code, 0);
}

TEST_F(NetworkTest, SocketsThatAreLeftToTheKernelGiveNoFalseVerdict) {
  write("main.go", R"(package main
    import ("net"; "os"; "time")
    func main() {
      folder, _ := os.Getwd()
      server, err := net.ListenPacket("unixgram", "@"+folder[max(len(folder)-80, 0):])
      if err != nil { panic(err) }
      go func() {
        client, _ := net.Dial("unixgram", server.LocalAddr().String())
        for range 50 { client.Write([]byte("x")) }
      }()
      server.SetDeadline(time.Now().Add(time.Minute))
      for range 50 { if _, _, err := server.ReadFrom(make([]byte, 1)); err != nil { panic(err) } }
      server.SetDeadline(time.Time{})
      if len(os.Args) > 1 { server.ReadFrom(make([]byte, 1)) }
    })");
  EXPECT_THAT(shell("minigo explore --jobs 4 --seeds 40 main.go").out,
              StartsWith("No finding in 40 runs"));
  EXPECT_EQ(shell("minigo explore --seeds 1 main.go -- stuck").code, 4);
}

TEST_F(NetworkTest, AProxyThatCopiesBetweenConnectionsStaysSimulated) {
  write("main.go", R"(package main
    import ("io"; "net")
    func pair() (net.Conn, net.Conn) {
      listener, _ := net.Listen("tcp", "127.0.0.1:0")
      client, _ := net.Dial("tcp", listener.Addr().String())
      server, _ := listener.Accept()
      return client, server
    }
    func main() {
      client, front := pair()
      back, server := pair()
      go io.Copy(back, front)
      client.Write([]byte("hello"))
      text := make([]byte, 5)
      io.ReadFull(server, text)
      println(string(text))
      server.Read(text)
    })");
  const Result replay = shell("minigo run --seed 1 --steps 100000 main.go");
  EXPECT_EQ(replay.code, 2);
  EXPECT_THAT(replay.err, StartsWith("hello\nfatal error: all goroutines are asleep"));
}

TEST_F(NetworkTest, EachFaultComesOnlyOnRequestAndIsReplayed) {
  const std::pair<std::string, std::string> faults[] = {
      {"short", " of 8 bytes"}, {"delay", " ms to arrive"}, {"reset", " was reset, after "}};
  for (const auto& [fault, logged] : faults) {
    const std::string target = program("faults.go") + "-- " + fault;
    EXPECT_EQ(shell("minigo explore --max-stall 0 --seeds 200" + target).code, 0) << fault;
    const Result found = shell("minigo explore --max-stall 0 --faults " + fault + target);
    EXPECT_EQ(found.code, 3) << fault;
    EXPECT_THAT(found.out, HasSubstr(logged));
    const size_t start = found.out.find("  minigo run ");
    ASSERT_NE(start, std::string::npos) << found.out;
    const Result replay = shell(found.out.substr(start, found.out.find('\n', start) - start));
    EXPECT_THAT(replay.err, StartsWith("panic: ")) << fault;
  }
}

TEST_F(NetworkTest, AnUnknownFaultIsRefused) {
  const Result result = shell("minigo explore --faults short,fire main.go");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, HasSubstr("short,fire is not a list of short, delay, reset or all"));
}

TEST_F(NetworkTest, WaitingOnlyOnItsOwnSocketsIsADeadlock) {
  write("main.go", R"(package main
    import "net"
    func main() {
      listener, _ := net.Listen("tcp", "127.0.0.1:0")
      unused, _ := net.Listen("tcp", "127.0.0.1:0")
      go unused.Accept()
      client, _ := net.Dial("tcp", listener.Addr().String())
      server, _ := listener.Accept()
      go server.Write(make([]byte, 5<<20))
      server.Read(make([]byte, 1))
      client.Close()
    })");
  const Result replay = shell("minigo run --seed 1 --leaks main.go");
  EXPECT_EQ(replay.code, 2);
  EXPECT_THAT(replay.err, HasSubstr("main.go:10 in main.main, to read from the connection 127."));
  EXPECT_THAT(replay.err, HasSubstr("(made at main.go:7)\n      it is full, with "));
  EXPECT_THAT(replay.err, HasSubstr("nothing in this program has used that address"));
  EXPECT_THAT(shell("minigo explore main.go").out, HasSubstr("Found a deadlock"));
}

TEST_F(NetworkTest, UnderRaceThoseThatTalkToAnotherProcessSeeTheRealClock) {
  const std::string run = "minigo run --race" + program("outside.go");
  EXPECT_EQ(shell(run + "| { read -r address; " + run + "$address; cat; }").out,
            "server in 2000: false, client in 2000: false\n0 hours\n");
}

TEST_F(NetworkTest, AChildReachesAListenerOfASealedRun) {
  EXPECT_THAT(shell("minigo run --seed 1 --leaks" + program("outside.go") + "child").out,
              StartsWith("server in 2000: true, client"));
}

}  // namespace
}  // namespace minigo::cli
