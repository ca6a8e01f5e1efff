"""cpz beside CP-SAT itself. Set `SEEDS` for a longer run."""

import inspect
import os
import random

import pytest
from ortools.sat.python import cp_model as peer
from random_models import verdicts

from cpz import cp_model


def peer_solver():
    solver = peer.CpSolver()
    solver.parameters.num_workers = 1
    return solver


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 300))))
def test_a_random_model_has_the_same_solutions_status_and_optimum(seed):
    assert list(verdicts(cp_model, cp_model.CpSolver(), seed)) == list(verdicts(peer, peer_solver(), seed))


def test_the_constants_have_the_same_numbers():
    names = [name for name in cp_model.__all__ if name.isupper()]
    assert {name: int(getattr(cp_model, name)) for name in names} == {name: int(getattr(peer, name)) for name in names}


def test_every_way_to_add_a_constraint_has_the_same_names():
    methods = [name for name in vars(peer.CpModel) if name.startswith(("add", "new_", "clear_"))]
    assert len(methods) > 40
    for name in methods:
        ours, theirs = (
            list(inspect.signature(getattr(model(), name)).parameters) for model in (cp_model.CpModel, peer.CpModel)
        )
        assert ours == theirs, name
    assert [
        name for name in vars(peer.CpModel()) if name.startswith(("Add", "New")) and not hasattr(cp_model.CpModel, name)
    ] == []


@pytest.mark.parametrize("seed", range(100))
def test_domains_combine_alike(seed):
    def results(domain_class):
        draw = random.Random(seed)
        a, b = (domain_class.from_values(draw.sample(range(-6, 6), draw.randint(0, 7))) for _ in range(2))
        made = [a.union_with(b), a.intersection_with(b), a.addition_with(b), a.complement(), a.negation()]
        facts = [a.size(), a.is_empty(), a.contains(2), a.is_included_in(b), a.overlaps_with(b), str(a)]
        return [domain.flattened_intervals() for domain in made], facts

    assert results(cp_model.Domain) == results(peer.Domain)
