"""Compares prob's answers and times with its peers'. Start it with ./run."""

import json
import os
import random
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import games
import pools

HERE = Path(__file__).parent
PRIME = 998_244_353
PYTHON_PEERS = ("FLINT", "icepool")
# prob on its narrower paths.
SWITCHES = {"AVX2": "PROB_NO_AVX512", "Portable": "PROB_PORTABLE"}
# Not a peer: the exponential is held to a multiple of our own logarithm.
OWN_LOG = "our log"
# The engines take turns, so that a busy spell on the machine slows them alike.
ROUNDS = 5
# An engine sits out the remaining rounds once its times add up to this.
ENOUGH_SECONDS = 10.0
FLOAT_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Row:
    name: str
    job: str
    text: str
    peer: str
    target: float
    # Each with its target, which is 0 for one that is only reported.
    other_peers: tuple[tuple[str, float], ...] = ()
    # The row that OWN_LOG stands for.
    yardstick: "Row | None" = None


def random_text(count: int, bound: int) -> str:
    generator = random.Random(count + bound)
    return " ".join(str(generator.randrange(bound)) for _ in range(count))


def all_rows() -> list[Row]:
    terms, system = random_text(2**20, PRIME), random_text(1000 * 1001, PRIME)
    large_terms = random_text(2**20, 10**9 + 7)
    tail, square = random_text(499_999, PRIME), random_text(500 * 500, PRIME)
    log = Row("Log of a series, 500,000 terms", "series-log", f"1 {tail}", "FLINT", 20)
    return [
        Row("Convolution, 2¹⁹ × 2¹⁹", "convolve", terms, "tfhe-ntt", 1.5, (("ac-library-rs", 7),)),
        Row("Convolution mod 10⁹ + 7, 2¹⁹ × 2¹⁹", "convolve-any", large_terms, "FLINT", 4),
        Row("Inverse of a series, 500,000 terms", "series-inverse", f"1 {tail}", "FLINT", 20),
        log,
        Row("Exp of the same length", "series-exp", f"0 {tail}", OWN_LOG, 0.5, (("FLINT", 0),), log),
        Row("Product of 500,000 linear factors", "product", f"1 {tail}", "FLINT", 8),
        Row("Berlekamp–Massey, 10,000 terms", "recurrence", random_text(10**4, PRIME), "FLINT", 3),
        Row("200 × 200 matrix to the power 10¹⁸", "power", random_text(200**2, PRIME), "FLINT", 4),
        Row("Determinant, n = 500", "determinant", square, "FLINT", 4),
        Row("Inverse of a matrix, n = 500", "inverse", square, "FLINT", 4),
        Row("Dense solve, n = 1000", "solve", system, "FLINT", 2),
        Row("Dense solve in `f64`, n = 1000", "solve-floats", system, "faer", 1.2, (("nalgebra", 2),)),
        Row("Exact absorption, 300 states", "absorb", random_text(295 * 6, 300), "FLINT", 1),
        Row("Exact counts for 10,000 dice", "counts", "10000 6", "FLINT", 2),
        Row("Exact table of `1000d6`", "dice", "1000d6", "icepool", 100),
        Row("Exact table of `100d100`", "dice", "100d100", "icepool", 100),
        Row("Exact table of `100d20kh50`", "dice", "100d20kh50", "icepool", 20),
        Row("Exact chance of `30d6!!kh15 >= 90`", "dice", "30d6!!kh15 >= 90", "icepool", 20),
    ]


def build(folder: str, package: Path, *command: str) -> str:
    """The program that this command of cargo's builds."""
    flags = ["--quiet", "--target-dir", folder, "--manifest-path", str(package / "Cargo.toml")]
    flags += ["--message-format", "json-render-diagnostics"]
    built = subprocess.check_output(["cargo", *command, *flags], text=True)
    programs = (json.loads(line).get("executable") for line in built.splitlines())
    return str(next(program for program in programs if program))


def run(worker: str, row: Row, engine: str, *flags: str) -> tuple[float, list[bytes]]:
    """The engine's least time in a process of its own, and the lines that follow it."""
    if engine == OWN_LOG and row.yardstick:
        return run(worker, row.yardstick, "prob")
    program = [sys.executable, str(HERE / "worker.py")] if engine in PYTHON_PEERS else [worker]
    finished = subprocess.run(
        [*program, row.job, "prob" if engine in SWITCHES else engine, *flags],
        input=row.text.encode(),
        stdout=subprocess.PIPE,
        env={**os.environ, **{name: str(int(path == engine)) for path, name in SWITCHES.items()}},
        check=True,
    )
    seconds, *answer = finished.stdout.split()
    return float(seconds), answer


def agree(row: Row, ours: list[bytes], theirs: list[bytes]) -> bool:
    if not ours or len(ours) != len(theirs):
        return False
    if row.job != "solve-floats":
        return ours == theirs
    a, b = (
        [struct.unpack("d", struct.pack("Q", int(bits, 16)))[0] for bits in answer]
        for answer in (ours, theirs)
    )
    allowed = FLOAT_TOLERANCE * max(map(abs, b))
    return all(abs(x - y) <= allowed for x, y in zip(a, b, strict=True))


def measure(worker: str, row: Row) -> bool:
    """Prints the row's lines, and says whether its answers agree and its target holds."""
    seconds, ours = run(worker, row, "prob", "--answer")
    times = {"prob": [seconds]}
    targets = dict([(row.peer, row.target), *row.other_peers])
    for engine in (*SWITCHES, *targets):
        seconds, theirs = run(worker, row, engine, "--answer")
        times[engine] = [seconds]
        if engine != OWN_LOG and not agree(row, ours, theirs):
            print_cells(row.name, f"WRONG: prob and {engine} disagree")
            return False
    for _ in range(ROUNDS - 1):
        for engine, samples in times.items():
            if sum(samples) < ENOUGH_SECONDS:
                samples.append(run(worker, row, engine)[0])
    least = {engine: 1000 * min(samples) for engine, samples in times.items()}
    first_cells = [row.name, *(f"{least[path]:.1f}" for path in ("prob", *SWITCHES))]
    for peer in sorted(targets, key=least.__getitem__):
        ratio = least[peer] / least["prob"]
        target = f"{targets[peer]}×{' MISSED' * (ratio < targets[peer])}" if targets[peer] else ""
        shown = f"{ratio:,.{2 if ratio < 2 else 1 if ratio < 100 else 0}f}×"
        print_cells(*first_cells, peer, f"{least[peer]:,.1f}", shown, target)
        first_cells = [""] * len(first_cells)
    return all(least[peer] / least["prob"] >= target for peer, target in targets.items())


def print_cells(*cells: str) -> None:
    print("|" + "|".join(f" {cell} " if cell else " " for cell in cells) + "|", flush=True)


def is_named(name: str, words: list[str]) -> bool:
    return not words or any(word.lower() in name.lower() for word in words)


def main() -> int:
    folder, *words = sys.argv[1:]
    rows = [row for row in all_rows() if is_named(f"{row.name} {row.job}", words)]
    chosen = [game for game in games.all_games() if is_named(f"{game.name} Storm", words)]
    dealt = [pool for pool in pools.all_pools() if is_named(f"{pool.name} pools", words)]
    if not rows and not chosen and not dealt:
        print(f"no row's name holds any of: {' '.join(words)}", file=sys.stderr)
        return 2
    verdicts = []
    if rows:
        worker = build(folder, HERE, "bench", "--no-run")
        print_cells("Work", "prob", *SWITCHES, "Peer", "Its time", "Ratio", "Target")
        print("|---|--:|--:|--:|---|--:|--:|--:|", flush=True)
        verdicts += [measure(worker, row) for row in rows]
    if chosen or dealt:
        root = HERE.parent.parent
        prob = build(str(root / "target"), root, "build", "--release", "--bin", "prob")
    if dealt:
        print("\n| Pool | prob | icepool | Ratio | Target |\n|---|--:|--:|--:|--:|", flush=True)
        for cells, holds in (pools.measure(prob, pool) for pool in dealt):
            print_cells(*cells)
            verdicts.append(holds)
    if chosen:
        print("\n| Game | prob | MB | Storm | MB | Ratio | Target |")
        print("|---|--:|--:|--:|--:|--:|--:|", flush=True)
        for cells, holds in (games.measure(prob, game) for game in chosen):
            print_cells(*cells)
            verdicts.append(holds)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
