//! Tables as plain text.

/// The lines in aligned columns: the first `left` of them to the left, and the others to the right.
pub fn columns(lines: &[Vec<String>], left: usize) -> String {
    let width = |column: usize| lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for line in lines {
        let mut cells = Vec::new();
        for (column, (cell, &width)) in line.iter().zip(&widths).enumerate() {
            cells.push(if column < left { format!("{cell:<width$}") } else { format!("{cell:>width$}") });
        }
        text += cells.join("  ").trim_end();
        text.push('\n');
    }
    text
}
