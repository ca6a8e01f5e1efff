// Puzzles for the tests. All but the last are small, with one answer.

/** Lamps at (0,0), (2,0) and (1,1). */
export const AKARI = "3x2\n. 3 .\n. . .\n";

/** 1234 / 3412 / 2143 / 4321, with the last column open. */
export const SUDOKU = "1 2 3 .\n3 4 1 .\n2 1 4 .\n4 3 2 .\n";

/** A loop around both cells. */
export const SLITHERLINK = "2x1\n3 3\n";

/** A double bridge across, and a single one down. */
export const HASHI = "3x2\n2 . 3\n. . 1\n";

/** Sixteen islands of 14 cells, evenly spaced: a search of many seconds. */
export const HARD_NURIKABE = `20x20\n${`${"14 . . . . ".repeat(4)}\n${`${". ".repeat(20)}\n`.repeat(4)}`.repeat(4)}`;
