"""Breakpoints, watchpoints and steps, both ways."""
import re
import shutil

from debugging import HERE, DebugCase, place


def at(mark, file="steps.go"):
    return f"…{place(file, mark)} (goroutine…"


class Tests(DebugCase):
    def test_next_goes_over_calls_and_into_range_bodies_and_rev_next_undoes_it(self):
        marks = ["total", *["loop", "add"] * 3, "loop", "print", *["range", "body"] * 2, "range",
                 "recover", "last", "end"]
        self.converse("steps.go", "break main.main", ("continue", at("main")),
                      *[("next", at(mark)) for mark in marks],
                      *[("rev next", at(mark)) for mark in reversed(["main", *marks[:-1]])],
                      ("rev next", "> [start of the run]" + at("main")))

    def test_step_enters_an_inlined_call_and_stepout_leaves_it(self):
        self.converse("steps.go", "continue " + place("steps.go", "add"),
                      ("step", at("square")), ("args", "x = 1"),
                      ("stack", "0  main.square…1  main.main…"), ("frame 1 print i", "1"),
                      ("step", at("count")), ("stepout", at("add")), ("print total", "0"),
                      ("rev step", at("product")), ("print calls", "1"),
                      ("rev stepout", at("add")), ("print calls", "0"),
                      ("next 3", at("loop")), ("print total", "5"))

    def test_steps_back_stop_at_breakpoints_and_watchpoints_on_the_way(self):
        add, count = place("steps.go", "add"), place("steps.go", "count")
        self.converse("steps.go", "continue " + add, "next 3", f"break {count} if x == 1",
                      ("rev next", at("add")), ("print i", "2"), "clear 1", "next",
                      "break " + count, ("rev next 3", "> [Breakpoint 2]" + at("count")),
                      ("print x", "2"), ("next", at("product")),
                      ("rev stepout", "> [Breakpoint 2]" + at("count")),
                      ("rev stepout", at("add")), "clear 2", "next",
                      "watch calls", ("rev next", "…writes calls: 1 -> 2"))

    def test_rev_step_stops_at_a_breakpoint_in_another_goroutine(self):
        self.converse("shutdown.go --seed 2", "continue", "break " + place("shutdown.go", "cause"),
                      ("rev step 20", "> [Breakpoint 1]" + at("cause", "shutdown.go")))

    def test_conditional_breakpoints_hold_both_ways(self):
        self.converse("steps.go", "break square if x != 2",
                      "continue", ("print x", "1"), "continue", ("print x", "3"),
                      "rev continue", ("print x", "1"),
                      "condition 1 x == 2", "continue", ("print x", "2"),
                      "condition 1 nothing", ("continue", "…has failed: undefined: nothing"),
                      "clear 1", ("continue", "…Process has exited with status 0"),
                      ("rev next", at("end")), ("print got", 'interface {}(string) "no"'))

    def test_watchpoints_on_locals_and_globals(self):
        add, count = place("steps.go", "add"), place("steps.go", "count")
        self.converse("steps.go", "continue " + add, "watch total",
                      ("continue", f"…{add} writes total: 0 -> 1"),
                      ("continue", "…1 -> 5"), ("print total", "5"),
                      ("lastwrite calls", f"…{count} writes calls: 1 -> 2"), ("print x", "2"),
                      ("rev continue", "…0 -> 1"), ("rev continue", "…declares total: 0"),
                      "clearall", "watch -r calls", ("continue", f"…{count} reads calls: 0"))

    def test_the_last_write_of_a_map_an_entry_and_an_element(self):
        self.converse("writes.go", "continue " + place("writes.go", "end"),
                      ("lastwrite prices", "…(goroutine 2)…"), ("print i", "99"), "rev next 3",
                      ('lastwrite prices["tea"]', "…: 2 -> 3"), ("print i", "40"),
                      ('lastwrite prices["tea"]', "…: (no entry) -> 2"),
                      "continue " + place("writes.go", "end"),
                      ("lastwrite order.Items[1]", "…writes order.Items[1]: 0 -> 5"),
                      ("stack", "…encoding/json…main.main…"),
                      ('lastwrite prices["none"]', "Command failed: nothing has written…"))

    def test_it_stops_at_a_race(self):
        self.converse("race.go", ("continue", "…WARNING: DATA RACE…> [race]…data race on hits"),
                      ("lastwrite hits", "…writes hits: 0 -> 1"),
                      ("continue", "> [race]…"))

    def test_effects_happen_once_and_inputs_are_replayed(self):
        (self.folder / "input.txt").write_text("content")
        (self.folder / "typed.txt").write_text("typed\n")
        end = "continue " + place("effects.go", "end")
        summary = ("print summary", r'"5 content \"typed\\n\" piped \"said\\n\""')
        self.converse("--stdin typed.txt effects.go", (end, "begin…to stderr…"), summary,
                      "restart", (end, "> main.main() effects.go:… (goroutine 1)"), summary,
                      ("next", "end\n> main.main()…"), "rev next", ("next", "> main.main()…"))
        self.assertEqual((self.folder / "log.txt").read_text(), "once\nchild\n")

    def test_sockets_are_replayed(self):
        look = ["continue " + place("sockets.go", "end"), "print got", "print address"]
        answers = self.answers(["sockets.go"], [*look, "restart", *look])
        self.assertEqual(answers[1], '"// Talks"')
        self.assertEqual(answers[:3], answers[4:])

    def test_going_back_through_a_service_on_simulated_sockets(self):
        shutil.copytree(HERE.parents[2] / "samples/votes", self.folder, dirs_exist_ok=True)
        script = ["continue", "print counted", "break setCount", "rev continue", "print votes",
                  "rev continue", "print votes", "rev stepout", "clearall",
                  "continue lost_update_bug.go:46", "print response.Status", "rev next",
                  "next", "print response.StatusCode", "restart", "continue", "print counted",
                  'lastwrite lunch.votes["soup"]']
        result = self.minigo("debug", "--schedule", "lost_update.schedule", "lost_update_bug.go",
                             text="\n".join(script) + "\n")
        self.assertNotIn("Command failed", result.stdout)
        self.assertRegex(result.stdout, r'(?s)\[panic\].*\n1\n.*Breakpoint 1.*\n1\n.*Breakpoint 1.*'
                         r'\n1\n.*handleVote.*"200 OK".*\n200\n.*\[panic\].*\n1\n.*last write')

    def test_a_long_run_keeps_few_checkpoints_and_all_of_its_past(self):
        turns = 2_000_000
        answers = self.answers(["long_run.go", "--", str(turns)], [
            "continue " + place("long_run.go", "done"), "checkpoints", "rev next 2", "print i",
            "lastwrite early", "checkpoints"])
        self.assertEqual(answers[3], str(turns - 1))
        self.assertIn("writes early: 0 -> 42", answers[4])
        for answer in answers[1], answers[5]:
            count, megabytes = re.search(r"(\d+) checkpoints.* (\d+) MB of", answer).groups()
            self.assertLessEqual(int(count), 32)
            self.assertLessEqual(int(megabytes), 1024)

    def test_mistakes_get_an_error_and_it_goes_on(self):
        failed = "Command failed: "
        self.converse("steps.go", ("nonsense", failed + "there is no command…"),
                      ("break steps.go:2", failed + "could not find a statement at steps.go:2"),
                      ("break other.go:2", failed + "other.go is not one of…"),
                      ("break fmt.Println", failed + "the program's own code has no function…"),
                      ("break square if (", failed + "syntax error…"),
                      ("clear 9", failed + "there is no breakpoint 9"),
                      ("goroutine 9", failed + "there is no goroutine 9"),
                      ("frame 9", failed + "there is no frame 9"),
                      ("rev print 1", failed + "rev takes…"),
                      ("watch 1", failed + "1 is not a variable…"),
                      ("step", at("main")))

    def test_what_cannot_be_debugged_is_refused(self):
        (self.folder / "wrong.go").write_text("package main\nfunc main() { x }\n")
        for arguments, message in [(["wrong.go"], "undefined: x"), (["missing.go"], "missing.go"),
                                   (["--stdin", "none", "steps.go"], "cannot read none")]:
            result = self.minigo("debug", *arguments)
            self.assertEqual(result.returncode, 1)
            self.assertIn(message, result.stdout)
        self.folder /= "stock"
        result = self.minigo("debug", "--test", "TestNone")
        self.assertIn("there is no test TestNone", result.stdout)
