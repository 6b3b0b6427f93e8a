"""Runs `minigo debug` on a copy of testdata, through a pipe or on a terminal."""
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "repl"))
import terminal  # noqa: E402

MINIGO, CTRL_C, CTRL_D = terminal.MINIGO, terminal.CTRL_C, terminal.CTRL_D


def place(file, mark):
    """FILE:LINE for the line of a file in testdata that ends with the comment `mark`."""
    lines = (HERE / "testdata" / file).read_text().splitlines()
    number = next(i for i, line in enumerate(lines, 1) if line.endswith("// " + mark))
    return f"{Path(file).name}:{number}"


class DebugCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        shutil.copytree(HERE / "testdata", self.folder, dirs_exist_ok=True)

    def minigo(self, *arguments, text=""):
        return subprocess.run([MINIGO, *arguments], input=text, cwd=self.folder, text=True,
                              errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              timeout=terminal.TIMEOUT_SECONDS)

    def finding(self, *arguments):
        return json.loads(self.minigo(*arguments).stdout)

    def open(self, *arguments):
        session = terminal.Terminal(str(self.folder), ["debug", *arguments], {}, r"\(minigo\)")
        self.addCleanup(session.close)
        return session

    def answers(self, arguments, commands):
        """What each command prints, without the source around a stop."""
        script = "".join(f'{command}\nprint "----"\n' for command in commands)
        result = self.minigo("debug", "--seed", "1", *arguments, text=script)
        self.assertEqual(result.returncode, 0, result.stdout)
        text = re.sub(r"^(=>|  ) *\d+:\t.*\n", "", result.stdout, flags=re.M)
        return [answer.strip() for answer in text.split('"----"\n')[:-1]]

    def converse(self, arguments, *exchanges):
        """Each exchange is a command, or a command and its answer, where … is anything."""
        pairs = [(each, "…") if isinstance(each, str) else each for each in exchanges]
        answers = self.answers(arguments.split(), [command for command, _ in pairs])
        self.assertEqual(len(answers), len(pairs), answers)
        for (command, wanted), answer in zip(pairs, answers):
            pattern = ".*".join(map(re.escape, wanted.split("…")))
            self.assertRegex(answer, f"(?s)^{pattern}$", command)
            self.assertEqual("Command failed" in answer, "Command failed" in wanted, answer)
