"""The seeded choices that every kind of program makes."""

import random

INTEGERS = ["int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64"]
FLOATS = ["float32", "float64"]


def width(integer):
    return int(integer.lstrip("uint") or 64)


def limits(integer):
    low = 0 if integer[0] == "u" else -(2 ** (width(integer) - 1))
    return low, low + 2 ** width(integer) - 1


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.names = 0

    def choose(self, options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def new_name(self, prefix):
        self.names += 1
        return f"{prefix}{self.seed}_{self.names}"

    def integer_literal(self, type_):
        low, high = limits(type_)
        power = 2 ** self.choose([7, 8, 15, 16, 31, 32, self.random.randrange(width(type_))])
        small = self.random.randint(-2, 10)
        edge = self.choose([low, high, power, power, -power]) + self.choose([-1, 0, 0, 1])
        value = self.choose([small, small, small, edge, edge, self.random.randint(low, high)])
        return (value - low) % (high - low + 1) + low
