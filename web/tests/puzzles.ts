// Puzzles for the tests. The small ones have one answer each.

/** An easy one of the usual size. */
export const MAGNETS =
  "8x8:.433.4.4,43...3.2,.3...324,4424.4.3,TTTLRTLRBBBLRBTTTTTLRTBBBBBLRBTTTTLRLRBBBBLRLRTTTLRTLRBBBLRBLRLR";

/** Lamps at r1c1, r1c3 and r2c2. */
export const AKARI = "3x2\n. 3 .\n. . .\n";

/** 1234 / 3412 / 2143 / 4321, with the last column open. */
export const SUDOKU = "1 2 3 .\n3 4 1 .\n2 1 4 .\n4 3 2 .\n";

/** A loop around both cells. */
export const SLITHERLINK = "2x1\n3 3\n";

/** A double bridge across, and a single one down. */
export const HASHI = "3x2\n2 . 3\n. . 1\n";

/** A square board with one number at every so many columns and rows. */
function spacedIslands(side: number, number: number, columns: number, rows: number): string {
  let text = `${side}x${side}\n`;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) text += x % columns === 0 && y % rows === 0 ? `${number} ` : ". ";
    text += "\n";
  }
  return text;
}

/** A search of many seconds. */
export const HARD_NURIKABE = spacedIslands(20, 14, 5, 5);

/** It can be read, but its model is too large. */
export const HUGE_NURIKABE = spacedIslands(100, 9000, 5, 1);
