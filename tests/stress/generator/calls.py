"""Programs that pass more than the registers hold, and keep many numbers alive across calls."""

from .control import Function
from .expressions import Expressions
from .writer import FLOATS, INTEGERS

NARROW = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "float32"]


class Calls(Function):
    STATEMENTS = 2

    def __init__(self, seed):
        super().__init__(seed)
        self.struct = self.new_name("T")
        count = self.choose([1, 2, 3, 5])
        self.fields = self.random.choices(NARROW * 2 + INTEGERS + FLOATS, k=count)
        self.lengths = [self.choose([0, 0, 0, 0, 1, 2]) for _ in self.fields]  # 0 for no array.
        self.callee = self.new_name("f")
        self.parameters, self.results = [], []

    def number_types(self):
        types = self.random.sample(INTEGERS, 2) + FLOATS
        weights = self.choose([[4, 4, 1, 1], [1, 1, 1, 8], [1, 1, 1, 1]])
        return self.random.choices(types, weights, k=self.choose([4, 9, 14, 19]))

    def numbers_in(self, name, type_):
        if type_ != self.struct:
            return [(name, type_)]
        return [
            (f"{name}.f{i}" + f"[{length - 1}]" * (length > 0), field)
            for i, (field, length) in enumerate(zip(self.fields, self.lengths))
        ]

    def value(self, numbers, type_):
        if type_ != self.struct:
            return numbers.number(type_, self.choose([0, 0, 0, 1]))
        fields = (
            f"[{n}]{t}{{{n - 1}: {numbers.number(t, 0)}}}" if n else numbers.number(t, 0)
            for t, n in zip(self.fields, self.lengths)
        )
        return f"{self.struct}{{{', '.join(fields)}}}"

    def opening(self):
        fields = (
            f"f{i} {f'[{length}]' if length else ''}{field}"
            for i, (field, length) in enumerate(zip(self.fields, self.lengths))
        )
        types = [type_ for _, type_ in self.assignable]
        types += [self.struct] * (len(types) // 4)
        self.parameters = self.random.choices(types, k=self.choose([1, 3, 8, 9, 12, 18]))
        self.results = self.random.choices(types, k=self.choose([1, 2, 3, 9, 11]))
        inside = Expressions(self)
        for i, type_ in enumerate([self.struct] + self.parameters):
            inside.variables += self.numbers_in(f"p{i}", type_)
        parameters = ", ".join(f"p{i + 1} {type_}" for i, type_ in enumerate(self.parameters))
        returned = (
            "p0" if type_ == self.struct and self.chance(0.5) else self.value(inside, type_)
            for type_ in self.results
        )
        self.top_level += [
            f"type {self.struct} struct {{ {'; '.join(fields)} }}",
            *["//go:noinline"] * self.chance(0.7),
            f"func (p0 {self.struct}) {self.callee}({parameters}) ({', '.join(self.results)}) {{",
            *["defer note(1)"] * self.chance(0.15),
            *(inside.noted(*each) for each in inside.variables if self.chance(0.3)),
            f"return {', '.join(returned)}\n}}",
        ]
        declaration = f"t := {self.value(self.expressions, self.struct)}"
        self.assignable += self.numbers_in("t", self.struct)
        self.expressions.variables[:0] = self.numbers_in("t", self.struct)
        return [declaration, self.invocation()]

    def invocation(self):
        arguments = [
            "t" if type_ == self.struct else self.value(self.expressions, type_)
            for type_ in self.parameters
        ]
        signature = f"{self.callee}({', '.join(self.parameters)}) ({', '.join(self.results)})"
        boxed = f"interface{{ {signature} }}({self.choose(['t', 'new(t)'])})"
        receiver = self.choose(["t", "t", "t", boxed])
        function = f"{receiver}.{self.callee}"
        if self.chance(0.15):
            function = f"opaque({function})"
        elif self.chance(0.15):
            function, arguments = f"{self.struct}.{self.callee}", ["t"] + arguments
        call = f"{function}({', '.join(arguments)})"
        if self.chance(0.1):
            return f"defer {call}"
        places = self.assignable + [("t", self.struct)]
        targets = [self.choose([n for n, t in places if t == type_]) for type_ in self.results]
        return f"{', '.join(targets)} = {call}"

    def simple(self):
        if self.chance(0.2):
            return self.invocation()
        if self.chance(0.3):
            # Moves that form a cycle need a spare register.
            type_ = self.choose(self.assignable)[1]
            names = [n for n, t in self.assignable if t == type_]
            return f"{', '.join(names)} = {', '.join(self.random.sample(names, len(names)))}"
        return self.assignment(2)
