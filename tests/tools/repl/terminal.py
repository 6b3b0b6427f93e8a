"""Runs the binary that $MINIGO names on a pseudo-terminal, and keeps what a screen would show."""
import codecs
import fcntl
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

MINIGO = str(Path(os.environ["MINIGO"]).resolve())
WIDTH = 120
TIMEOUT_SECONDS = 60
UP, LEFT = "\x1b[A", "\x1b[D"
CTRL_A, CTRL_C, CTRL_D, CTRL_E, CTRL_R, CTRL_U = "\x01", "\x03", "\x04", "\x05", "\x12", "\x15"
CTRL_P, CTRL_Z, CTRL_BACKSLASH = "\x10", "\x1a", "\x1c"


def pasted(text):
    return "\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~"


class Screen:
    """As much of a VT100 as libedit uses. Rows never scroll away."""

    def __init__(self):
        self.rows, self.row, self.column, self.unparsed = [""], 0, 0, ""
        self.marks_pastes = False

    def feed(self, text):
        text, self.unparsed = re.fullmatch(
            r"(.*?)(\x1b(?:\[[?\d;]*)?)?", self.unparsed + text, re.S).groups("")
        for count, command, character in re.findall(r"\x1b\[([?\d;]*)(\w)|(.)", text, re.S):
            if count == "?2004":
                self.marks_pastes = command == "h"
            elif command:
                self.obey(command, int(count) if count.isdigit() else 1)
            else:
                self.put(character)

    def obey(self, command, count):
        self.row -= count * (command == "A")
        self.column += count * ((command == "C") - (command == "D"))
        if command in "JK":
            self.rows[self.row] = self.rows[self.row][:self.column]
        if command == "J":
            del self.rows[self.row + 1:]

    def put(self, character):
        if character >= " " and self.column == WIDTH:
            self.put("\r")
            self.put("\n")
        if character == "\n":
            self.row += 1
            self.rows += [""] * (self.row == len(self.rows))
        elif character >= " ":
            row = self.rows[self.row].ljust(self.column)
            self.rows[self.row] = row[:self.column] + character + row[self.column + 1:]
            self.column += 1
        else:
            moves = {"\r": 0, "\b": self.column - 1, "\t": self.column // 8 * 8 + 8}
            self.column = moves.get(character, self.column)

    def text(self, first_row=0):
        return "\n".join(row.rstrip() for row in self.rows[first_row:])


class Terminal:
    def __init__(self, folder, arguments, variables, prompt="go>", program=MINIGO):
        self.keyboard, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 50, WIDTH, 0, 0))
        environment = {"TERM": "vt100", "HOME": folder, "XDG_STATE_HOME": folder + "/state"}
        self.process = subprocess.Popen(
            [program, *arguments], stdin=device, stdout=device, stderr=device, cwd=folder,
            env=environment | variables, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(device)
        self.screen, self.mark = Screen(), 0
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.prompt = prompt
        self.banner = self.expect(rf"\n{prompt}$")

    def type(self, keys):
        """Later expectations look at the screen from the cursor's row on."""
        self.mark = self.screen.row
        os.write(self.keyboard, keys.encode())

    def expect(self, pattern):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not re.search(pattern, text := self.screen.text(self.mark), re.S):
            waiting = max(deadline - time.monotonic(), 0)
            if not waiting or not select.select([self.keyboard], [], [], waiting)[0]:
                raise AssertionError(f"no {pattern!r} in:\n{text[-2000:]}")
            try:
                self.screen.feed(self.decoder.decode(os.read(self.keyboard, 4096)))
            except OSError:
                raise AssertionError(f"minigo ended with no {pattern!r} in:\n{text}") from None
        return text

    def read_to_end(self):
        try:
            self.expect(r"(?!)")
        except AssertionError as failure:
            if not str(failure).startswith("minigo ended"):
                raise
        return self.screen.text(self.mark)

    def answer(self):
        """What came between the line that was entered and the next prompt."""
        return "\n".join(self.expect(rf"\n({self.prompt}|\.\.\.)$").split("\n")[1:-1])

    def enter(self, *lines):
        """Enters each line, and returns the answer to the last."""
        for line in lines:
            self.type(line + "\r")
            answer = self.answer()
        return answer

    def exit_code(self):
        return self.process.wait(TIMEOUT_SECONDS)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


class ReplCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def open(self, *arguments, program=MINIGO, **variables):
        terminal = Terminal(str(self.folder), arguments, variables, program=program)
        self.addCleanup(terminal.close)
        return terminal

    def converse(self, terminal, *exchanges):
        """Each exchange is a line that must get no answer, or a line and its exact answer."""
        for exchange in exchanges:
            line, answer = (exchange, "") if isinstance(exchange, str) else exchange
            self.assertEqual(terminal.enter(line), answer, line)

    def pipe(self, text, *arguments):
        return subprocess.run([MINIGO, *arguments], input=text, text=True, capture_output=True,
                              cwd=self.folder, timeout=TIMEOUT_SECONDS)
