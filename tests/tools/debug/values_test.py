"""What the debugger shows of variables, expressions and goroutines."""
from debugging import DebugCase, place


def go_to(mark):
    return "continue " + place("values.go", mark)


class Tests(DebugCase):
    def test_variables_that_the_compiler_has_optimised_away(self):
        self.converse("values.go", go_to("pick"),
                      ("args", "unused = 1.5\nitems = []main.point len: 2, cap: 2, "
                               "[{x: 1, y: 2}, {x: 3, y: 4}]"),
                      go_to("shadow"), ("print first", "main.point {x: 1, y: 20}"),
                      ("print grid", "[5]int [1, 2, 3, 4, 5]"),
                      ("locals", '(small) = -3\n…\nsmall = "inner"'),
                      go_to("lock"), ("print small", "-3"))

    def test_expressions(self):
        failed = "Command failed: "
        cases = {
            "text": r'"héllo\x1b"', "text[:1] + \"i\"": '"hi"', "len(text)": "7",
            "small * 50": "106", "uint8(small) >> 1": "126", "ratio * limit": "2.5",
            "7 / 2": "3", "grid[1:3]": "[]int len: 2, cap: 4, [2, 3]", "list[1].y": "4",
            "ring.next.next.x": "5", "ring.next == ring && !(ring == nil)": "true",
            "*&list[0]": "main.point {x: 1, y: 2}", "boxed.(point).y": "8",
            "failure": 'error(*errors.errorString) *{s: "broken"}', "failure != nil": "true",
            "names": 'map[string]int ["a": 1, "b": 2]', 'main.names["b"] + names["c"]': "2",
            "max(small, 2)": "2", "time.Second": "1000000000",
            "list[2]": failed + "index out of range [2] with length 2",
            "small + ratio": failed + "mismatched types int8 and float64",
            "small + 200": failed + "cannot use 200 as int8",
            "small / 0": failed + "division by zero",
            "boxed.(int)": failed + "interface conversion: interface is main.point, not int",
            "ring.z": failed + "*main.node has no field z", "jobs": failed + "undefined: jobs",
            "pick(1, 2)": failed + "cannot call pick…", "1 +": failed + "syntax error…",
            "x := 1": failed + '"x := 1" is not an expression',
        }
        self.converse("values.go", go_to("shadow"), "next",
                      *[("print " + expression, value) for expression, value in cases.items()])

    def test_channels_locks_and_what_goroutines_wait_for(self):
        lock = place("values.go", "lock")
        self.converse(
            "values.go", go_to("waits"),
            ("print jobs", "chan int 2/2 {buffer: [1, 2], sendq: [goroutine 2 sending 3], "
                           "recvq: [], closed: false}"),
            ("print results", "chan string 0/0 {buffer: [], sendq: [], recvq: [goroutine 3], …"),
            ("print mu", f"sync.Mutex {{locked by goroutine 1 at {lock}, waiting: [goroutine 4]}}"),
            ("print group", "sync.WaitGroup {counter: 1}"),
            ("goroutines", "* Goroutine 1…[running]…Goroutine 2…[chan send]…to send on jobs…"
                           "Goroutine 4…held by goroutine 1…[4 goroutines]"),
            ("goroutine 2 print len(jobs)", "2"),
            ("continue", f"…> [deadlock] main.main() {place('values.go', 'deadlock')}…"),
            ("print mu", "sync.Mutex {locked by goroutine 1…"))

    def test_a_collected_variable_says_so_and_is_there_earlier(self):
        self.converse("values.go", go_to("collected"),
                      ("print ring.x", "Command failed: ring was collected after its last use…"),
                      "rev next", ("print ring.x", "5"))
