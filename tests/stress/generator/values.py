"""Large programs that move values of every kind through every kind of statement."""

from .writer import FLOATS, INTEGERS, Writer

SCALARS = INTEGERS + FLOATS + ["bool", "string"]
STRUCTS = {
    "tiny": {"a": "int8", "b": "uint8", "c": "bool"},
    "odd": {"a": "int32", "b": "float32", "c": "uint16", "d": "tiny"},
    "big": {"a": "int16", "b": "string", "c": "[3]odd", "d": "float64", "e": "uint64"},
}
ARRAYS = ["[3]odd", "[5]int16", "[4]uint32", "[3]float64", "[2][5]int16", "[3]int"]
VALUES = SCALARS + list(STRUCTS) + ARRAYS
KEYS = ["int8", "string", "tiny", "uint32"]

PRELUDE = """
%s

func show(values ...any) { fmt.Println(values...) }
func both[T, U any](x T, y U) (U, T) { return y, x }
func finite[T float32 | float64](x T) T {
    if x > -1e9 && x < 1e9 {
        return x
    }
    return 1
}
func short(s string) string { return s[:min(len(s), 12)] }

func (t tiny) sum() int8 { return t.a + int8(t.b) }
func (o odd) sum() int8 { return o.d.sum() - int8(o.c) }
func (b big) sum() int8 { return b.c[1].sum() ^ int8(len(b.b)) }

type summer interface{ sum() int8 }
""" % "\n".join(
    f"type {name} struct {{ {'; '.join(f'{f} {t}' for f, t in fields.items())} }}"
    for name, fields in STRUCTS.items()
)


def split_array(array):
    length, element = array[1:].split("]", 1)
    return int(length), element


class Values(Writer):
    """Expressions have no effects, so the order in which they are evaluated never shows."""

    def __init__(self, seed):
        super().__init__(seed)
        self.variables = []  # Pairs of name and type. A loop's counter is not among them.
        self.counters = []
        self.loops = []  # The labels in reach.
        self.functions = []
        self.top_level = []

    def constant(self, type_):
        if type_ in INTEGERS:
            return f"({self.integer_literal(type_)})"
        if type_ in FLOATS:
            return f"({self.choose([0.5, 1, -2.25, 0.1, 3e5, 7])})"
        if type_ == "bool":
            return self.choose(["true", "false"])
        return self.choose(['""', '"a"', '"héllo"', '"zebra"'])

    def index(self, length, depth):
        if self.chance(0.4):
            return str(self.random.randrange(length))
        return f"{self.expression(self.choose(['uint', 'uint8', 'uint32']), depth - 1)}%{length}"

    def parts(self, text, type_, wanted):
        """Yields each way to a part of type `wanted`, with {n} for an index below n."""
        if type_ == wanted:
            yield text
        elif type_ in STRUCTS:
            for field, inner in STRUCTS[type_].items():
                yield from self.parts(f"{text}.{field}", inner, wanted)
        elif type_.startswith("[]"):
            yield from self.parts(text + "[{3}]", type_[2:], wanted)
        elif type_.startswith("["):
            length, element = split_array(type_)
            yield from self.parts(f"{text}[{{{length}}}]", element, wanted)
        elif type_.startswith("*"):
            yield from self.parts(f"(*{text})", type_[1:], wanted)

    def place(self, type_, depth, addressable=False):
        ways = [way for name, t in self.variables for way in self.parts(name, t, type_)]
        maps = [(n, t[4:].split("]", 1)) for n, t in self.variables if t.startswith("map[")]
        maps = [(name, key) for name, (key, element) in maps if element == type_]
        if maps and not addressable and depth > 0 and self.chance(0.3):
            name, key = self.choose(maps)
            return f"{name}[{self.expression(key, depth - 1)}]"
        if not ways:
            return None
        text, *steps = self.choose(ways).split("{")
        for step in steps:
            length, rest = step.split("}")
            text += (self.index(int(length), depth) if depth > 0 else "0") + rest
        return text

    def operand(self, type_, depth):
        """An expression, or a constant where that cannot overflow at compile time."""
        return self.constant(type_) if self.chance(0.35) else self.expression(type_, depth)

    def integer(self, type_, depth):
        left, kind = self.expression(type_, depth), self.random.randrange(12)
        if kind < 5:
            sides = [left, self.operand(type_, depth)]
            self.random.shuffle(sides)
            return f"({sides[0]} {self.choose('+ - * * + & | ^ &^'.split())} {sides[1]})"
        if kind == 5:
            divisor = self.integer_literal(type_) or 5
            if self.chance(0.5):
                divisor = f"({self.expression(type_, depth)} | 1)"
            return f"({left} {self.choose('/%')} {divisor})"
        if kind == 6:
            count = self.choose([1, 3, 7, 15, 31, 32, 63, 64, 70])
            if self.chance(0.5):
                count = f"({self.expression(self.choose(INTEGERS), depth)} & 71)"
            return f"({left} {self.choose(['<<', '>>'])} {count})"
        if kind == 7:
            return f"({self.choose('-^')} {left})"
        if kind == 8:
            return f"{self.choose(['min', 'max'])}({left}, {self.operand(type_, depth)})"
        if kind == 9:
            other = self.choose(list(STRUCTS) + FLOATS + ["string"])
            value = self.expression(other, depth)
            if other in FLOATS:
                return f"{type_}(int32(finite({value})))"
            if other == "string":
                return f"{type_}(len({value}))"
            form = self.choose(["(%s).sum()", "summer(%s).sum()", "same(summer(%s).sum)()"])
            return f"{type_}({form % value})"
        return f"{type_}({self.expression(self.choose(INTEGERS), depth)})"

    def floating(self, type_, depth):
        if self.chance(0.3):
            return f"{type_}({self.expression(self.choose(INTEGERS + FLOATS), depth)})"
        left, right = self.expression(type_, depth), self.operand(type_, depth)
        # The conversion forbids a fused multiply-add.
        return f"{type_}({left} {self.choose('+-**/')} {right})"

    def boolean(self, depth):
        if self.chance(0.3):
            left, right = self.expression("bool", depth), self.operand("bool", depth)
            return f"({self.choose(['', '!'])}{left} {self.choose(['&&', '||'])} {right})"
        type_ = self.choose(VALUES)
        left = self.expression(type_, depth)
        if type_ not in SCALARS or type_ == "bool":
            left = f"any({left})" if self.chance(0.2) else left
            return f"({left} {self.choose(['==', '!='])} {self.expression(type_, depth)})"
        if type_ in INTEGERS and self.chance(0.2):
            return f"({left} {self.choose(['& 5', '% 4', '% 3'])} {self.choose(['==', '!='])} 0)"
        sides = [left, self.operand(type_, depth)]
        self.random.shuffle(sides)
        return f"({sides[0]} {self.choose('== != < <= > >='.split())} {sides[1]})"

    def literal(self, type_, depth):
        if type_ in SCALARS:
            return f"{self.choose(['same', 'opaque'])}[{type_}]({self.constant(type_)})"
        if type_ in STRUCTS:
            entries = list(STRUCTS[type_].items())
        else:
            length, element = split_array(type_)
            entries = [(index, element) for index in range(length)]
        self.random.shuffle(entries)
        kept = entries if self.chance(0.5) else entries[: self.random.randrange(len(entries))]
        values = (
            f"{key}: {self.operand(t, depth) if t in SCALARS else self.expression(t, depth - 1)}"
            for key, t in kept
        )
        return f"({type_}{{{', '.join(values)}}})"

    def expression(self, type_, depth):
        """Never a constant."""
        if depth <= 0 or self.chance(0.2):
            if type_ in INTEGERS and self.counters and self.chance(0.3):
                return f"{type_}({self.choose(self.counters)})"
            return self.place(type_, depth) or self.literal(type_, 0)
        depth -= 1
        callable_ = [f for f in self.functions if f[2] == type_]
        if callable_ and self.chance(0.2):
            name, parameters, _ = self.choose(callable_)
            return f"{name}({', '.join(self.expression(t, depth) for t in parameters)})"
        if self.chance(0.1):
            form = ["same({})", "opaque({})", "any({}).({})", "func() {1} {{ return {0} }}()"]
            return self.choose(form).format(self.expression(type_, depth), type_)
        if type_ in INTEGERS:
            return self.integer(type_, depth)
        if type_ in FLOATS:
            return self.floating(type_, depth)
        if type_ == "bool":
            return self.boolean(depth)
        if type_ == "string":
            return f"short({self.expression(type_, depth)} + {self.operand(type_, depth)})"
        return self.literal(type_, depth)

    def declaration(self):
        name, type_, kind = self.new_name("v"), self.choose(VALUES), self.random.randrange(10)
        value = self.expression(type_, 2)
        if kind == 0:
            place = self.place(type_, 1, addressable=True)
            value, type_ = f"&{place}" if place else f"new({value})", f"*{type_}"
        elif kind == 1:
            more = f"{self.expression(type_, 1)}, {self.expression(type_, 1)}"
            value, type_ = f"append([]{type_}{{{value}}}, {more})", f"[]{type_}"
        elif kind == 2:
            key = self.choose(KEYS)
            type_ = f"map[{key}]{type_}"
            value = f"{type_}{{{self.expression(key, 1)}: {value}}}"
        self.variables.append((name, type_))
        return f"{name} := {value}\n_ = {name}"

    def assignment(self):
        types = [self.choose(VALUES) for _ in range(self.choose([1, 1, 2, 2, 3]))]
        if self.chance(0.5):
            types = [types[0]] * len(types)
        places = [self.place(type_, 2) or "_" for type_ in types]
        values = [self.expression(type_, self.choose([0, 3])) for type_ in types]
        if len(types) == 2 and self.chance(0.3):
            values = [f"both({values[1]}, {values[0]})"]
        return f"{', '.join(places)} = {', '.join(values)}"

    def update(self):
        type_ = self.choose(INTEGERS + FLOATS)
        place = self.place(type_, 2)
        if place is None:
            return self.declaration()
        if self.chance(0.2):
            return place + self.choose(["++", "--"])
        operators = "+ - *" if type_ in FLOATS else "+ - * + & | ^ &^"
        return f"{place} {self.choose(operators.split())}= {self.operand(type_, 2)}"

    def report(self, variables):
        shown = (f"*{name}" if type_[0] == "*" else name for name, type_ in variables)
        return f"show({', '.join(shown)})"

    def block(self, depth, prints):
        outer = len(self.variables)
        lines = [self.statement(depth, prints) for _ in range(self.random.randint(1, 5))]
        if prints:
            lines.append(self.report(self.variables[outer:]))
        del self.variables[outer:]
        return "\n".join(lines)

    def loop(self, depth, prints):
        label, counter, count = self.new_name("L"), self.new_name("i"), self.random.randint(1, 4)
        header = self.choose(
            [
                f"{counter} := 0; {counter} < {count}; {counter}++",
                f"{counter} := {count}; {counter} >= 0; {counter} -= 2",
                f"{counter} := range uint8({count})",
                f"{counter} := range upTo({count})",
                f"_, {counter} := range {self.expression('[5]int16', 1)}",
                f"_, {counter} := range {self.constant('string')}",
            ]
        )
        self.counters.append(counter)
        self.loops.append(label)
        body = f"if {counter} == 99 {{ continue {label} }}\n{self.block(depth, prints)}"
        self.counters.pop()
        self.loops.pop()
        return f"{label}:\nfor {header} {{\n{body}\n}}"

    def switch(self, depth, prints):
        type_ = self.choose(INTEGERS)
        values = {self.integer_literal(type_) for _ in range(6)} | set(range(self.choose([0, 6])))
        clauses = [f"case {value}:" for value in sorted(values)] + ["default:"]
        self.random.shuffle(clauses)
        text = f"switch {self.expression(type_, 2)}{self.choose(['', ' & 7'])} {{\n"
        for clause in clauses:
            text += f"{clause}\n{self.block(0, prints) if self.chance(0.4) else ''}\n"
            text += "fallthrough\n" if clause != clauses[-1] and self.chance(0.2) else ""
        return text + "}"

    def closure(self, depth, prints):
        loops, self.loops = self.loops, []
        body, ending = self.block(depth, prints), self.block(0, prints)
        self.loops = loops
        failure = f"if {self.expression('bool', 1)} {{ panic({self.expression('int8', 1)}) }}"
        caught = "show(recover())" if prints else "recover()"
        return f"func() {{\ndefer func() {{\n{caught}\n{ending}\n}}()\n{failure}\n{body}\n}}()"

    def statement(self, depth, prints):
        kind = self.random.randrange(12 if depth > 0 else 7)
        if kind < 2:
            return self.declaration()
        if kind < 4:
            return self.assignment()
        if kind < 6:
            return self.update()
        if kind == 6:
            if not self.loops:
                return self.assignment()
            jump = f"{self.choose(['break', 'continue'])} {self.choose(self.loops)}"
            return f"if {self.expression('bool', 2)} {{ {jump} }}"
        if kind == 7:
            then, otherwise = self.block(depth - 1, prints), self.block(depth - 1, prints)
            return f"if {self.expression('bool', 3)} {{\n{then}\n}} else {{\n{otherwise}\n}}"
        compound = self.choose([self.loop, self.loop, self.switch, self.closure])
        return compound(depth - 1, prints)

    def function(self):
        """One with no effects: it sees only copies of its arguments."""
        name, result = self.new_name("f"), self.choose(VALUES)
        self.variables = [(self.new_name("p"), self.choose(VALUES)) for _ in range(3)]
        parameters = ", ".join(f"{n} {t}" for n, t in self.variables)
        types = [type_ for _, type_ in self.variables]
        body = ""
        if self.chance(0.6):
            early = f"if {self.expression('bool', 1)} {{ return {self.expression(result, 1)} }}"
            body = f"{early}\n{self.statement(self.choose([0, 1]), False)}"
        self.top_level.append(
            f"func {name}({parameters}) {result} {{\n{body}\n"
            f"return {self.expression(result, 2)}\n}}"
        )
        self.functions.append((name, types, result))

    def source(self):
        for _ in range(3):
            self.function()
        self.variables = [(self.new_name("g"), self.choose(VALUES)) for _ in range(4)]
        self.top_level += [f"var {name} {type_}" for name, type_ in self.variables]
        lines = [self.declaration() for _ in range(10)]
        lines += [self.statement(3, True) for _ in range(10)]
        lines.append(self.report(self.variables))
        return "\n".join(self.top_level + [f"func program{self.seed}() {{", *lines, "}"])

    def call(self):
        return f"program{self.seed}()"
