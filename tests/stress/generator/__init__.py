"""Turns seeds into one Go file. A seed's remainder picks its kind of program."""

from . import aliasing, escapes, prelude, values
from .arithmetic import Bounds, Floats, Integers
from .calls import Calls

# Go takes ten times as long to compile a program of Values, so there are few of those.
KINDS = 3 * [
    Integers, Integers, Bounds, Bounds, Floats, aliasing.Aliasing, escapes.Escapes, escapes.Escapes,
    Calls,
] + [values.Values]

MAIN = """
// An argument gives the seed to start from.
func main() {
    first := 0
    if len(os.Args) > 1 {
        fmt.Sscan(os.Args[1], &first)
    }
    for _, each := range programs {
        if each.seed >= first {
            fmt.Println("seed", each.seed)
            each.run()
        }
    }
}
"""


def source_of(seeds, rounds):
    programs = [KINDS[seed % len(KINDS)](seed) for seed in seeds]
    shared = [module.PRELUDE for module in (prelude, aliasing, escapes, values)]
    rows = "".join(f"{{{each.seed}, func() {{ {each.call()} }}}},\n" for each in programs)
    table = f"var programs = []struct {{ seed int; run func() }}{{\n{rows}}}"
    sources = [each.source() for each in programs]
    return "\n".join([*shared, *sources, table, f"const rounds = {rounds}", MAIN])
