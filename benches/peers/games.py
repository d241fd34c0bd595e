"""`prob run` beside the Storm model checker, on the models in prism/."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
MEAN = 'R{"r"}=? [F "done"]'
ROUNDS = 3


@dataclass(frozen=True)
class Game:
    name: str
    example: str
    options: str
    stdin: str
    model: str
    size: int
    question: str
    # The fastest of Storm's that gets six digits; or "build", where none gives a result.
    engine: str
    truth: float
    target: float
    most_megabytes: int


def all_games() -> list[Game]:
    plates, fewest, duel = f"300 {'3 ' * 300}", 'R{"r"}min=? [F "done"]', '<<p1>> Pmax=? [F "done"]'
    return [
        Game("Sushi, 300 plates", "sushi-plates", "", plates, "sushi", 300, MEAN, "plain",
             3137.385791003848, 12, 300),
        Game("Walk, n = 300", "walk", "--set n=300", "", "walk", 300, MEAN, "eigen",
             26521.454984131086, 4, 150),
        Game("Walk, n = 1000", "walk", "--set n=1000", "", "walk", 1000, MEAN, "eigen",
             294685.18092571002, 8, 800),
        Game("Ant, in fractions", "ant", "--exact", "", "ant", 0, MEAN, "exact",
             430.0882467166913, 12, 100),
        Game("Pig, in fractions", "pig", "--exact", "", "pig", 0, fewest, "exact",
             12.545232351955443, 6, 100),
        Game("Pig for two", "pig-duel", "", "", "pig-duel", 0, duel, "build",
             0.53059272527374691, 4, 300),
    ]  # fmt: skip


def storm_seconds(game: Game) -> float:
    """To build the model and solve it, without starting Python."""
    storm, environments = import_module("stormpy"), import_module("stormpy.environments")
    text = (HERE / "prism" / f"{game.model}.pm").read_text()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pm")
        path.write_text(text.replace("const int N;", f"const int N={game.size};"))
        start = time.process_time()
        program = storm.parse_prism_program(str(path))
    questions = storm.parse_properties(game.question, program)
    is_exact = game.engine == "exact"
    model = storm.build_model[storm.Rational if is_exact else float](program, questions)
    if game.engine == "build":
        return time.process_time() - start
    setting = environments.exact() if is_exact else storm.Environment()
    if game.engine == "eigen":
        setting.solver().set_linear_equation_solver_type(environments.EquationSolverType.EIGEN)
    found = storm.model_checking(model, questions[0], only_initial_states=True, environment=setting)
    seconds = time.process_time() - start
    value = Fraction(str(found.get_value(next(iter(model.initial_states)))))
    if abs(value / Fraction(game.truth) - 1) > 1e-6:
        sys.exit(f"{game.name}: Storm gives {float(value)}")
    return seconds


def measured(command: list[str], stdin: str) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes and the output."""
    timed = ["/usr/bin/time", "--format", "%U %S %M", *command]
    done = subprocess.run(timed, input=stdin, capture_output=True, text=True, check=True)
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return user + system, kilobytes / 1024, done.stdout


def measure(prob: str, game: Game) -> tuple[list[str], bool]:
    """The row's cells, and whether the answer is right and the targets hold."""
    rules = subprocess.check_output([prob, "examples", game.example], text=True)
    command = [prob, "run", "-e", rules, "--json", *game.options.split()]
    ours, megabytes, output = min(measured(command, game.stdin) for _ in range(ROUNDS))
    figure = next(iter(json.loads(output)["reports"][0]["summary"].values()))["float"]
    if abs(figure / game.truth - 1) > 1e-10:
        return [game.name, f"WRONG: {figure}"], False
    _, their_megabytes, output = measured([sys.executable, __file__, game.name], "")
    theirs = float(output.split()[-1])
    holds = theirs / ours >= game.target and megabytes <= game.most_megabytes
    target = f"{game.target}× in {game.most_megabytes} MB{'' if holds else ' MISSED'}"
    figures = [f"{ours:.2f}", f"{megabytes:.0f}", f"{theirs:.2f}", f"{their_megabytes:.0f}"]
    return [game.name, *figures, f"{theirs / ours:.1f}×", target], holds


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    print(storm_seconds(next(game for game in all_games() if game.name == sys.argv[1])))
