"""What people expect who come from Python's prompt."""
from terminal import CTRL_C, ReplCase


class Tests(ReplCase):
    def test_underscore_is_the_last_value_with_its_type(self):
        terminal = self.open()
        self.assertIn("cannot use _ as value", terminal.enter("_"))
        self.converse(
            terminal, ("6 * 7", "42 (int)"), ("_ + 1", "43 (int)"),
            "func then() int { return _ }", ('"a"; _ + _', '"a" (string)\n"aa" (string)'),
            ('strconv.Atoi("5")', "5 (int)\nnil (error)"), ("_", "5 (int)"), ("then()", "43 (int)"))

    def test_underscore_changes_only_when_a_value_is_shown(self):
        terminal = self.open()
        terminal.enter("c := make(chan int)", "1", '_ = "a"', 'x, _ := 2, "b"', "var _ = 2.5",
                       'fmt.Println("c")', ":type 3.5", ":chan c", "[]string{}[x]", "2.5; oops")
        self.assertNotIn("_", terminal.enter(":vars"))
        for line in ["_++", "(_) += 1"]:
            self.assertIn("cannot assign to _", terminal.enter(line))
        self.converse(terminal, ("_", "1 (int)"))

    def test_a_value_that_was_only_shown_is_not_kept_alive(self):
        terminal = self.open()
        terminal.enter("var w weak.Pointer[[99]int]",
                       "func big() *[99]int { p := new([99]int); w = weak.Make(p); return p }",
                       "big()")
        self.converse(terminal, ("runtime.GC(); w.Value() == nil", "false (bool)"),
                      ("runtime.GC(); w.Value() == nil", "true (bool)"))

    def test_a_saved_session_keeps_what_underscore_meant(self):
        lines = ["last := 1", "6 * 7", "_ + last", 'strconv.Atoi("5")', "for range 1 { print(_) }",
                 "binary.BigEndian", "_.Uint16([]byte{1, 0})", ":save out.go"]
        self.assertEqual(self.pipe("\n".join(lines)).returncode, 0)
        run = self.pipe("", "run", "out.go")
        self.assertEqual((run.stdout, run.stderr), ("42\n43\n5 <nil>\nBigEndian\n256\n", "5"))

    def test_help_and_exit_need_no_colon_unless_they_are_declared(self):
        terminal = self.open()
        self.assertEqual(terminal.enter("help"), terminal.enter(":help"))
        for line in ["help(strings.Cut)", 'help("strings.Cut")', "help strings.Cut"]:
            self.assertIn("func Cut(", terminal.enter(line))
        self.converse(terminal, "help := 1", ("help", "1 (int)"))
        for line, code in [("exit", 0), ("exit()", 0), ("quit", 0), ("exit(3)", 3), (":q 4", 4)]:
            run = self.pipe(f"1\n{line}\n2\n")
            self.assertEqual((run.stdout, run.returncode), ("1 (int)\n", code))
        self.converse(terminal, ("exit(256)", "an exit code is 0 to 255"))

    def test_time_runs_an_input_and_keeps_its_names(self):
        terminal = self.open()
        self.assertRegex(terminal.enter(":time x := 2; x"), r"^2 \(int\)\ntook \d+\.\d\d m?s$")
        self.assertNotIn("took", terminal.enter(":time oops"))
        self.converse(terminal, (":t x", "int"))

    def test_the_shell_gets_the_sessions_folder_and_environment(self):
        (self.folder / "é").mkdir()
        terminal = self.open()
        terminal.enter('os.Chdir("é"); os.Setenv("WORD", "a  b")')
        self.converse(terminal, (':!echo "$WORD" ${PWD##*/} | tr a c', "c  b é"),
                      (":! exit 3", "exit status 3"), ("!true", "false (bool)"))
        self.assertEqual([self.pipe(line).returncode for line in [":!true", ":!false"]], [0, 1])

    def test_ctrl_c_belongs_to_a_shell_command_while_it_runs(self):
        terminal = self.open()
        terminal.type(":!trap '' INT; echo begun; read line; echo got $line\r")
        terminal.expect(r"\nbegun\n")
        terminal.type(CTRL_C + "this\r")
        self.assertNotIn("interrupted", terminal.expect(r"got this\ngo>$"))

    def test_bytes_are_shown_as_text_where_they_are_text(self):
        self.converse(self.open(), ('[]byte("é\\n")', '"é\\n" ([]byte)'),
                      ("[]byte{65, 255}", "[65 255] ([]byte)"),
                      ("[]byte{9, 10}", "[9 10] ([]byte)"),
                      ('[]byte("a\\x1b")', "[97 27] ([]byte)"), ("[]byte{}", "[] ([]byte)"),
                      ('[][]byte{[]byte("a"), {0}}', '["a" [0]] ([][]byte)'))

    def test_a_shown_value_cannot_steer_the_terminal(self):
        self.converse(self.open(), (r'errors.New("\x1b[2J")', r'"\x1b[2J" (error)'),
                      (r'map[string]int{"a\rb": 1}', r'map["a\rb":1] (map[string]int)'),
                      (r'errors.New("a\r\nb")', "a\nb (error)"))

    def test_pointers_are_followed_at_any_depth(self):
        terminal = self.open()
        self.converse(
            terminal, "type N struct { next *N; wait time.Duration }", "n := &N{&N{}, 1e9}",
            ("n", "&{next:&{next:<nil> wait:0s} wait:1s} (*N)"),
            ("map[int]*int{2: new(5), 1: nil}", "map[1:<nil> 2:&5] (map[int]*int)"),
            "n.next = n", ("n", "&{next:<cycle> wait:1s} (*N)"),
            "type T struct { a, b *T }", "t := &T{}; for range 99 { t = &T{t, t} }")
        self.assertIn("… (*T)", terminal.enter("t").replace("\n", ""))

    def test_doc_follows_selectors_on_values(self):
        terminal = self.open()
        terminal.enter("type Box struct { *url.URL; size int }", "var box Box")
        for subject, shown in [("os.Stdin.Read", "func (f *File) Read("),
                               ("box.User.Username", "func (u *Userinfo) Username("),
                               ("box.Host", "type URL struct {"), ("box.size", "size int"),
                               ("box.User.Nope", 'box.User has no field or method "Nope"')]:
            self.assertIn(shown, terminal.enter(":doc " + subject))

    def test_doc_knows_a_package_of_the_module(self):
        (self.folder / "go.mod").write_text("module example.com/m\ngo 1.26\n")
        (self.folder / "shop.v2").mkdir()
        (self.folder / "shop.v2/a.go").write_bytes(
            b"// Package shop sells.\r\npackage shop; type Cart struct{*basket}\r\n"
            b"type basket struct{*basket}\r\n// Pay \x1b[2Jpays.\r\nfunc (b *basket) Pay(){}\r\n"
            b"// Open opens.\r\nfunc Open()*Cart{return nil}")
        terminal = self.open()
        self.assertIn("Open opens.", terminal.enter(":doc shop.v2.Open"))
        terminal.enter('import s "example.com/m/shop.v2"', "cart := s.Open()")
        self.assertRegex(terminal.enter(":doc s"), r"(?s)Package shop sells\..*func Open\(\)")
        for subject in ["s.Open", "example.com/m/shop.v2.Open"]:
            self.assertIn("func Open()*Cart\n    Open opens.", terminal.enter(":doc " + subject))
        for subject in ["s.Cart.Pay", "cart.Pay"]:
            self.assertIn("Pay [2Jpays.", terminal.enter(":doc " + subject))
        self.converse(terminal, (":doc s.Shut", 'package example.com/m/shop.v2 has no "Shut"'))
