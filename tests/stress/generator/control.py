"""Small functions of three inputs, in which loops, jumps and panics surround simple statements.

A statement has at most one operation that can panic, and never both reads a variable and calls
something that may change it, since Go leaves the order of those open.
"""

from .expressions import COMPARISONS, Expressions
from .writer import FLOATS, INTEGERS, Writer, limits


class Function(Writer):
    """A subclass supplies the simple statements, and the variables that they need."""

    STATEMENTS = 4

    def __init__(self, seed):
        super().__init__(seed)
        self.expressions = Expressions(self)
        self.assignable = []
        self.loops = []  # The labels in reach.
        self.top_level = []
        self.leave = "return r + 1"

    def number_types(self):
        return ["int64", "int"]

    def opening(self):
        return []

    def simple(self):
        raise NotImplementedError

    def closing(self):
        return []

    def declare_number(self, name, type_):
        value = f"{type_}({self.choose('abc')})"
        if type_ in FLOATS and self.chance(0.7):
            value = f"{type_}(specials[({self.choose(['a', 'b', 'c', 'a+b', 'b-c'])})&15])"
        elif self.chance(0.15):
            value = f"{type_}({self.expressions.constant(type_)})"
        self.expressions.variables.append((name, type_))
        self.assignable.append((name, type_))
        return f"{name} := {value}; _ = {name}"

    def assignment(self, depth):
        name, type_ = self.choose(self.assignable)
        if self.chance(0.1):
            other = self.choose([n for n, t in self.assignable if t == type_])
            return f"{name}, {other} = {other}, {self.expressions.number(type_, 1)}"
        if self.chance(0.15):
            return f"{name} = {self.expressions.constant(type_)}"
        operator = self.choose(["", "", "+", "-"])
        return f"{name} {operator}= {self.expressions.number(type_, depth)}"

    def block(self, depth):
        return "\n".join(self.statement(depth) for _ in range(self.choose([1, 1, 2, 2, 3])))

    def statement(self, depth):
        if depth <= 0 or self.chance(0.35):
            return self.jump() if self.chance(0.08) else self.simple()
        rare = self.choose([self.switch, self.goto_cycle, self.closure, self.deferred])
        return self.choose([self.branch, self.branch, self.loop, self.loop, rare])(depth - 1)

    def jump(self):
        ways = [f"{word} {label}" for label in self.loops for word in ("break", "continue")]
        way = self.choose(ways * 2 + [self.leave, "panic(3)"])
        return f"if {self.expressions.condition(1)} {{ {way} }}"

    def branch(self, depth):
        text = f"if {self.expressions.condition(1)} {{\n{self.block(depth)}\n}}"
        return f"{text} else {{\n{self.block(0)}\n}}" if self.chance(0.4) else text

    def loop_header(self, counter):
        """Returns it with the counter's type. The counter may wrap."""
        type_ = self.expressions.some_type()
        type_ = type_ if type_ in INTEGERS else "int"
        if self.chance(0.2):
            return f"{counter} := range {self.choose(['upTo(3)', 'guarded(2)', '3'])}", "int"
        end = self.expressions.operand(type_, 1)
        if self.chance(0.15):
            return f"{counter} := range {type_}({end})", type_
        low, high = limits(type_)
        start = self.choose([0, 1, low + 2, high - 2, *[self.expressions.number(type_, 1)] * 3])
        test, sign = self.choose([("<", "+"), ("<=", "+"), (">", "-"), (">=", "-")])
        test = self.choose(COMPARISONS) if self.chance(0.2) else test
        step = f"{counter} {sign}= {self.choose([1, 1, 1, 2, 3, 100, high])}"
        return f"{counter} := {type_}({start}); {counter} {test} {end}; {step}", type_

    def loop(self, depth):
        label, counter = self.new_name("L"), f"i{len(self.expressions.variables)}"
        header, type_ = self.loop_header(counter)
        self.expressions.variables.append((counter, type_))
        self.loops.append(label)
        body = self.block(depth)
        self.loops.pop()
        self.expressions.variables.pop()
        limit = f"if fuel--; fuel < 0 {{ break {label} }}"
        return f"{label}: for {header} {{\n_ = {counter}\n{limit}\n{body}\n}}"

    def switch(self, depth):
        type_ = self.choose(INTEGERS)
        low, high = limits(type_)
        first = self.choose([0, 0, 1, max(low, -3), low, high - 9])
        values = [str(first + each) for each in self.random.sample(range(10), 8)]
        clauses = [f"case {', '.join(values[i::4])}:" for i in range(4)] + ["default:"]
        self.random.shuffle(clauses)
        lines = [f"switch {self.expressions.number(type_, 1)} {{"]
        for clause in clauses:
            lines += [clause, self.simple() if self.chance(0.4) else f"r += {len(lines)}"]
            lines += ["fallthrough"] * (clause != clauses[-1] and self.chance(0.2))
        return "\n".join(lines + ["}"])

    def goto_cycle(self, depth):
        """A cycle with two ways in."""
        top, middle = self.new_name("L"), self.new_name("L")
        return (
            f"if {self.expressions.condition(0)} {{ goto {middle} }}\n"
            f"{top}: {{\n{self.block(0)}\n}}\n{middle}: {{\n{self.block(depth)}\n}}\n"
            f"if fuel--; fuel > 0 && {self.expressions.condition(0)} {{ goto {top} }}"
        )

    def inner_block(self, depth):
        """The body of a function literal."""
        outer = self.loops, self.leave
        self.loops, self.leave = [], "return"
        body = self.block(depth)
        self.loops, self.leave = outer
        return body

    def closure(self, depth):
        recovery = "defer func() { notePanic(recover()) }()\n" * self.chance(0.5)
        return f"func() {{\n{recovery}{self.inner_block(depth)}\n}}()"

    def deferred(self, depth):
        recovery = "notePanic(recover())\n" * self.chance(0.6)
        argument = self.expressions.number("int64", 1)
        return f"defer func(n int64) {{\n{recovery}r += n\n{self.inner_block(0)}\n}}({argument})"

    def source(self):
        lines = [self.declare_number(f"x{i}", t) for i, t in enumerate(self.number_types())]
        lines += ["fuel := 20; _ = fuel", *self.opening()]
        lines += [self.statement(2) for _ in range(self.STATEMENTS)]
        lines += [Expressions.noted(*each) for each in self.assignable if self.chance(0.8)]
        header = f"func program{self.seed}(a, b, c int64) (r int64) {{"
        return "\n".join([*self.top_level, header, *lines, *self.closing(), "return", "}"])

    def call(self):
        return f"drive(program{self.seed})"
