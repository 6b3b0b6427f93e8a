#!/usr/bin/env python3
"""Hold Go programs to the expectations that lie beside them. README.md has the conventions."""
import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent.parent / "samples"
TIMEOUT_SECONDS = 120


@dataclass
class Result:
    code: int
    stdout: bytes
    stderr: list[str]


def is_wrong_program(program: Path) -> bool:
    return program.parent.name == "errors"


def run(command: list[str], folder: Path) -> Result:
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                              timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired as late:
        return Result(-1, late.stdout or b"", [f"no answer in {TIMEOUT_SECONDS} s"])
    return Result(done.returncode, done.stdout, done.stderr.decode(errors="replace").splitlines())


def run_with_go(program: Path) -> Result:
    """Build first, since `go run` turns every exit code into 1."""
    with tempfile.TemporaryDirectory() as scratch:
        binary = str(Path(scratch) / program.stem)
        built = run(["go", "build", "-gcflags=-e", "-o", binary, program.name], program.parent)
        if built.code == 0:
            return run([binary], program.parent)
    lines = [line.replace(f"./{program.name}", program.name) for line in built.stderr]
    return Result(built.code, b"", [line for line in lines if not line.startswith("# ")])


def read_expectation(program: Path) -> Result:
    out, err = program.with_suffix(".out"), program.with_suffix(".err")
    code, *stderr = err.read_text().splitlines() if err.exists() else ["0"]
    return Result(int(code), out.read_bytes() if out.exists() else b"", stderr)


def write_expectation(program: Path, result: Result) -> None:
    out, err = program.with_suffix(".out"), program.with_suffix(".err")
    lines = result.stderr
    if not is_wrong_program(program):
        out.write_bytes(result.stdout)
        # What follows the reason is a traceback, whose addresses change.
        reasons = [line for line in lines if line.startswith(("panic: ", "fatal error: "))]
        lines = (reasons or lines)[:1]
    if result.code == 0:
        err.unlink(missing_ok=True)
    else:
        err.write_text("".join(f"{line}\n" for line in [str(result.code), *lines]))


def difference(want: list[str], got: list[str]) -> list[str]:
    return list(unified_diff(want, got, "expected", "actual", lineterm=""))[:60]


def faults(program: Path, got: Result) -> list[str]:
    if not program.with_suffix(".err" if is_wrong_program(program) else ".out").exists():
        return ["it has no expectation yet"]
    want = read_expectation(program)
    found = []
    if got.code != want.code:
        found += [f"exit code {got.code}, expected {want.code}", *got.stderr[:40]]
    if got.stdout != want.stdout:
        texts = (each.stdout.decode(errors="backslashreplace").split("\n") for each in (want, got))
        found += ["standard output differs", *difference(*texts)]
    if is_wrong_program(program):
        return found + difference(want.stderr, got.stderr)
    stderr = "\n".join(got.stderr)
    return found + [f"standard error lacks {line!r}" for line in want.stderr if line not in stderr]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--minigo", type=Path, metavar="BINARY", help="check this minigo")
    mode.add_argument("--go", action="store_true", help="check the expectations with Go")
    mode.add_argument("--write", action="store_true", help="let Go replace those that are wrong")
    parser.add_argument("paths", nargs="*", type=Path, help="programs or folders; by default, all")
    parser.add_argument("--no-optimize", action="store_true", help="pass that flag to minigo")
    arguments = parser.parse_args()

    paths = arguments.paths or [*sorted(filter(Path.is_dir, HERE.iterdir())), SAMPLES]
    programs = [program.resolve() for path in paths
                for program in (sorted(path.glob("*.go")) if path.is_dir() else [path])]
    failed = 0
    for program in programs:
        if arguments.minigo:
            flags = ["--no-optimize"] if arguments.no_optimize else []
            command = [str(arguments.minigo.resolve()), "run", *flags, program.name]
            result = run(command, program.parent)
        else:
            result = run_with_go(program)
        found = faults(program, result)
        if found and arguments.write:
            write_expectation(program, result)
            print(f"wrote {program.parent.name}/{program.stem} (exit code {result.code})")
        elif found:
            failed += 1
            print(f"FAIL {program.parent.name}/{program.name}", *found, sep="\n  ", flush=True)
    print(f"{len(programs) - failed} passed, {failed} failed")
    return 1 if failed or not programs else 0


if __name__ == "__main__":
    sys.exit(main())
