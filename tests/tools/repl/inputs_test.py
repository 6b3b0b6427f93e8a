"""What an input may be, and what it means."""
from terminal import ReplCase, pasted

PROGRAM = """// Package main is pasted whole.
package main

import "fmt"

func main() {
\tfmt.Println(greeting, even(10))
}

var greeting = "hello,\tworld"

func init() { fmt.Println("init") }

func even(n int) bool { return n == 0 || odd(n-1) }
func odd(n int) bool  { return n != 0 && even(n-1) }
"""


class Tests(ReplCase):
    def test_an_expression_prints_its_value_and_type(self):
        self.converse(
            self.open(),
            ("1 + 2", "3 (int)"), ('"é" + "\\n"', '"é\\n" (string)'), ("[]int(nil)", "nil ([]int)"),
            ("struct{ X, Y int }{1, 2}", "{X:1 Y:2} (struct{X int; Y int})"),
            ("1500 * time.Millisecond", "1.5s (time.Duration)"),
            ('strconv.Atoi("7")', "7 (int)\nnil (error)"), ('fmt.Print("alone")', "alone"))

    def test_a_channel_shows_its_buffer_and_waiters(self):
        terminal = self.open("repl", GOMAXPROCS="1")
        terminal.enter("c := make(chan string, 1)", 'c <- "a"', 'go func() { c <- "b" }()')
        self.assertRegex(terminal.enter("runtime.Gosched(); c"),
                         r'^buffer 1/1 \["a"\], sendq \[g\d+:"b"\], recvq \[\] \(chan string\)$')
        self.converse(terminal, ("_, _ = <-c, <-c; close(c); c",
                                 "buffer 0/1 [], sendq [], recvq [], closed (chan string)"))

    def test_each_input_runs_once(self):
        self.converse(self.open(), "n := 0", ('n++; fmt.Println("ran")', "ran"), ("n", "1 (int)"))

    def test_declarations_of_every_kind(self):
        self.converse(
            self.open(),
            "const ( A = iota; B )", "type Stack[T any] struct{ items []T }",
            "func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }",
            "type Ints = Stack[int]", "var s Ints", "for i := range 3 { s.Push(i + B) }",
            "func Last[T any](s Stack[T]) T { return s.items[len(s.items)-1] }",
            ("Last(s)", "3 (int)"), ('defer fmt.Println("b"); fmt.Println("a")', "a\nb"))

    def test_nothing_need_be_used_or_imported(self):
        self.converse(self.open(), 'import "os"', "func f() { unused := 1 }",
                      ('utf8.RuneCountInString("né")', "2 (int)"),
                      'import rand "math/rand/v2"', ("rand.IntN(1)", "0 (int)"))

    def test_a_package_of_the_module_is_initialised_once(self):
        (self.folder / "go.mod").write_text("module shop\n\ngo 1.26\n")
        (self.folder / "stock").mkdir()
        source = self.folder / "stock/stock.go"
        source.write_text("package stock\nvar Count = missing\n")
        terminal = self.open()
        self.assertIn("undefined: missing", terminal.enter('import "shop/stock"'))
        source.write_text('package stock\nvar Count = len("ab")\nfunc init() { Count++ }\n')
        self.converse(terminal, 'import "shop/stock"', 'import "shop/stock"',
                      ("stock.Count", "3 (int)"))

    def test_an_unfinished_line_continues(self):
        terminal = self.open()
        terminal.enter("total := 1 +")
        self.assertTrue(terminal.screen.text().endswith("\n..."))
        self.converse(terminal, "2", "if total > 2 {", "\tfmt.Println(`a", "b`)", ("}", "a\nb"))

    def test_a_marked_paste_is_one_input(self):
        terminal = self.open()
        terminal.type(pasted(PROGRAM))
        terminal.expect(r"\ninit\nhello, +world true\ngo>$")
        self.converse(terminal, ("odd(3)", "true (bool)"))

    def test_a_whole_file_needs_no_paste_marks(self):
        terminal = self.open()
        terminal.type(PROGRAM.replace("hello,\t", "hello, ").replace("\n", "\r"))
        terminal.expect(r"\ninit\nhello, world true\ngo>$")

    def test_a_name_can_be_declared_again(self):
        self.converse(
            self.open(), "x := 1", "func old() int { return x }", 'x := fmt.Sprint(x, "!")',
            ("x", '"1!" (string)'), ("old()", "1 (int)"), "type x int", ("x(2)", "2 (x)"))

    def test_earlier_callers_call_a_redefined_function(self):
        self.converse(
            self.open(), "func f() int { return 1 }", "func g() int { return f() }", "value := f",
            ("g()", "1 (int)"), "func f() int { return 2 }", ("g() + value()", "4 (int)"),
            'func f() string { return "other" }', ("g()", "2 (int)"), ("f()", '"other" (string)'),
            "func id[T any](x T) T { return x }", "func h() int { return id(5) }",
            ("h()", "5 (int)"), "func id[U any](U) (zero U) { return }", ("h()", "0 (int)"))

    def test_a_running_goroutine_calls_a_redefined_function(self):
        self.converse(
            self.open(), "func ready() bool { return false }", "done := make(chan string)",
            'go func() { for !ready() {}; done <- "seen" }()', "func ready() bool { return true }",
            ("<-done", '"seen" (string)'))

    def test_methods_can_be_added_and_redefined(self):
        self.converse(
            self.open(), "type T struct{}", ("T{}", "{} (T)"),
            'func (T) String() string { return "one" }', "var s fmt.Stringer = T{}",
            ("s", "one (fmt.Stringer)"), 'func (T) String() string { return "two" }',
            ("s.String()", '"two" (string)'), "func (*T) String() int { return 3 }",
            ("s.String()", '"two" (string)'), ("new(T).String()", "3 (int)"))

    def test_an_input_can_read_the_terminal(self):
        terminal = self.open()
        terminal.type('var n int; fmt.Println("number?"); _, _ = fmt.Scan(&n)\r')
        terminal.expect(r"\nnumber\?\n")
        self.converse(terminal, "12", ("n", "12 (int)"))
