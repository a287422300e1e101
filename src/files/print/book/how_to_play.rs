//! The page that gives the rules of one kind.

use super::BookError;
use super::layout::GridRole;
use super::painter::PagePainter;
use crate::engines::Engine;
use crate::files::print::{
    Align, Area, Content, DEEP_SHADE, Figure, Points, SHADE, Style, TextStyle,
};
use crate::vocabulary::{
    Column, Coordinates, Decoration, Kind, Law, Primitive, Relation, Rules, Square, SquareSet,
    Sudoku, Symbol,
};

impl PagePainter<'_, '_> {
    /// The rules of `example` always. The advice and the diagram follow where the page has room for them.
    pub fn rules(&mut self, example: &Sudoku) -> Result<(), BookError> {
        let (body, size, kind) = (self.body, self.book.tiler.frame.text_size(), example.kind());
        let (left, style) = (Align::Left(body.left), TextStyle::regular(size));
        let lettering = self.book.tiler.lettering;
        let mut top = self.heading(self.labels().get("book.how-to-play"))?;
        if self.book.names_kinds() {
            let name = self.block(
                &self.labels().kind(kind),
                TextStyle::bold(1.25 * size),
                body.bottom() - top,
            )?;
            top = self.canvas.paragraph(name, left, top) + 0.4 * size;
        }
        let rules =
            self.block(&self.labels().rules(kind, lettering), style, body.bottom() - top)?;
        top = self.canvas.paragraph(rules, left, top) + 0.8 * size;
        if let Ok(advice) =
            self.block(&self.labels().advice(kind, lettering), style, body.bottom() - top)
        {
            top = self.canvas.paragraph(advice, left, top) + 0.8 * size;
        }
        let (content, caption) = match worked_example(kind) {
            Some((content, working)) => {
                (content, format!("{}{working}", self.labels().get("rules.caption-example")))
            }
            None => {
                let (content, caption) = diagram(example);
                (content, self.labels().get(caption).into())
            }
        };
        self.diagram(top, &content, &caption)
    }

    /// Draws a diagram and its caption below `top`, if they can be large enough.
    fn diagram(&mut self, top: Points, content: &Content, caption: &str) -> Result<(), BookError> {
        let (body, size, kind) =
            (self.body, self.book.tiler.frame.footer_size(), content.symbols.kind());
        // The larger digits of an answer would run into sums and dots.
        let role = if kind.has_items() { GridRole::Puzzle } else { GridRole::Answer };
        let style = Style { notes: true, ..self.book.tiler.style(role) };
        let (room, tall) = (body.bottom() - top - 2.0 * size, 1.0 + style.room_below(kind));
        let side = (0.72 * body.width).max(15.0 * self.least()).min(body.width).min(room / tall);
        let top = top + ((room - side * tall) / 2.0).min(3.0 * size);
        let figure = Figure::new(Area::square(body.centre() - side / 2.0, top, side), kind, style);
        let caption = self.line(caption, TextStyle::regular(size))?;
        if figure.smallest_type() >= self.least() && caption.width() <= body.width {
            self.canvas.grid(&figure, content);
            self.canvas.text(
                &caption,
                Align::Centre(body.centre()),
                top + side * tall + 1.7 * size,
            );
        }
        Ok(())
    }
}

/// A solved puzzle of `kind`, if its rules show in the grid. Where they calculate, the cells of one mark are shaded,
/// and the text tells how those obey it.
fn worked_example(kind: Kind) -> Option<(Content, String)> {
    let is_shown = |it: &Decoration| matches!(it, Decoration::Shade(_));
    let has_marks = kind.columns().any(|it| ![Column::Rules, Column::Regions].contains(&it));
    if !has_marks && kind.star().is_none() && !Rules::bare(kind).decorations().iter().any(is_shown)
    {
        return None;
    }
    let puzzle = Engine::example(kind)?;
    let solution = puzzle.solution();
    let mut content = Content { symbols: solution.clone(), ..Content::puzzle(puzzle.clues()) };
    let law = |primitive| match primitive {
        Primitive::Sum(sum) => Some((Law::Total(sum.total?), sum.squares)),
        Primitive::Bond(bond) if bond.sort.is_drawn => Some((bond.law, bond.squares)),
        _ => None,
    };
    let worked = |(law, squares): (Law, Vec<Square>)| {
        let digits = Vec::from_iter(squares.iter().filter_map(|&square| solution.get(square)));
        (law.worked(&digits), squares)
    };
    let marks = solution.rules().primitives().into_iter().filter_map(law).map(worked);
    // About three numbers make the best example.
    let Some((working, squares)) =
        marks.min_by_key(|(working, _)| working.chars().count().abs_diff(12))
    else {
        return Some((content, String::new()));
    };
    let ink = if content.drawing.tints.is_empty() { SHADE } else { DEEP_SHADE + SHADE };
    content.drawing.tints.push((ink, squares.iter().collect()));
    Some((content, format!(": {working}")))
}

/// A picture of the rules of `example` that gives none of its answer away, and the label of its caption.
fn diagram(example: &Sudoku) -> (Content, &'static str) {
    let kind = example.kind();
    let empty = Content::puzzle(&example.with_cells(vec![None; kind.cells()]));
    let shows_a_rule = |it: &Decoration| !matches!(it, Decoration::Border(_) | Decoration::Words);
    if kind.is_plain_size() && kind.constraints().count() == 0 {
        (three_houses(example), "rules.caption-houses")
    } else if example.rules().decorations().iter().any(shows_a_rule) {
        (empty, "rules.caption-empty")
    } else {
        (peers(example), "rules.caption-peers")
    }
}

/// One row, one column and one box of a solved grid, shaded.
fn three_houses(example: &Sudoku) -> Content {
    const SHUFFLED: [u8; 16] = [5, 12, 2, 8, 15, 1, 10, 9, 4, 14, 7, 16, 3, 11, 6, 13];
    let (kind, (tall, wide)) = (example.kind(), example.kind().box_shape());
    let (side, order) = (
        kind.side(),
        Vec::from_iter(SHUFFLED.into_iter().filter(|&it| usize::from(it) <= kind.side())),
    );
    let cell = |Coordinates { row, column }| {
        let is_shown = row == 1 || column == side - 2 || (row >= side - tall && column < wide);
        // Shifting one row by a box for each row, and by one for each band, fills a grid without a clash.
        Symbol::new(order[(column + wide * row + row / tall) % side]).filter(|_| is_shown)
    };
    let mut content = Content::puzzle(
        &example.with_cells(kind.sheet().squares().map(|it| cell(kind.sheet().coordinates(it)))),
    );
    content.drawing.tints = vec![(SHADE, content.bold)];
    content
}

/// One digit, in a cell that two grids of a samurai share. The cells that cannot repeat it are shaded.
fn peers(example: &Sudoku) -> Content {
    let (rules, sheet) = (example.rules(), example.kind().sheet());
    let centre = sheet.at(sheet.side() / 3, sheet.side() / 3).unwrap_or(Square::new(0));
    let regions = rules.houses().into_iter().map(|region| region.squares);
    let pairs = rules
        .pairs()
        .filter(|pair| pair.relation == Relation::Differ)
        .map(|pair| pair.squares.to_vec());
    let mut shaded =
        SquareSet::from_iter(regions.chain(pairs).filter(|it| it.contains(&centre)).flatten());
    shaded.remove(centre);
    let grid = example
        .with_cells(sheet.squares().map(|square| Symbol::new(3).filter(|_| square == centre)));
    let mut content = Content::puzzle(&grid);
    content.drawing.tints = vec![(SHADE, shaded)];
    content
}

#[cfg(test)]
mod tests {
    use crate::vocabulary::{Kind, Rules, Sudoku};

    #[test]
    fn the_diagram_keeps_the_rule_that_it_shows() {
        for (kind, cells) in [("4x4", 11), ("6x6", 17), ("9x9", 26), ("16x16", 47)] {
            let kind: Kind = kind.parse().unwrap();
            let digits = super::three_houses(&Sudoku::from_values(
                Rules::bare(kind).into(),
                &vec![0; kind.cells()],
            ))
            .symbols;
            assert_eq!((digits.clash(), digits.clue_count()), (None, cells));
        }
    }
}
