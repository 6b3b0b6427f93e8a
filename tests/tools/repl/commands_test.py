"""The commands that start with a colon."""
import os
import re
from pathlib import Path

from terminal import MINIGO, ReplCase

GUIDE = Path(__file__).resolve().parents[3] / "docs/repl.md"


class Tests(ReplCase):
    def test_help_lists_the_commands_of_the_guide(self):
        terminal = self.open()
        self.assertEqual(re.findall(r"^  (:\w+|:!)", terminal.enter(":help"), re.M),
                         re.findall(r"^\| `(:\w+|:!)", GUIDE.read_text(), re.M))
        self.converse(terminal, (":nope", "unknown command :nope; :help lists them"),
                      (":type", "usage: :type EXPR"))

    def test_type_runs_and_declares_nothing(self):
        terminal = self.open()
        self.converse(terminal, (':type fmt.Println("no")', "(n int, err error)"),
                      (":type x := 1", "this command takes one expression"),
                      (":vars", "no variables"))

    def test_doc_knows_the_library_and_the_session(self):
        terminal = self.open()
        self.assertIn("func Repeat(s string, count int)", terminal.enter(":doc strings.Repeat"))
        self.assertIn("*WaitGroup) Wait()", terminal.enter("var wg sync.WaitGroup", ":doc wg.Wait"))
        self.converse(terminal, "func one() int { return 1 }",
                      (":doc one", "func one() int { return 1 }"))

    def test_vars_lists_what_each_name_holds_now(self):
        self.converse(self.open(), "a, b := 1, []byte{2}", 'a := "new"',
                      (":vars", 'a string = "new"\nb []byte = [2]'))

    def test_goroutines_gives_state_reason_and_line(self):
        terminal = self.open(GOMAXPROCS="1")
        terminal.enter("func nap() {", "time.Sleep(time.Hour)", "}",
                       "go nap(); go func() { for {} }(); time.Sleep(time.Millisecond)")
        self.assertRegex(terminal.enter(":goroutines"),
                         r"^g\d+ +waiting: sleep +input1:2 in main.nap\n"
                         r"g\d+ +runnable +input2:1 in main.input.func1$")

    def test_sched_shows_every_queue_and_thread(self):
        terminal = self.open(GOMAXPROCS="2")
        answer = terminal.enter("for range 5 { go func() { for {} }() }", ":sched")
        self.assertEqual(len(re.findall(r"^P\d .* runnext .* ring \[", answer, re.M)), 2)
        self.assertRegex(answer, r"\nglobal queue \[.*\]\nM0 ")
        self.assertEqual(len(set(re.findall(r"g\d+", answer))), 5)

    def test_chan_shows_both_queues(self):
        terminal = self.open(GOMAXPROCS="1")
        terminal.enter("c := make(chan any)", "for range 2 { go func() { <-c }() }")
        self.assertRegex(terminal.enter("runtime.Gosched()", ":chan c"),
                         r"^c chan any\nbuffer  0/0 \[\]\nsendq   \[\]\nrecvq   \[g\d+ g\d+\]$")
        self.converse(terminal, (":chan 1", "1 is not a channel: its type is int"))

    def test_load_takes_a_file_as_one_input(self):
        (self.folder / "a b.go").write_text("package lib\nvar N = two()\nfunc two() int {return 2}")
        (self.folder / "bad.go").write_text("package main\n\nvar N int = `x`\n")
        terminal = self.open()
        self.assertIn("bad.go:3:13: cannot use", terminal.enter(":load a b.go", ":load bad.go"))
        self.assertIn("missing.go", terminal.enter(":load missing.go"))
        self.converse(terminal, ("N", "2 (int)"))

    def test_save_writes_a_program_that_runs(self):
        terminal = self.open()
        terminal.enter(
            'import ( "os"; . "math" )', "x := 2", "func f() int { return 0 }",
            "func f() int { return x * 10 }", 'x := fmt.Sprint(x, "!")', "oops",
            "type T struct{ n int }", "old := T{len(x)}", "type T []string", "len := T{x}",
            "var ( a, b = 1, Sqrt(4); c chan int )", "<-c", "order := binary.BigEndian",
            'defer fmt.Println("deferred")', "func main() { fmt.Println(f(), old, len, a, b) }",
            "main()", "order.Uint16([]byte{1, 0})")
        self.converse(terminal, (":save out.go", "saved out.go"))
        ran = self.pipe("", "run", "out.go")
        self.assertEqual((ran.stdout, ran.returncode), ("deferred\n20 {2} [2!] 1 2\n256\n", 0))

    def test_save_asks_before_overwriting(self):
        file = self.folder / "out.go"
        file.write_text("precious")
        terminal = self.open()
        for reply, kept in [("", True), ("y", False)]:
            terminal.type(":save out.go\r")
            terminal.expect(r"out.go exists. Overwrite it\? \[y/N\]$")
            terminal.enter(reply)
            self.assertEqual(file.read_text() == "precious", kept)

    def test_reset_forgets_names_and_goroutines(self):
        terminal = self.open()
        terminal.enter("x := 1", "go func() { select {} }()", ":reset")
        self.converse(terminal, (":vars", "no variables"), (":goroutines", "no goroutines"))

    def test_reset_returns_to_what_minigo_inherited(self):
        script = 'ulimit -Sn 100; exec "$0" 7</dev/null'
        terminal = self.open("-c", script, MINIGO, program="/bin/bash", PATH=os.environ["PATH"])
        probe = ":!ulimit -Sn; grep SigIgn /proc/self/status; ls /proc/self/fd"
        inherited = terminal.enter(probe)
        self.assertRegex(inherited, r"(?s)^100\n.*\b7\b")
        terminal.enter('syscall.Open("/", 0, 0); signal.Ignore(syscall.SIGHUP)', ":reset")
        self.converse(terminal, (probe, inherited))

    def test_quit_leaves(self):
        terminal = self.open()
        terminal.type(":quit\r")
        self.assertEqual(terminal.exit_code(), 0)

    def test_the_transcript_in_the_guide_is_real(self):
        transcript = re.search(r"```console\n\$ GOMAXPROCS=1 minigo\n(.*?)\n```",
                               GUIDE.read_text(), re.S)[1]
        terminal = self.open(GOMAXPROCS="1")
        terminal.enter(*re.findall(r"^(?:go>|\.\.\.) (.*)", transcript, re.M))
        shown, written = (re.sub(r" \+0x\w+", "", text)  # Offsets change with the code generator.
                          for text in (terminal.screen.text(), transcript + "\ngo>"))
        self.assertEqual(shown, written)
