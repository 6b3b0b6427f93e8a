"""Standard input that is not a terminal, and -e."""
from inputs_test import PROGRAM
from terminal import ReplCase


class Tests(ReplCase):
    def check(self, result, stdout, code):
        self.assertEqual((result.stdout, result.returncode), (stdout, code), result.stderr)

    def test_piped_input_gets_no_prompts(self):
        result = self.pipe("c := make(chan int)\ngo func() { c <- 6 * 7 }()\nfmt.Println(<-c)")
        self.check(result, "42\n", 0)
        self.assertEqual(result.stderr, "")

    def test_any_failure_makes_the_exit_code_1(self):
        for failure in ["oops", "1 1", "panic(1)", "select {}", ":nope", "oops\n:reset",
                        "go panic(1)\nfor runtime.NumGoroutine() > 1 { runtime.Gosched() }"]:
            result = self.pipe(failure + "\n2\n")
            self.check(result, "2 (int)\n", 1)
            self.assertNotIn("\x1b", result.stderr)
        self.assertIn("unexpected EOF", self.pipe("if true {\n").stderr)

    def test_the_rest_of_a_broken_block_does_not_run(self):
        self.check(self.pipe('if false {\n\t1 1\n\tfmt.Println("no")\n}\n3\n'), "3 (int)\n", 1)

    def test_a_file_may_be_followed_by_statements(self):
        self.check(self.pipe(PROGRAM + "odd(2)\n"), "init\nhello,\tworld true\nfalse (bool)\n", 0)

    def test_an_input_reads_the_lines_after_it(self):
        self.check(self.pipe("var n int; _, _ = fmt.Scanln(&n)\n7\nn\n"), "7 (int)\n", 0)

    def test_os_exit_ends_a_script(self):
        self.check(self.pipe("os.Exit(4)\n1\n"), "", 4)

    def test_a_script_overwrites_no_file(self):
        (self.folder / "out.go").write_text("precious")
        self.check(self.pipe(":save out.go\n"), "", 1)
        self.assertEqual((self.folder / "out.go").read_text(), "precious")

    def test_a_saved_program_has_no_unused_variables(self):
        lines = ["func f() (int, error) { a := 1; a = 2; var b, c int; return c, nil }",
                 "func g() error { _, err := f(); n, err := f(); return err }",
                 "if x, err := f(); err == nil { y := 2; fmt.Println(g()) }",
                 'for i, v := range "ab" { fmt.Print("-") }',
                 'switch v := any(1).(type) { case int: fmt.Println("int") }',
                 "select { case v, ok := <-make(chan int): default: }", ":save out.go"]
        self.check(self.pipe("\n".join(lines)), "<nil>\n--int\nsaved out.go\n", 0)
        self.check(self.pipe("", "run", "out.go"), "<nil>\n--int\n", 0)

    def test_a_value_that_contains_itself_is_cut_at_the_cycle(self):
        lines = ["m := map[int]any{}; m[0] = []any{m}", "m", "s := []int{1}; []any{s, s}"]
        self.check(self.pipe("\n".join(lines)), "map[0:[<cycle>]] (map[int]any)\n"
                   "[[1] [1]] ([]any)\n", 0)

    def test_five_thousand_inputs_keep_their_state(self):
        lines = ["v0 := 0"] + [f"v{i} := v{i - 1} + 1" for i in range(1, 5000)] + ["v4999"]
        self.check(self.pipe("\n".join(lines)), "4999 (int)\n", 0)

    def test_e_runs_one_snippet(self):
        self.check(self.pipe("", "-e", "x := 9.0; math.Sqrt(x)"), "3 (float64)\n", 0)
        self.check(self.pipe("", "-e", ":type 1.5"), "float64\n", 0)
        self.check(self.pipe("", "-e", "-1"), "-1 (int)\n", 0)
        self.check(self.pipe("", "-e", "<-make(chan int)"), "", 1)
