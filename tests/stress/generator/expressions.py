"""Expressions on numbers. None is a constant, has an effect or can panic."""

from .writer import FLOATS, INTEGERS, width

COMPARISONS = ["==", "!=", "<", "<", "<=", ">", ">="]


class Expressions:
    def __init__(self, writer):
        self.writer = writer
        self.choose, self.chance = writer.choose, writer.chance
        self.variables = []  # Pairs of name and type. The latest are used the most.

    def variable(self):
        return self.choose(self.variables[-2:] if self.chance(0.35) else self.variables)

    def some_type(self):
        return self.variable()[1]

    def constant(self, type_):
        if type_ in FLOATS:
            return f"({self.choose([0, 0, 1, -1, 2, 0.5, 0.1, 3, 1e30])})"
        value = self.writer.integer_literal(type_)
        return str(value) if value >= 0 else f"({value})"

    def operand(self, type_, depth):
        return self.constant(type_) if self.chance(0.45) else self.number(type_, depth)

    @staticmethod
    def converted(text, source, target):
        if source in FLOATS and target in INTEGERS:
            text, source = f"whole(float64({text}))", "int64"
        return text if source == target else f"{target}({text})"

    def number(self, type_, depth):
        if depth <= 0 or self.chance(0.15):
            name, source = self.variable()
            if source != type_:
                name, source = self.variable()
            return self.converted(name, source, type_)
        if self.chance(0.15):
            source = self.choose(INTEGERS) if self.chance(0.5) else self.some_type()
            return self.converted(self.number(source, depth - 1), source, type_)
        return (self.floating if type_ in FLOATS else self.integer)(type_, depth - 1)

    def integer(self, type_, depth):
        left, kind = self.number(type_, depth), self.writer.random.randrange(16)
        if kind < 7:
            sides = [left, self.operand(type_, depth)][:: self.choose([1, 1, -1])]
            return f"({sides[0]} {self.choose('+ + + - - * & & | ^ &^'.split())} {sides[1]})"
        if kind < 9:
            divisor = self.writer.integer_literal(type_) or 10
            if self.chance(0.25):
                divisor = f"({self.number(type_, 0)} | 1)"
            return f"({left} {self.choose('/%')} {divisor})"
        if kind < 12:
            return f"({left} {self.choose(['<<', '>>', '>>'])} {self.shift_count(type_)})"
        if kind == 12:
            return f"{self.choose(['min', 'max'])}({left}, {self.operand(type_, depth)})"
        if kind == 13:
            if self.chance(0.3):
                return f"{type_}(bit({self.condition(0)}))"
            return f"({self.choose('-^')}{left})"
        return self.rotation(type_) if kind == 14 else self.bit_function(type_, left)

    def shift_count(self, type_):
        bits = width(type_)
        if self.chance(0.55):
            return self.choose([1, 2, 3, bits // 2, bits - 1, bits, 31, 32, 63, 64])
        if self.chance(0.5):
            return self.number(self.choose(["uint", "uint8", "uint32"]), 0)
        return f"({self.number(self.choose(INTEGERS), 0)} & {self.choose([7, 31, 63, 127])})"

    def rotation(self, type_):
        """Or something that only looks like one."""
        inner = self.choose([type_, "uint32", "uint64"])
        x, bits = self.number(inner, 0), self.choose([width(inner)] * 3 + [32, 64])
        count = self.writer.random.randrange(bits)
        return f"{type_}({x}<<{count} {self.choose('||^+')} {x}>>{bits - count})"

    def bit_function(self, type_, operand):
        bits = self.choose([8, 16, 32, 64])
        names = ["Len", "OnesCount", "LeadingZeros", "TrailingZeros", "Reverse", "RotateLeft"]
        name = self.choose(names + ["RotateLeft"] + ["ReverseBytes"] * (bits > 8))
        count = f", {self.operand('int', 0)}" if name == "RotateLeft" else ""
        return f"{type_}(bits.{name}{bits}(uint{bits}({operand}){count}))"

    def floating(self, type_, depth):
        left, kind = self.number(type_, depth), self.writer.random.randrange(10)
        if kind < 5:
            sides = [left, self.operand(type_, depth)][:: self.choose([1, -1])]
            # The conversion forbids a fused multiply-add.
            return f"{type_}({sides[0]} {self.choose('+-*/')} {sides[1]})"
        if kind == 5:
            return f"(-{left})"
        if kind == 6:
            return f"{self.choose(['min', 'max'])}({left}, {self.operand(type_, depth)})"
        if kind == 7:
            others = f"{self.operand('float64', 0)}, {self.operand('float64', 0)}"
            return f"{type_}(math.FMA(float64({left}), {others}))"
        name = self.choose(["Abs", "Sqrt", "Floor", "Ceil", "Trunc", "RoundToEven", "Round"])
        return f"{type_}(math.{name}(float64({left})))"

    def condition(self, depth):
        if depth > 0 and self.chance(0.3):
            both = f"{self.condition(depth - 1)} {self.choose(['&&', '||'])} {self.condition(0)}"
            return self.choose(["(%s)", "!(%s)", "same(%s)"]) % both
        type_ = self.some_type() if self.chance(0.85) else self.choose(["uint", "uint8", "int"])
        left = self.number(type_, self.choose([0, depth]))
        if type_ in INTEGERS and self.chance(0.15):
            return f"{left}{self.choose(['&1', '&6', '%2', '%4', '%3'])} {self.choose('=!')}= 0"
        test = f"{left} {self.choose(COMPARISONS)} {self.operand(type_, 0)}"
        return f"!({test})" if self.chance(0.15) else test

    @staticmethod
    def noted(text, type_):
        return f"noteFloat(float64({text}))" if type_ in FLOATS else f"note(uint64({text}))"
