"""Nothing that is typed costs the user their state."""
from terminal import CTRL_C, CTRL_D, ReplCase


class Tests(ReplCase):
    def interrupt(self, terminal, code):
        terminal.type('fmt.Println("begun"); ' + code + "\r")
        terminal.expect(r"\nbegun\n")
        terminal.type(CTRL_C)
        return terminal.expect(r"interrupted\ngo>$")

    def test_a_wrong_input_declares_nothing(self):
        terminal = self.open()
        answer = terminal.enter("x := 1", 'x := "new"; y := 2; func f() {}; oops')
        self.assertIn("input2:1:34: undefined: oops", answer)
        self.converse(terminal, ("x", "1 (int)"))
        self.assertIn("undefined: y", terminal.enter("y"))
        self.assertIn("undefined: f", terminal.enter("f"))

    def test_a_panic_prints_its_traceback(self):
        terminal = self.open()
        answer = terminal.enter("func at(i int) int { return []int{}[i] }", "x := 5; at(x)")
        self.assertRegex(answer, r"(?s)^panic: runtime error: index out of range \[5\].*"
                                 r"main\.at\(i=5\)\s+input1:1.*main\.input\(\)\s+input2:1")
        self.converse(terminal, ("x", "5 (int)"))

    def test_a_panic_in_a_goroutine_ends_only_that_one(self):
        terminal = self.open()
        terminal.enter("c := make(chan int)", "go func() { c <- 1 }()")
        terminal.type('go func() { panic("lost") }()\r')
        terminal.expect(r"\npanic: lost\n.*created by main.input.*\ngo>$")
        self.converse(terminal, ("<-c", "1 (int)"))

    def test_fatal_errors_and_exits_end_only_the_input(self):
        terminal = self.open()
        terminal.enter("x := 1", "_ = debug.SetMaxStack(1 << 20)", "func f() { f() }")
        self.assertIn("fatal error: stack overflow", terminal.enter("f()"))
        self.assertIn("unlock of unlocked mutex", terminal.enter("new(sync.Mutex).Unlock()"))
        self.assertIn("exit status 3", terminal.enter("os.Exit(3); x++"))
        self.converse(terminal, "runtime.Goexit(); x++", ("x", "1 (int)"))

    def test_a_hopeless_receive_returns_and_leaves_the_queue(self):
        terminal = self.open()
        self.assertRegex(terminal.enter("c := make(chan int)", "<-c"), r"^deadlock: .*chan receive")
        self.converse(terminal, "go func() { c <- 1 }()", ("<-c", "1 (int)"))

    def test_a_hopeless_receive_is_seen_while_a_ticker_runs(self):
        terminal = self.open()
        terminal.enter("go func() { for range time.Tick(time.Millisecond) {} }()",
                       "c := make(chan int)", "go func() { c <- 1 }()", "<-c")
        self.assertRegex(terminal.enter("<-c"), r"^deadlock: ")

    def test_a_variable_too_large_to_exist_harms_nothing_else(self):
        terminal = self.open()
        self.assertIn("out of memory", terminal.enter("var huge [1 << 44]int", "huge[0] = 1"))
        self.assertRegex(terminal.enter("<-make(chan int)"), r"^deadlock: ")

    def test_a_slow_sender_is_waited_for(self):
        self.converse(
            self.open(), "nap := func() { time.Sleep(150 * time.Millisecond) }",
            "a, b, c, d := make(chan int), make(chan int), make(chan int), make(chan int)",
            ("go func() { nap(); a <- 1 }(); <-a", "1 (int)"),
            ("go func(out chan int) { nap(); out <- 2 }(b); <-b", "2 (int)"),
            ("go func(out *chan int) { nap(); *out <- 3 }(&c); <-c", "3 (int)"),
            ("time.AfterFunc(150*time.Millisecond, func() { d <- 4 }) != nil && <-d == 4",
             "true (bool)"), "_ = <-time.After(150 * time.Millisecond)")

    def test_every_hopeless_wait_is_undone(self):
        terminal = self.open()
        terminal.enter("var ( mu sync.Mutex; rw sync.RWMutex; wg sync.WaitGroup )",
                       "c := make(chan int); cond := sync.NewCond(&mu)")
        for wait, sequel in [
            ("select {}", "true"),
            ("select { case c <- 1: case <-c: }", "go func() { c <- 2 }(); <-c == 2"),
            ("mu.Lock(); mu.Lock()", "mu.Unlock(); mu.TryLock()"),
            ("cond.Wait()",
             "mu.Lock(); go func() { mu.Lock(); cond.Signal(); mu.Unlock() }(); cond.Wait(); true"),
            ("rw.RLock(); rw.Lock()", "rw.RUnlock(); rw.TryLock()"),
            ("rw.RLock()", "rw.Unlock(); rw.TryLock()"),
            ("wg.Add(1); wg.Wait()", "wg.Done(); wg.Go(func() {}); wg.Wait(); true"),
        ]:
            self.assertRegex(terminal.enter(wait), r"^deadlock: [^\n]*$", wait)
            self.converse(terminal, (sequel, "true (bool)"))

    def test_ctrl_c_stops_a_loop_and_leaves_the_rest_alive(self):
        for procs in ["1", "4"]:
            terminal = self.open(GOMAXPROCS=procs)
            terminal.enter("c := make(chan int)", "go func() { for i := 0; ; i++ { c <- i } }()")
            self.interrupt(terminal, "for {}")
            # The last input's goroutine may still be ending on another P.
            count = "for runtime.NumGoroutine() > 2 { runtime.Gosched() }; runtime.NumGoroutine()"
            self.converse(terminal, ("<-c", "0 (int)"), (count, "2 (int)"))

    def test_ctrl_c_runs_deferred_calls(self):
        terminal = self.open()
        terminal.enter("var mu sync.Mutex",
                       "func fork(n int) { defer func() {}(); if n > 0 { fork(n-1); fork(n-1) } }")
        self.interrupt(terminal, "mu.Lock(); defer mu.Unlock(); fork(60)")
        self.converse(terminal, ("mu.TryLock()", "true (bool)"))

    def test_ctrl_c_ends_a_sleep(self):
        terminal = self.open()
        self.interrupt(terminal, "time.Sleep(time.Hour)")
        self.converse(terminal, (":goroutines", "no goroutines"))

    def test_ctrl_c_ends_a_wait_in_the_kernel(self):
        terminal = self.open()
        terminal.enter('r, w, _ := os.Pipe(); _ = syscall.Mkfifo("fifo", 0600); went_on := false',
                       'l, _ := net.Listen("tcp", "127.0.0.1:0"); b := make([]byte, 9)')
        for wait in ["os.Stdin.Read(b)", "syscall.Read(0, b)", "r.Read(b)", "l.Accept()",
                     'os.Open("fifo")']:
            code = f'defer println("left"); _, _ = {wait}; went_on = true'
            self.assertIn("left\n", self.interrupt(terminal, code), wait)
            self.converse(terminal, (":goroutines", "no goroutines"), ("went_on", "false (bool)"))
        self.converse(terminal, ('_, _ = w.WriteString("ab"); r.Read(b)', "2 (int)\nnil (error)"),
                      ("l.Close()", "nil (error)"))

    def test_ctrl_c_leaves_the_library_usable(self):
        terminal = self.open()
        terminal.enter('logger := log.New(io.MultiWriter(io.Discard), "", 0)')
        for _ in range(10):
            self.interrupt(terminal, 'for { logger.Print("x"); fmt.Print("") }')
        self.converse(terminal, ('logger.Print("x"); fmt.Println("free")', "free"))

    def test_ctrl_c_at_the_prompt_drops_the_unfinished_input(self):
        terminal = self.open()
        terminal.enter("x := 1", "for {")
        terminal.type("x++")
        terminal.expect(r"x\+\+$")
        terminal.type(CTRL_C)
        terminal.expect(r"\ngo>$")
        self.converse(terminal, ("x", "1 (int)"))

    def test_ctrl_d_leaves(self):
        terminal = self.open()
        terminal.enter("go func() { for {} }()", "oops")
        terminal.type(CTRL_D)
        self.assertEqual(terminal.exit_code(), 0)
