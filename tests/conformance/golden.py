"""Golden playthroughs. `make golden` writes them again; read the difference before you keep it.

If moves changed, saved runs no longer replay as they were played: raise the game's `rules_version`.
"""

from pathlib import Path

from simulator.games import game_names
from simulator.games.story import Story
from tests.conformance.cases import adapter, case_job
from tests.jobs import make_stepper


def golden_file(game):
    return Path(__file__).parents[1] / "games" / game / "golden.txt"


def playthroughs(game):
    lines = []
    for number, case in enumerate(adapter(game).GOLDEN):
        job = case_job(game, case, players=("scripted", "random" if number else "search:20"))
        stepper = make_stepper(job)
        state = stepper.start(number)
        story = Story(job.game, job.pool, stepper.setup, state, number % 2)
        while not story.finished:
            story.play(stepper.choose(state))
        lines += (row["line"].rstrip() for row in story.rows(0, [f"# {case}"])["story"])
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for name in game_names():
        golden_file(name).write_text(playthroughs(name), "utf-8")
