"""A seed gives the same run under the debugger as without it, to the last step and allocation."""
import re

from debugging import HERE, DebugCase

ROOT = HERE.parents[2]

# The clock moves after a fixed number of steps, so the turns until then tell how many came before.
PROBE = """package main

import (
    "runtime"
    "time"
)

func main() {
    defer probe()
    probedMain()
}

func probe() {
    turns := 0
    for start := time.Now(); time.Now() == start; turns++ {
    }
    var memory runtime.MemStats
    runtime.ReadMemStats(&memory)
    println("probe", time.Now().UnixNano(), turns, memory.Mallocs, memory.TotalAlloc, memory.NumGC)
}
"""


class Tests(DebugCase):
    def compare(self, path, seed, commands):
        source = re.sub(r"^func main\(\)", "func probedMain()", path.read_text(), flags=re.M)
        (self.folder / "subject.go").write_text(source)
        (self.folder / "probe.go").write_text(PROBE)
        arguments = ["--seed", str(seed), "subject.go", "probe.go"]
        plain = self.minigo("run", "--race", "--leaks", *arguments).stdout
        debugged = self.minigo("debug", "--verify", *arguments, text=commands + "continue\n" * 20)
        probes = [re.findall(r"^probe .*", text, re.M) for text in (plain, debugged.stdout)]
        self.assertEqual(probes[0], probes[1], path)
        return len(probes[0])

    def test_steps_and_allocations_are_the_same(self):
        programs = sorted((ROOT / "tests/conformance/language").glob("*.go"))[::4]
        self.assertGreater(sum(self.compare(path, 1, "") for path in programs), 5)

    def test_collections_come_at_the_same_steps(self):
        self.assertEqual(self.compare(HERE / "testdata/garbage.go", 1, ""), 1)

    def test_looking_and_going_back_change_nothing(self):
        looking = "step 7\ngoroutines -t\nlocals\nvars\nprint &s\nrev step 3\nstack\n" * 4
        program = HERE / "testdata/shutdown.go"
        self.assertEqual(sum(self.compare(program, seed, looking) for seed in range(1, 4)), 3)
