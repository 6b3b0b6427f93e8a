"""The line being typed: editing, history, completion, and output that arrives meanwhile."""
import os
from pathlib import Path

from terminal import CTRL_A, CTRL_D, CTRL_E, CTRL_P, CTRL_R, CTRL_U, LEFT, UP, WIDTH, ReplCase


class Tests(ReplCase):
    def test_a_line_can_be_edited(self):
        self.converse(self.open(), (f"2*4{LEFT}1{CTRL_A}1+{CTRL_E}0\x7f", "29 (int)"))

    def test_history_outlives_the_session_and_can_be_searched(self):
        first = self.open()
        first.enter('len("needle")', "6 * 7")
        first.type(CTRL_D)
        self.assertEqual(first.exit_code(), 0)
        self.assertEqual((self.folder / "state/minigo/history").read_text(),
                         'len("needle")\n6 * 7\n')
        second = self.open()
        self.converse(second, (UP, "42 (int)"))
        second.type(CTRL_R + "need\r")
        second.expect(r"\n6 \(int\)\ngo>$")

    def test_the_longest_history_of_the_first_release_opens_whole(self):
        # That release wrote the file, and kept at most 2,000 lines from one session to the next.
        written = (Path(__file__).parent / "testdata/first_release_history").read_bytes()
        lines = written.decode().splitlines()
        numbers = [str(number) for number in range(2000 - len(lines))]
        data = written + "".join(number + "\n" for number in numbers).encode()
        history = self.folder / "state/minigo/history"
        history.parent.mkdir(parents=True)
        history.write_bytes(data)
        terminal = self.open()
        # Each line that is entered again moves the rest back by one, so one count finds them all.
        for _ in lines:
            terminal.enter("\x1b2000" + CTRL_P)
        self.converse(terminal, ("twice(len(s))", "18 (int)"))
        self.assertEqual(history.read_bytes(), data + written + b"twice(len(s))\n")

    def test_with_no_home_no_history_is_written(self):
        for home in ["", "relative"]:
            self.converse(self.open(HOME=home, XDG_STATE_HOME=""), ("1", "1 (int)"))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_any_character_can_be_typed_whatever_locales_exist(self):
        for variables in [{"LC_ALL": "C"}, {"LD_PRELOAD": os.environ["NO_LOCALES"]}]:
            terminal = self.open(**variables)
            self.converse(terminal, ('len("é世😀")', "9 (int)"), (UP, "9 (int)"), "größe := 2",
                          ("gr\t", "2 (int)"))
            self.assertIn("é世😀", (self.folder / "state/minigo/history").read_text("utf-8"))
            (self.folder / "state/minigo/history").unlink()

    def test_tab_completes_names_fields_methods_and_package_members(self):
        terminal = self.open()
        terminal.enter("type Account struct { sync.Mutex; balance int }",
                       "accounts := []*Account{{}}")
        (self.folder / "bakery.go").touch()
        for typed, completed in [
            (":load ba", ":load bakery.go"),
            ("acc", "accounts"), ("x := strc", "x := strconv"), ("fallt", "fallthrough"),
            ("len(accounts[0].bal", r"len\(accounts\[0\].balance"),
            ("accounts[0].TryL", r"accounts\[0\].TryLock"), ("strings.ToUp", "strings.ToUpper"),
            ("time.Now().Week", r"time.Now\(\).Weekday"), (":gor", ":goroutines"),
        ]:
            terminal.type(CTRL_U + typed + "\t")
            terminal.expect(f"go> {completed}$")

    def test_tab_lists_the_choices(self):
        terminal = self.open()
        terminal.type("fmt.Print\t")
        terminal.expect(r"\nPrint +Printf +Println\ngo> fmt.Print$")

    def test_background_output_goes_above_the_line_being_typed(self):
        terminal = self.open()
        terminal.enter('func await() { for { if _, e := os.Stat("go"); e == nil { return }; '
                       "time.Sleep(time.Millisecond) } }",
                       'go func() { await(); fmt.Println("news") }()')
        line = 'len("' + "a" * WIDTH + '")'
        terminal.type(line + "+1" + LEFT)
        terminal.expect(r"\+1$")
        (self.folder / "go").touch()
        shown = terminal.expect(r"news.*\+1$")
        self.assertEqual(shown, f"news\ngo> {line[:WIDTH - 4]}\n{line[WIDTH - 4:]}+1")
        terminal.type("2\r")
        terminal.expect(rf"\n{WIDTH + 21} \(int\)\ngo>$")

    def test_timers_fire_while_the_prompt_waits(self):
        terminal = self.open()
        terminal.type('_ = time.AfterFunc(50*time.Millisecond, func() { println("rang") })\r')
        terminal.expect(r"\nrang\ngo>$")

    def test_a_flood_of_output_can_be_typed_through(self):
        terminal = self.open()
        terminal.enter("var stop atomic.Bool")
        terminal.type('go func() { for !stop.Load() { println("y") }; println("ended") }()\r')
        terminal.expect(r"\ny\n")
        terminal.type("stop.Store(true)\r")
        terminal.expect(r"\nended\ngo>$")
