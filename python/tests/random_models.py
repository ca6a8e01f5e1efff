"""Seeded random models, built by the same calls on cpz and on CP-SAT, and what each solver says of them."""

import random

MOST_SOLUTIONS_TO_GO_ON = 300


class Draw:
    """A small model that grows by random constraints, each of which CP-SAT takes as valid."""

    def __init__(self, cp_model, seed):
        self.cp_model = cp_model
        self.random = random.Random(seed)
        self.model = cp_model.CpModel()
        self.variables = []
        self.bools = self.several(self.new_bool, 1, 3)
        self.ints = self.several(self.new_int, 2, 3)

    def number(self, least, most):
        return self.random.randint(least, most)

    def several(self, draw, least=1, most=4):
        return [draw() for _ in range(self.number(least, most))]

    def domain(self):
        return self.cp_model.Domain.from_values(self.several(lambda: self.number(-3, 5), 2, 6))

    def new_variable(self, domain):
        self.variables.append(self.model.new_int_var_from_domain(domain, f"x{len(self.variables)}"))
        return self.variables[-1]

    def new_range(self, least, most):
        return self.new_variable(self.cp_model.Domain(least, most))

    def new_bool(self):
        return self.new_range(0, 1)

    def new_int(self):
        if self.number(0, 2) == 0:
            return self.new_variable(self.domain())
        return self.new_range(self.number(-2, 0), self.number(1, 3))

    def literal(self):
        chosen = self.random.choice(self.bools)
        return self.random.choice([chosen] * 5 + [~chosen] * 4 + [self.number(0, 1) == 1])

    def affine(self):
        x = self.random.choice(self.ints * 2 + self.bools)
        return self.random.choice([x, x, x, x + 1, 2 - x, 2 * x - 1, self.number(0, 3)])

    def linear(self):
        terms = self.several(lambda: self.number(-3, 3) * self.random.choice([*self.ints, *self.bools, ~self.bools[0]]))
        return sum(terms) + self.number(-2, 2)

    def natural(self, least=0):
        """A constant or a new variable, of at least this much."""
        if self.number(0, 2) > 0:
            return self.number(least, 3)
        return self.new_range(least, least + self.number(0, 2))

    def interval(self, may_be_absent=True):
        start, size = self.affine(), self.natural()
        is_present = not may_be_absent or self.number(0, 3) == 0
        if isinstance(size, int) and is_present:
            return self.model.new_fixed_size_interval_var(start, size, "")
        if isinstance(size, int):
            return self.model.new_optional_fixed_size_interval_var(start, size, self.literal(), "")
        if is_present:
            return self.model.new_interval_var(start, size, self.affine(), "")
        return self.model.new_optional_interval_var(start, size, self.affine(), self.literal(), "")

    def arcs(self, first_loop):
        nodes = range(self.number(2, 3))
        pairs = [(tail, head) for tail in nodes for head in nodes if tail != head]
        pairs += [(node, node) for node in nodes[first_loop:] if self.number(0, 1)]
        return [(*pair, self.number(0, 1) == 1 if self.number(0, 5) == 0 else self.new_bool()) for pair in pairs]

    def comparison(self):
        left, right = self.linear(), self.affine()
        return self.random.choice([left == right, left != right, left <= right, left >= right, left < right])

    def table(self, add):
        columns = self.several(self.affine, 1, 3)
        return add(columns, self.several(lambda: [self.number(-1, 3) for _ in columns], 0, 12))

    def automaton(self):
        moves = [(state, label, self.number(5, 7)) for state in (5, 6, 7) for label in range(-1, 3)]
        finals = self.several(lambda: self.number(5, 7))
        return self.model.add_automaton(self.several(self.affine), 5, finals, self.random.sample(moves, 9))

    def inverse(self):
        size = self.number(1, 3)
        forward = [self.random.choice([*self.ints, self.new_range(0, size - 1)]) for _ in range(size)]
        return self.model.add_inverse(forward, [self.new_range(0, size - 1) for _ in range(size)])

    def rectangles(self):
        """None is optional, as CP-SAT 9.15 misses solutions in which one is absent."""
        xs = self.several(lambda: self.interval(may_be_absent=False), 2, 3)
        return self.model.add_no_overlap_2d(xs, [self.interval(may_be_absent=False) for _ in xs])

    def cumulative(self):
        intervals = self.several(self.interval, 2, 3)
        return self.model.add_cumulative(intervals, [self.natural() for _ in intervals], self.natural(1))

    def reservoir(self):
        times = self.several(self.affine)
        changes, actives = [self.number(-2, 2) for _ in times], [self.literal() for _ in times]
        levels = self.number(-2, 0), self.number(0, 2)
        if self.number(0, 1):
            return self.model.add_reservoir_constraint(times, changes, *levels)
        return self.model.add_reservoir_constraint_with_active(times, changes, actives, *levels)

    def add_constraint(self):
        """Adds a constraint of a random kind, and returns it. CP-SAT takes a condition only on the simple kinds."""
        model = self.model
        simple_kinds = [
            lambda: model.add(self.comparison()),
            lambda: model.add(self.comparison()),
            lambda: model.add_linear_constraint(self.linear(), self.number(-4, 0), self.number(0, 4)),
            lambda: model.add_linear_expression_in_domain(self.linear(), self.domain()),
            lambda: model.add_bool_or(self.several(self.literal)),
            lambda: model.add_bool_and(self.several(self.literal, 0, 2)),
        ]
        other_kinds = [
            lambda: model.add_bool_xor(self.several(self.literal)),
            lambda: model.add_at_most_one(self.several(self.literal)),
            lambda: model.add_exactly_one(self.several(self.literal)),
            lambda: model.add_implication(self.literal(), self.literal()),
            lambda: model.add_all_different(self.several(self.affine)),
            lambda: model.add_element(self.random.choice(self.ints), self.several(self.affine), self.affine()),
            lambda: self.table(model.add_allowed_assignments),
            lambda: self.table(model.add_forbidden_assignments),
            lambda: model.add_min_equality(self.affine(), self.several(self.linear)),
            lambda: model.add_max_equality(self.affine(), self.several(self.linear)),
            lambda: model.add_abs_equality(self.affine(), self.linear()),
            lambda: model.add_multiplication_equality(self.affine(), self.several(self.affine, 1, 3)),
            lambda: model.add_division_equality(self.affine(), self.affine(), self.natural(1)),
            lambda: model.add_modulo_equality(self.affine(), self.affine(), self.natural(1)),
            lambda: model.add_circuit(self.arcs(0)),
            # Node 1 is always visited, as the presolve of CP-SAT 9.15 may demand a route.
            lambda: model.add_multiple_circuit(self.arcs(2)),
            lambda: model.add_no_overlap(self.several(self.interval, 2, 3)),
            self.automaton,
            self.inverse,
            self.rectangles,
            self.cumulative,
            self.reservoir,
        ]
        if self.number(0, 5) == 0:
            return self.random.choice(simple_kinds)().only_enforce_if(self.several(self.literal, 1, 2))
        return self.random.choice(simple_kinds + other_kinds)()


def solutions(cp_model, solver, draw):
    """The values of the variables in each solution, as often as the solver reports it."""

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append(tuple(map(self.value, draw.variables)))

    found = []
    solver.parameters.enumerate_all_solutions = True
    solver.solve(draw.model, Collector())
    solver.parameters.enumerate_all_solutions = False
    return sorted(found)


def verdicts(cp_model, solver, seed):
    """The solutions, the status and the optimum after each of a few constraints, all from one solver."""
    draw = Draw(cp_model, seed)
    for _ in range(draw.number(1, 3)):
        draw.add_constraint()
        draw.model.clear_objective()
        found = solutions(cp_model, solver, draw)
        draw.random.choice([draw.model.minimize, draw.model.maximize])(draw.linear())
        status = solver.solve(draw.model)
        optimum = round(solver.objective_value) if status == cp_model.OPTIMAL else None
        yield found, solver.status_name(status), optimum
        if len(found) > MOST_SOLUTIONS_TO_GO_ON:
            return
