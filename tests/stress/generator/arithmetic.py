"""Programs about overflow, shifts, bounds checks and NaN."""

from .control import Function
from .writer import FLOATS, INTEGERS


class Integers(Function):
    STATEMENTS = 3

    def number_types(self):
        types = self.random.choices(INTEGERS, k=2)
        return self.random.choices(types, k=self.choose([2, 3, 4]))

    def simple(self):
        numbers, kind = self.expressions, self.random.randrange(12)
        name, type_ = self.choose(self.assignable)
        if kind < 4:
            return self.assignment(2)
        if kind < 6:
            otherwise = f" else {{ {self.assignment(0)} }}" * self.chance(0.5)
            return f"if {numbers.condition(0)} {{ {self.assignment(1)} }}{otherwise}"
        if kind == 6 and type_ in INTEGERS:
            operator = self.choose(["/", "%", "<<", ">>"])
            return f"{name} {operator}= {numbers.number(type_, 1)}"
        if kind == 7:
            function, count = self.choose([("Mul64", 2), ("Add64", 3), ("Sub64", 3), ("Div64", 3)])
            arguments = [numbers.number("uint64", 0) for _ in range(count)]
            arguments[-1] += "&1" * (function in ("Add64", "Sub64"))
            return f"{{ p, q := bits.{function}({', '.join(arguments)}); note(p); note(q) }}"
        if kind == 8:
            return f"note(uint64(bit({numbers.condition(1)})))"
        type_ = numbers.some_type()
        return numbers.noted(numbers.number(type_, 3), type_)


class Floats(Integers):
    def number_types(self):
        return [self.choose(INTEGERS), *self.random.choices(FLOATS, k=3)]


class Bounds(Function):
    """Indexes that the tests around them prove safe, or very nearly do."""

    STATEMENTS = 3

    def number_types(self):
        return ["int", self.choose(["int", self.choose(INTEGERS)])]

    def opening(self):
        self.expressions.variables[:0] = [("len(s)", "int"), ("len(t)", "int")]
        return ['s, t, u := numbers(c), "bounds, é"[b&3:], [8]int16{1, 2, 3}', "_, _, _ = s, t, u"]

    def index(self):
        name, type_ = self.expressions.variable()
        other = self.expressions.number(type_, 0)
        forms = ["{0}"] * 6 + ["{0}+1", "{0}-1", "{0}+2", "{0}&7", "{0}%8", "{0}>>1", "{0}/2"]
        forms += ["{0}-{1}", "{0}+{1}", "{0}&{1}", "min({0}, {1})", "len(s)-1-int({0})"]
        return self.choose(forms).format(name, other)

    def loop_header(self, counter):
        if self.chance(0.4):
            return super().loop_header(counter)
        forms = [
            "{i} := range {s}",
            "{i} := {n}; {i} {less} len({s}); {i} += {step}",
            "{i} := {n}; {i}+{step} {less} len({s}); {i} += {step}",
            "{i} := {n}; {i} {less} len({s})-{step}; {i}++",
            "{i} := len({s})-{step}; {n} {less} {i}; {i} -= {step}",
            "{i} := {n}; uint({i}) {less} uint(len({s})); {i} -= {step}",
        ]
        header = self.choose(forms).format(
            i=counter,
            s=self.choose("sst"),
            n=self.choose([0, 0, 1, -1, "x0"]),
            less=self.choose(["<", "<", "<="]),
            step=self.choose([1, 1, 2]),
        )
        return header, "int"

    def access(self, sequence, index):
        kind = self.random.randrange(10)
        if kind < 5:
            return f"note(uint64({sequence}[{index}]))"
        if kind == 5 and sequence != "t":
            return f"{sequence}[{index}] += 3"
        if kind == 6 and sequence == "s":
            return f"note(uint64([3]int32(s[min(uint({index}), uint(len(s))):])[2]))"
        forms = ["{0}:", ":{0}", "{0}:{1}", "{1}:{0}", "{0}:{0}+2"]
        forms += ["{1}:{0}:{2}"] * (sequence != "t")
        part = f"{sequence}[{self.choose(forms).format(index, self.index(), self.index())}]"
        if sequence != "u" and self.chance(0.3):
            return f"{sequence} = {part}"
        return f"{{ w := {part}; note(uint64(len(w))); if len(w) > 0 {{ r += int64(w[0]) }} }}"

    def simple(self):
        if self.chance(0.25):
            return self.assignment(1)
        sequence, index = self.choose("ssstu"), self.index()
        guards = ["uint({0}) < uint(len({1}))", "{0} >= 0 && int({0}) < len({1})"] * 2
        guards += ["int({0}) < len({1})", "{0} > 0 && int({0}) <= len({1})", "{0} < 8"]
        guarded = index if self.chance(0.7) else self.index()
        access = self.access(sequence, index)
        if self.chance(0.3):
            return access
        return f"if {self.choose(guards).format(guarded, sequence)} {{ {access} }}"
