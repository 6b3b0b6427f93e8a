"""The debugger as somebody at a terminal uses it."""
import re

from debugging import CTRL_C, CTRL_D, DebugCase, place


class Tests(DebugCase):
    def test_from_a_finding_to_its_cause(self):
        found = self.finding("explore", "--json", "shutdown.go")
        self.assertEqual(found["finding"], "panic")
        session = self.open("--seed", str(found["seed"]), "shutdown.go")

        stop = session.enter("continue")
        self.assertIn("nil pointer dereference", stop)
        use = place("shutdown.go", "use")
        self.assertIn(f"> [panic] main.(*server).handle() {use} (goroutine 1)", stop)
        self.assertEqual(session.enter("print s.conn"), "*main.connection nil")

        stop = session.enter("lastwrite s.conn")
        cause = place("shutdown.go", "cause")
        self.assertIn(f"main.(*server).stop() {cause} (goroutine 2)", stop)
        self.assertIn('*main.connection {name: "db"} -> *main.connection nil', stop)
        self.assertRegex(stop, r"=> +\d+:\s+s.conn = nil")
        self.assertEqual(session.enter("locals"), 'old = *main.connection {name: "db"}')
        self.assertIn('reason = "idle"\nattempt = 3', session.enter("args"))
        self.assertIn("locked by goroutine 2", session.enter("print s.mu"))

        again = session.enter("continue")
        self.assertIn(f"> [panic] main.(*server).handle() {use}", again)
        self.assertEqual(len(re.findall(r"^starting$", session.screen.text(), re.M)), 1)
        self.assertEqual(session.enter("continue"), "Process has exited with status 2")
        session.type(CTRL_D)
        self.assertEqual(session.exit_code(), 0)

    def test_from_a_failing_test_to_its_cause(self):
        self.folder /= "stock"
        found = self.finding("test", "--explore", "--json", "-run", "TestLastItem")
        session = self.open("--seed", str(found["seed"]), "--test", "TestLastItem")
        stop = session.enter("continue")
        self.assertIn("panic: oversold", stop)
        self.assertIn(place("stock/stock_test.go", "panic"), stop.split("> [panic]")[1])
        stop = session.enter("watch shelf.items.v", "rev continue")
        self.assertIn(f"{place('stock/stock.go', 'take')} writes shelf.items.v: 0 -> -1", stop)
        self.assertEqual(session.enter("print buyer"), '"buyer"')
        self.assertIn("1 -> 0", session.enter("rev continue"))

    def test_control_c_stops_a_run_and_enter_repeats_a_step(self):
        session = self.open("--seed", "1", "long_run.go")
        session.type("continue\r")
        session.expect("running")
        session.type(CTRL_C)
        session.expect(r"\[interrupted\] main.main\(\).*\(minigo\)$")
        session.enter("continue " + place("long_run.go", "turn"))
        session.enter("continue " + place("long_run.go", "turn"))
        before = int(session.enter("print i"))
        session.enter("rev next", "")
        self.assertEqual(int(session.enter("print i")), before - 1)
