//! The rules of four in a row, and which moves are worth a thought.

pub const COLUMNS: usize = 7;
const ROWS: usize = 6;
/// The host chooses among this many of the best columns, so that it plays sensibly and can still be beaten.
const SHORTLIST: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Host,
    Chat,
}

/// A column and a row, counted from the bottom left.
type Cell = (usize, usize);

#[derive(Clone, Debug, Default)]
pub struct Grid {
    columns: [Vec<Side>; COLUMNS],
    last: Option<Cell>,
}

impl Grid {
    pub fn open_columns(&self) -> Vec<usize> {
        (0..COLUMNS).filter(|column| self.columns[*column].len() < ROWS).collect()
    }

    pub fn drop_disc(&mut self, column: usize, side: Side) {
        self.last = Some((column, self.columns[column].len()));
        self.columns[column].push(side);
    }

    pub fn has_won(&self, side: Side) -> bool {
        self.winning_line(side).is_some()
    }

    /// The columns in which a disc would win at once.
    pub fn winning_columns(&self, side: Side) -> Vec<usize> {
        self.open_columns().into_iter().filter(|column| self.after(*column, side).has_won(side)).collect()
    }

    /// A win if the host has one, or else the best of the columns that do not let chat win at once.
    pub fn shortlist(&self) -> Vec<usize> {
        let is_safe = |column: &usize| self.after(*column, Side::Host).winning_columns(Side::Chat).is_empty();
        let safe = self.open_columns().into_iter().filter(is_safe).collect();
        let options =
            [self.winning_columns(Side::Host), safe, self.winning_columns(Side::Chat), self.open_columns()];
        let mut columns = options.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default();
        columns.sort_by_key(|column| std::cmp::Reverse(self.after(*column, Side::Host).promise()));
        columns.truncate(SHORTLIST);
        columns
    }

    /// From the top, as `Board::rows` has them. The winning line stands out, or else the last disc.
    pub fn rows(&self) -> Vec<String> {
        let line = self.winning_line(Side::Host).or(self.winning_line(Side::Chat));
        let marked = line.map_or(Vec::from_iter(self.last), Vec::from);
        let letter = |cell: Cell| match (self.at(cell), marked.contains(&cell)) {
            (None, _) => '.',
            (Some(Side::Host), is_marked) => {
                if is_marked {
                    'H'
                } else {
                    'h'
                }
            }
            (Some(Side::Chat), is_marked) => {
                if is_marked {
                    'C'
                } else {
                    'c'
                }
            }
        };
        (0..ROWS).rev().map(|row| (0..COLUMNS).map(|column| letter((column, row))).collect()).collect()
    }

    fn at(&self, (column, row): Cell) -> Option<Side> {
        self.columns[column].get(row).copied()
    }

    fn after(&self, column: usize, side: Side) -> Self {
        let mut grid = self.clone();
        grid.drop_disc(column, side);
        grid
    }

    fn winning_line(&self, side: Side) -> Option<[Cell; 4]> {
        lines().find(|line| line.iter().all(|cell| self.at(*cell) == Some(side)))
    }

    /// How much nearer the host is than chat to completing the lines that only one of them is on.
    fn promise(&self) -> i32 {
        let worth = |line: [Cell; 4]| {
            let count = |side| line.iter().filter(|cell| self.at(**cell) == Some(side)).count() as i32;
            match (count(Side::Host), count(Side::Chat)) {
                (own, 0) => own * own,
                (0, theirs) => -theirs * theirs,
                _ => 0,
            }
        };
        lines().map(worth).sum()
    }
}

/// Every four cells in a row.
fn lines() -> impl Iterator<Item = [Cell; 4]> {
    let starts = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)));
    starts.flat_map(|(column, row)| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().filter_map(move |(right, up): (usize, isize)| {
            let line =
                [0, 1, 2, 3].map(|step| (column + step * right, row.wrapping_add_signed(step as isize * up)));
            (line[3].0 < COLUMNS && line[3].1 < ROWS).then_some(line)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Chat moves first.
    fn played(columns: &str) -> Grid {
        let mut grid = Grid::default();
        for (column, side) in columns.bytes().zip([Side::Chat, Side::Host].into_iter().cycle()) {
            grid.drop_disc(usize::from(column - b'1'), side);
        }
        grid
    }

    #[test]
    fn four_win_in_every_direction() {
        assert_eq!(lines().count(), 69);
        for columns in ["1122334", "1212121", "12233434474", "76655454414"] {
            assert!(played(columns).has_won(Side::Chat), "{columns}");
            assert!(!played(&columns[..columns.len() - 1]).has_won(Side::Chat), "{columns}");
        }
        assert_eq!(played("1122334").rows()[4..], ["hhh....", "CCCC..."]);
    }

    #[test]
    fn the_host_wins_before_it_blocks_and_blocks_before_anything_else() {
        assert_eq!(played("12121").shortlist(), [0]);
        assert_eq!(played("7212121").shortlist(), [1]);
        assert_eq!(played("4").shortlist().len(), SHORTLIST);
    }
}
