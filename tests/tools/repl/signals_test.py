"""Signals leave the terminal as a shell expects it, and the line as the user does."""
import signal
import termios

from terminal import CTRL_BACKSLASH, CTRL_Z, MINIGO, ReplCase


class Tests(ReplCase):
    def assert_usual_mode(self, terminal):
        self.assertFalse(terminal.screen.marks_pastes)
        usual = termios.ICANON | termios.ECHO
        self.assertEqual(termios.tcgetattr(terminal.keyboard)[3] & usual, usual)

    def test_the_line_is_drawn_again_after_ctrl_z_and_fg(self):
        script = '"$0"; echo "at the shell"; read -r; fg >/dev/null'
        terminal = self.open("-m", "-c", script, MINIGO, program="/bin/bash")
        terminal.type("6 *")
        terminal.expect(r"6 \*$")
        terminal.type(CTRL_Z)
        terminal.expect(r"at the shell\n$")
        self.assert_usual_mode(terminal)
        terminal.type("\r")
        terminal.expect(r"\ngo> 6 \*$")
        self.assertTrue(terminal.screen.marks_pastes)
        self.converse(terminal, (" 7", "42 (int)"))

    def test_ctrl_backslash_shows_the_goroutines_and_leaves(self):
        for last_line in ["x := ", 'println("begun"); nap()\r']:
            terminal = self.open()
            terminal.enter("func nap() { time.Sleep(time.Hour) }", "go nap()")
            terminal.type(last_line)
            terminal.expect(r"x :=$|\nbegun\n")
            terminal.type(CTRL_BACKSLASH)
            self.assertRegex(terminal.read_to_end(), r"(?s)SIGQUIT: quit\n.*main\.nap\(")
            self.assertEqual(terminal.exit_code(), 2)
            self.assert_usual_mode(terminal)

    def test_a_signal_that_ends_minigo_turns_paste_marks_off(self):
        for number in [signal.SIGTERM, signal.SIGHUP, signal.SIGABRT]:
            terminal = self.open()
            self.assertTrue(terminal.screen.marks_pastes)
            terminal.process.send_signal(number)
            terminal.read_to_end()
            self.assertNotEqual(terminal.exit_code(), 0)
            self.assert_usual_mode(terminal)

    def test_a_signal_that_an_input_asked_for_goes_to_it(self):
        terminal = self.open()
        terminal.enter("c := make(chan os.Signal, 1); signal.Notify(c, syscall.SIGTERM)",
                       "go func() { fmt.Println(<-c) }()")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.expect(r"terminated\ngo>$")
        self.assertTrue(terminal.screen.marks_pastes)
