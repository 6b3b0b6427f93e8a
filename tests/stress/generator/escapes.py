"""Programs whose objects outlive an iteration, a closure or a call by many different routes.

Nothing here is given to fmt, which would send everything to the heap.
"""

from .control import Function

PRELUDE = """
type node struct {
    value  int64
    next   *node
    number *int64
}

type getter interface{ get() int64 }

func (n *node) get() int64 { n.value++; return n.value }

func (n *node) follow() *node {
    if n.next == nil {
        return n
    }
    return n.next
}

func (n *node) place() *int64 {
    if n.number == nil {
        return &n.value
    }
    return n.number
}

var (
    kept       *node
    keptNumber *int64
    keptFunc   func() int64
    recursions int // How many are left.
)

// Overwrites the memory of calls that have returned.
//
//go:noinline
func scribble(n int) int64 {
    var cells [48]int64
    for i := range cells {
        cells[i] = int64(i + n)
    }
    return cells[n]
}

//go:noinline
func noteNodes(n *node) {
    scribble(1)
    for i := 0; n != nil && i < 4; i, n = i+1, n.next {
        note(uint64(n.value + *n.place()<<8))
    }
}

func noteKept() {
    noteNodes(kept)
    if keptNumber != nil {
        note(uint64(*keptNumber))
    }
    if keptFunc != nil {
        note(uint64(keptFunc()))
    }
}
"""

# Each holder is a declaration, the ways to put a node in it, and the way to get one out.
HOLDERS = [
    ("h := [2]*node{p, q}", ["h[fuel&1] = @", "h = [2]*node{h[1], @}"], "h[0]"),
    ("h := []*node{p}", ["h = append(h, @)", "h = []*node{@, h[0]}", "copy(h, []*node{@})"],
     "h[len(h)/2]"),
    ("h := map[int]*node{0: p}", ["h[0] = @", "h = map[int]*node{0: @, 1: h[0]}"], "h[0]"),
    ("h := any(p)", ["h = @", "h = getter(@)"], "h.(*node)"),
    ("h := any(node{next: p})", ["h = node{next: @}"], "h.(node).next"),
    ("h := node{next: p}", ["h.next = @", "h = node{next: @}"], "h.follow()"),
    ("h := &p", ["*h = @", "{ n := @; h = &n }", "h = &q"], "(*h)"),
    ("h := p.follow", ["h = @.follow", "{ n := @; h = func() *node { return n } }"], "h()"),
    ("h := make(chan *node, 1); h <- p", ["{ n := @; <-h; h <- n }"],
     "func() *node { n := <-h; h <- n; return n }()"),
    ("h := unsafe.Pointer(p)", ["h = unsafe.Pointer(@)"], "(*node)(h)"),
]


class Escapes(Function):
    STATEMENTS = 3

    def __init__(self, seed):
        super().__init__(seed)
        self.holder = None
        self.helpers = []
        self.in_helper = False

    def number_types(self):
        return ["int64"]

    def value(self):
        if self.in_helper:
            return "p.value+1"
        return f"{self.expressions.number('int64', 0)}+int64(fuel)"

    def node(self, depth=1):
        options = ["p", "q", "p", "q"] + ([self.holder[2]] * 2 if self.holder else [])
        if depth > 0:
            inner = self.node(depth - 1)
            field = self.choose(["", f", next: {inner}", f", number: {self.number(0)}"])
            options += [f"(&node{{value: {self.value()}{field}}})"] * 5
            options += [f"{inner}.follow()", f"{self.choose(['same', 'opaque'])}({inner})"]
        return self.choose(options)

    def number(self, depth=1):
        node = self.node(depth)
        return self.choose(["m", f"&{node}.value", f"{node}.place()", f"new({self.value()})"])

    def move(self):
        name, node, number = self.choose("pq"), self.node(), self.number()
        options = [
            f"{name} = {node}",
            f"p, q = {node}, p",
            f"{name}.next = {node}",
            f"{name}.follow().next = {node}",
            f"{name}.number = {number}",
            f"m = {number}",
            f"{{ n := *{node}; n.value++; {name} = &n }}",
            f"{{ n := {node}; *{name} = *n }}",
            f"{{ n := [2]node{{1: *{node}}}; {name} = &n[1] }}",
            "*m += 5",
            f"{name}.value += *m",
        ]
        if self.chance(0.08):
            return self.choose([f"kept = {node}", f"keptNumber = {number}"])
        if self.helpers and self.chance(0.35):
            arguments = f"{node}, {self.node()}, {number}"
            use = self.choose([f"{name}, m = ", f"{name}, _ = ", "_, m = ", "", "defer "])
            return f"{use}{self.choose(self.helpers)}({arguments})"
        return self.choose(options)

    def helper(self, name, names):
        """It may call any of `names`, itself included."""
        lines = [self.move() for _ in range(self.choose([0, 1, 2]))]
        if self.chance(0.5):
            again = f"{self.choose(names)}({self.node()}, {self.node()}, {self.number(0)})"
            lines.append(f"if recursions--; recursions >= 0 {{ p, m = {again} }}")
        self.top_level += ["//go:noinline"] * self.chance(0.6)
        self.top_level += [f"func {name}(p, q *node, m *int64) (*node, *int64) {{", *lines]
        self.top_level += [f"return {self.node()}, {self.number()}", "}"]

    def opening(self):
        names = [self.new_name("f") for _ in range(self.choose([0, 1, 1, 2, 2, 3]))]
        self.in_helper = True
        for name in names:
            self.helper(name, names)
            self.helpers.append(name)
        self.in_helper = False
        self.holder = self.choose(HOLDERS)
        return [
            "recursions = 5",
            "p, q, m, f := &node{value: a}, &node{value: b}, new(c), func() int64 { return 1 }",
            f"{self.holder[0]}; _, _, _, _, _ = p, q, m, f, h",
        ]

    def loop_header(self, counter):
        forms = ["{0} := 0; {0} < 3; {0}++"] * 3 + ["{0} := range 3", "{0} := range upTo(3)"]
        return self.choose(forms).format(counter), "int"

    def simple(self):
        kind, (variable, type_) = self.random.randrange(12), self.expressions.variable()
        if kind < 6:
            return self.move()
        if kind < 9:
            return self.choose(self.holder[1]).replace("@", self.node())
        if kind == 9:
            return self.choose(["note(uint64(f()))", f"noteNodes({self.node(0)})"])
        return self.choose([
            f"f = func() int64 {{ {variable}++; return int64({variable}) }}",
            f"f = {self.node()}.get",
            f"f = getter({self.node()}).get",
            f"{{ n, g := {self.node()}, f; f = func() int64 {{ return g() + n.get() }} }}",
            f"defer noteNodes({self.node()})",
            f"m = &{variable}" if type_ == "int64" else "keptFunc = f",
        ])

    def closing(self):
        nodes = [f"noteNodes({each})" for each in ("p", "q", self.holder[2])]
        return [line for line in nodes + ["r += *m", "note(uint64(f()))"] if self.chance(0.8)]
