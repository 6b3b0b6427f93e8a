"""Programs whose inputs decide which of their pointers and slices share memory."""

from .control import Function

PRELUDE = """
type pair struct{ x, y int32 }

type record struct {
    n     int32
    pair  pair
    cells [6]int32
    bytes [12]byte
}

var shared record

func either[T any](n int64, x, y T) T {
    if n&1 == 0 {
        return x
    }
    return y
}

func addTo(to, from *int32) { *to += *from; *to ^= *from >> 1 }

//go:noinline
func flipped(p *pair) pair { return pair{p.y, p.x + 1} }

//go:noinline
func noteRecord(r record) {
    note(uint64(r.n) + uint64(r.pair.x)<<16 + uint64(r.pair.y)<<32)
    for i, cell := range r.cells {
        note(uint64(cell) + uint64(r.bytes[i])<<32 + uint64(r.bytes[i+6])<<40)
    }
}
"""


class Aliasing(Function):
    STATEMENTS = 3

    def number_types(self):
        return ["int32", "int"]

    def record(self):
        return self.choose(["v", "v", "(*p)", "(*p)", "(*q)", "shared"])

    def index(self):
        return self.choose(["0", "1", "2", f"{self.expressions.number('int', 0)}&3"])

    def pair(self):
        cells = f"(*(*pair)(unsafe.Pointer(&{self.record()}.cells[{self.choose('024')}])))"
        return self.choose([f"{self.record()}.pair", f"{self.record()}.pair", cells])

    def cell(self):
        record, index = self.record(), self.index()
        fields = [f"{record}.n", f"{self.pair()}.{self.choose('xy')}", f"{record}.cells[{index}]"]
        return self.choose(fields + ["*m", "*m", f"s[{index}]", f"s[{index}]", "x0"])

    def opening(self):
        other = self.choose(["&shared", "new(record)", "&v"])
        return [
            "v := record{n: 1, pair: pair{2, 3}, cells: [6]int32{4, 5, 6, 7, 8, int32(a)}}",
            f"p := {self.choose(['&v', 'new(record)', f'either(a, &v, {other})'])}",
            f"q := {self.choose(['p', '&shared', f'either(b, p, {other})'])}",
            f"m, s := &{self.record()}.cells[c&3], {self.record()}.cells[b>>1&1:]",
            "v.bytes = [12]byte{1, 0x82, 3, 0xf4, 5, 0x96, 7, 0xa8, 9, 0xba, 11, byte(b)}",
            "_, _, _, _, _ = v, p, q, m, s",
        ]

    def byte_access(self):
        bytes_, bits = f"{self.record()}.bytes[{self.index()}:]", self.choose([16, 32, 64])
        order = f"binary.{self.choose(['Little', 'Big'])}Endian"
        type_ = self.choose(["int8", "uint8", "int16", "uint16"])
        part = f"(*[2]{type_})(unsafe.Pointer(&{self.cell()}))[{self.choose('01')}]"
        return self.choose([
            f"{order}.PutUint{bits}({bytes_}, {self.expressions.number(f'uint{bits}', 1)})",
            f"note(uint64({order}.Uint{bits}({bytes_})))",
            f"{part} = {self.expressions.number(type_, 1)}",
            f"note(uint64({part}))",
        ])

    def bytewise_access(self):
        """A number that moves a byte at a time, sometimes with one byte out of place."""
        count, first = self.choose([2, 2, 3, 4, 4, 8]), self.random.randrange(4)
        record, type_ = self.record(), self.choose(["uint64", "int64", "uint32", "int32", "uint16"])
        places = [f"{record}.bytes[{first + i}]" for i in range(count)][:: self.choose([1, -1])]
        if self.chance(0.3):
            places[self.random.randrange(count)] = f"{self.record()}.bytes[{self.index()}]"
        parts = [(place, 8 * i) for i, place in enumerate(places)][:: self.choose([1, -1])]
        if self.chance(0.5):
            number = " | ".join(f"{type_}({place})<<{shift}" for place, shift in parts)
            return f"note(uint64({number}))"
        stores = "; ".join(f"{place} = byte(n >> {shift})" for place, shift in parts)
        return f"{{ n := {type_}(a*0x1234567891 - b); {stores} }}"

    def change(self):
        x, y, pair, record = self.cell(), self.cell(), self.pair(), self.record()
        cells = f"{self.record()}.cells"
        return self.choose([
            f"{x} = {self.expressions.operand('int32', 1)}",
            f"{x} = {self.expressions.operand('int32', 0)}",
            f"{x} += {y} + 1",
            f"{x}, {y} = {y}+1, {x}",
            f"{{ old := {x}; {y}++; {x} = old }}",
            f"addTo(&{x}, &{y})",
            f"m = &{x}",
            f"{pair} = {self.choose([self.pair(), f'pair{{{x}, {y}}}', f'flipped(&{pair})'])}",
            f"{pair} = pair{{{pair}.y, {pair}.x}}",
            f"{record} = {self.choose([self.record(), f'record{{n: {x}, pair: {pair}}}'])}",
            f"{cells} = [6]int32{{{x}, {y}, {record}.cells[0]}}",
            f"*(*[4]int32)(s) = [4]int32({cells}[{self.choose('012')}:])",
            f"copy(s[{self.index()}:], {cells}[{self.index()}:])",
            self.choose([f"clear(s[{self.index()}:])", f"_ = append(s[:1], {x}, {y})"]),
            f"for i, e := range {self.choose([cells, 's', '&' + cells])} {{ s[(i+1)&3] += e }}",
            self.choose(["p, q = q, p", f"p = &{record}", f"s = {cells}[1:]"]),
            self.byte_access(),
            self.bytewise_access(),
            self.bytewise_access(),
        ])

    def simple(self):
        if self.chance(0.5):
            return self.change()
        watched = self.cell()
        return f"r += int64({watched})\n{self.change()}\nr = r*3 + int64({watched})"

    def closing(self):
        return [f"noteRecord({each})" for each in ("v", "*p", "shared") if self.chance(0.8)]
