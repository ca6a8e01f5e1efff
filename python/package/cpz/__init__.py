"""A constraint solver. `cpz.cp_model` has CP-SAT's modelling API, and `cpz.puzzles` has logic puzzles."""
