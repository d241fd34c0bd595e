"""Compares prob's answers and times with its peers'. Start it with ./run."""

import json
import os
import random
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
PRIME = 998_244_353
PYTHON_PEERS = ("FLINT", "icepool")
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
    # Reported, but held to no target.
    other_peers: tuple[str, ...] = ()


def random_text(count: int, bound: int) -> str:
    generator = random.Random(count + bound)
    return " ".join(str(generator.randrange(bound)) for _ in range(count))


def all_rows() -> list[Row]:
    terms, system = random_text(2**20, PRIME), random_text(1000 * 1001, PRIME)
    large_terms = random_text(2**20, 10**9 + 7)
    return [
        Row("convolve 2^19, mod 998244353", "convolve", terms, "ac-library-rs", 7, ("tfhe-ntt",)),
        Row("convolve 2^19, mod 10^9+7", "convolve-any", large_terms, "FLINT", 4),
        Row("200x200 to the power 10^18", "power", random_text(200 * 200, PRIME), "FLINT", 4),
        Row("solve 1000, mod 998244353", "solve", system, "FLINT", 2),
        Row("solve 1000, f64", "solve-floats", system, "nalgebra", 2, ("faer",)),
        Row("exact absorption, 300 states", "absorb", random_text(295 * 6, 300), "FLINT", 1),
        Row("exact counts, 10000d6", "counts", "10000 6", "FLINT", 2),
        Row("dice 1000d6", "dice", "1000d6", "icepool", 100),
        Row("dice 100d100", "dice", "100d100", "icepool", 100),
        Row("dice 100d20kh50", "dice", "100d20kh50", "icepool", 20),
        Row("dice 30d6!!kh15 >= 90", "dice", "30d6!!kh15 >= 90", "icepool", 20),
    ]


def build_worker(folder: str) -> str:
    command = ["cargo", "bench", "--no-run", "--quiet", "--target-dir", folder]
    command += ["--manifest-path", str(HERE / "Cargo.toml")]
    command += ["--message-format", "json-render-diagnostics"]
    built = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    programs = (json.loads(line).get("executable") for line in built.stdout.splitlines())
    return str(next(program for program in programs if program))


def run(worker: str, row: Row, engine: str, *flags: str) -> tuple[float, list[bytes]]:
    """The engine's least time in a process of its own, and the lines that follow it."""
    program = [sys.executable, str(HERE / "worker.py")] if engine in PYTHON_PEERS else [worker]
    is_portable = engine == "portable"
    finished = subprocess.run(
        [*program, row.job, "prob" if is_portable else engine, *flags],
        input=row.text.encode(),
        stdout=subprocess.PIPE,
        env={**os.environ, "PROB_PORTABLE": str(int(is_portable))},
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
    """Prints the row's line, and says whether its answers agree and its target holds."""
    seconds, ours = run(worker, row, "prob", "--answer")
    times = {"prob": [seconds]}
    for engine in ("portable", row.peer, *row.other_peers):
        seconds, theirs = run(worker, row, engine, "--answer")
        times[engine] = [seconds]
        if not agree(row, ours, theirs):
            print(f"{row.name:<30} WRONG: prob and {engine} disagree", flush=True)
            return False
    for _ in range(ROUNDS - 1):
        for engine, samples in times.items():
            if sum(samples) < ENOUGH_SECONDS:
                samples.append(run(worker, row, engine)[0])
    least = {engine: 1000 * min(samples) for engine, samples in times.items()}
    ratio = least[row.peer] / least["prob"]
    holds = ratio >= row.target
    print(
        f"{row.name:<30}{least['prob']:>8.1f}{least['portable']:>10.1f}  {row.peer:<14}"
        f"{least[row.peer]:>8.1f}{ratio:>8.1f}x{row.target:>6}x  {'ok' if holds else 'MISSED'}"
        + "".join(f"  ({peer} {least[peer]:.1f})" for peer in row.other_peers),
        flush=True,
    )
    return holds


def main() -> int:
    folder, *words = sys.argv[1:]
    rows = [row for row in all_rows() if not words or any(word in row.name for word in words)]
    if not rows:
        print(f"no row's name holds any of: {' '.join(words)}", file=sys.stderr)
        return 2
    worker = build_worker(folder)
    print(
        f"{'least times in ms':<30}{'prob':>8}{'portable':>10}  {'peer':<14}"
        f"{'time':>8}{'ratio':>9}{'target':>7}",
        flush=True,
    )
    verdicts = [measure(worker, row) for row in rows]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
