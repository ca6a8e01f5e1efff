"""Logic puzzles: read any text or link, then solve, count, check, explain, grade, convert or draw it."""

from cpz._native import Board, Fault, NoAnswerError, Puzzle, Rating, Step, generate, kinds, read, read_all

__all__ = ["Board", "Fault", "NoAnswerError", "Puzzle", "Rating", "Step", "generate", "kinds", "read", "read_all"]
