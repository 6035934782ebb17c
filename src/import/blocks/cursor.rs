//! A place in a line, counted in columns, since a tab may belong to two containers.

/// The columns between tab stops, and by which Python-Markdown nests blocks.
pub const STEP: usize = 4;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    line: &'a str,
    /// The offset of what is left.
    pub at: usize,
    /// The column of that offset.
    column: usize,
    /// The columns of the last tab that are still to be used.
    pub spare: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, at: 0, column: 0, spare: 0 }
    }

    /// What is left, without its indentation.
    pub fn words(&self) -> &'a str {
        self.line[self.at..].trim_start_matches([' ', '\t'])
    }

    pub fn is_blank(&self) -> bool {
        self.words().trim_end().is_empty()
    }

    /// The columns of white space that come next.
    pub fn indent(&self) -> usize {
        let mut end = *self;
        while end.step() {}
        self.spare + end.column - self.column
    }

    /// Passes up to so many columns of white space.
    pub fn outdent(&mut self, columns: usize) {
        let goal = (self.column - self.spare).saturating_add(columns);
        while self.column < goal && self.step() {}
        self.spare = self.column.saturating_sub(goal);
    }

    /// Passes the indentation, and then a marker of so many bytes.
    pub fn pass(&mut self, bytes: usize) {
        self.outdent(usize::MAX);
        self.at += bytes;
        self.column += bytes;
    }

    fn step(&mut self) -> bool {
        self.column = match self.line.as_bytes().get(self.at) {
            Some(b' ') => self.column + 1,
            Some(b'\t') => (self.column + 1).next_multiple_of(STEP),
            _ => return false,
        };
        self.at += 1;
        true
    }
}
