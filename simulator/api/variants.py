"""The `--vs-` options: a job for each variant of a baseline."""

import os
from collections.abc import Iterator
from dataclasses import replace

from simulator.api.options import RuleOptions, VariantOptions
from simulator.api.request import Request
from simulator.api.sources.loading import Cards, listed
from simulator.errors import InputError
from simulator.inputs.problems import Problems, quote
from simulator.runs.job import Job
from simulator.studies.commands.compare import BASELINE


def read_variants(request: Request, job: Job, options: VariantOptions) -> dict[str, Job]:
    """By label. Each has the baseline's seed."""
    variants, problems = dict[str, Job](), Problems()
    usual: RuleOptions = request.options
    for label, changed in _changes(request, options):
        if label in (*variants, BASELINE):
            raise InputError(f"Two variants are called {quote(label)}.")
        with problems.gather(f"The variant {quote(label)}: "):
            own, has_own_cards = usual | changed, "patch" in changed
            if has_own_cards:
                loaded = Cards.load(job.game, own, own["rules"])
            else:
                loaded = request.loaded.under(own["rules"])
            (rules,) = loaded.rule_sets(own["rules"], usual["ban"])
            if "ban" in changed:
                (more,) = loaded.rule_sets(own["rules"], changed["ban"])
                rules = replace(rules, banned=tuple(dict.fromkeys(rules.banned + more.banned)))
            variants[label] = replace(request.job([rules], loaded), seed=job.seed)
    problems.raise_any()
    return variants


def _changes(request: Request, options: VariantOptions) -> Iterator[tuple[str, RuleOptions]]:
    spec = (*listed(request.options["rules"]), request.game.rule_book.default)[0]
    for text in listed(options["vs_rules"]):
        yield text, {"rules": f"{spec},{text.replace(' && ', ',')}"}
    for path in listed(options["vs_cards"]):
        sheets = path.split(" && ") if isinstance(path, str) else path
        yield os.fspath(path), {"cards": sheets, "patch": ()}
    for text in listed(options["vs_patch"]):
        yield text, {"patch": [*listed(request.options["patch"]), text]}
    for path in listed(options["vs_ban"]):
        yield os.fspath(path), {"ban": path}
