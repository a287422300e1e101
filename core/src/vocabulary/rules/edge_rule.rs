//! What the rules share whose marks stand on the edge between two cells.

use itertools::Itertools;

use super::{BondRule, Decoration, EdgeSign, FPuzzles, ItemRule, Relabelling, Room, Rule, Setting};
use crate::runtime::Stream;
use crate::vocabulary::{
    Bond, BondSort, BySquare, Item, ItemValue, Law, Primitive, Rules, Sheet, Square, Successors,
    Symbol, Technique,
};

/// A cell has no more marks than this on its sides, unless the rule shows all of them.
const MOST_AROUND: usize = 3;

pub struct EdgeRule {
    /// The name of each of its `marks` as an item.
    pub names: &'static [&'static str],
    pub marks: &'static [EdgeMark],
    /// How players speak of an edge without a mark, if the rule shows all of them.
    pub unmarked: Option<&'static BondSort>,
    pub relabelling: Relabelling,
    pub fpuzzles: FPuzzles,
}

pub struct EdgeMark {
    pub sort: BondSort,
    pub sign: EdgeSign,
    /// Whether it may stand between the digit of its first cell and that of its second.
    pub joins: fn(usize, usize) -> bool,
}

impl EdgeRule {
    /// Each of its items among `rules`, as two squares and a mark.
    fn marked<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = ([Square; 2], &'static EdgeMark)> {
        self.names.iter().zip(self.marks).flat_map(move |(name, mark)| {
            let items = rules.named(std::slice::from_ref(name));
            items.map(move |item| ([item.squares[0], item.squares[1]], mark))
        })
    }

    /// The edges of the grid that have none of its marks.
    fn bare_edges(&self, rules: &Rules) -> impl Iterator<Item = [Square; 2]> {
        let marked = self.marked(rules).map(|([a, b], _)| [a.min(b), a.max(b)]);
        let marked = marked.sorted_unstable().collect_vec();
        edges(rules.kind().sheet()).filter(move |edge| marked.binary_search(edge).is_err())
    }

    fn joins(&self, a: usize, b: usize) -> bool {
        self.marks.iter().any(|mark| (mark.joins)(a, b))
    }

    /// The items that may stand on `edge` in `solution`.
    fn items_on(
        &self,
        [a, b]: [Square; 2],
        solution: &BySquare<Symbol>,
    ) -> impl Iterator<Item = Item> {
        self.names.iter().zip(self.marks).filter_map(move |(&name, mark)| {
            let ways = [[a.min(b), a.max(b)], [a.max(b), a.min(b)]];
            let fits =
                |&[a, b]: &[Square; 2]| (mark.joins)(solution[a].value(), solution[b].value());
            Some(Item {
                squares: ways.into_iter().find(fits)?.into(),
                name,
                value: ItemValue::None,
            })
        })
    }

    fn any_item_on(
        &self,
        edge: [Square; 2],
        solution: &BySquare<Symbol>,
        stream: &mut Stream,
    ) -> Option<Item> {
        self.items_on(edge, solution).min_by_key(|_| stream.word())
    }

    /// Whether its marks point one way.
    fn is_directed(&self) -> bool {
        self.marks[0].sign == EdgeSign::Greater
    }
}

/// Every two squares that share an edge, with the lower first.
fn edges(sheet: Sheet) -> impl Iterator<Item = [Square; 2]> {
    itertools::iproduct!(sheet.squares(), [(0, 1), (1, 0)])
        .filter_map(move |(square, step)| Some([square, sheet.step(square, step)?]))
}

impl Rule for EdgeRule {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        self.fpuzzles
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let digits = rules.kind().digits();
        for (name, mark) in self.names.iter().zip(self.marks) {
            let table = Successors::new(digits, mark.joins);
            for item in rules.named(&[name]) {
                let squares = item.squares.clone();
                primitives.push(Primitive::Bond(Bond {
                    sort: &mark.sort,
                    law: Law::Steps(table),
                    squares,
                }));
            }
        }
        if let Some(sort) = self.unmarked {
            let table = Successors::new(digits, |a, b| !self.joins(a, b));
            let bond =
                |edge: [Square; 2]| Bond { sort, law: Law::Steps(table), squares: edge.into() };
            primitives.extend(self.bare_edges(rules).map(bond).map(Primitive::Bond));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations
            .extend(self.marked(rules).map(|(edge, mark)| Decoration::Edge(edge, mark.sign)));
        decorations.push(Decoration::Words);
    }

    fn relabelling(&self) -> Relabelling {
        self.relabelling
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        let value = |square: Square| grid[square].value();
        let hides_one = || self.bare_edges(rules).any(|[a, b]| self.joins(value(a), value(b)));
        self.marked(rules).all(|([a, b], mark)| (mark.joins)(value(a), value(b)))
            && !(self.shows_all() && hides_one())
    }
}

impl ItemRule for EdgeRule {
    fn names(&self) -> &'static [&'static str] {
        self.names
    }

    fn has_order(&self) -> bool {
        self.is_directed()
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        for item in rules.named(self.names) {
            if !matches!(item.squares[..], [a, b] if sheet.beside(a).contains(&b)) {
                return Err(item.unsound(sheet, "must join two cells that share a side"));
            }
        }
        Ok(())
    }

    fn moved(&self, item: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        let mut items = self.items_on([squares[0], squares[1]], solution);
        items.find(|moved| moved.name == item.name).expect("the relabelling keeps the rule")
    }

    /// A rule that shows all its marks gets them here. So do the signs within each box, as they are published,
    /// unless another rule needs the room.
    fn lay(
        &self,
        _: &Rules,
        solution: &BySquare<Symbol>,
        Setting { kind, .. }: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        let fills_boxes = self.is_directed() && kind.constraints().count() == 1;
        let is_marked = |&[a, b]: &[Square; 2]| {
            self.shows_all() || (fills_boxes && kind.box_of(a) == kind.box_of(b))
        };
        let marked = edges(kind.sheet()).filter(is_marked);
        let items =
            Vec::from_iter(marked.filter_map(|edge| self.any_item_on(edge, solution, stream)));
        // A row without any mark could not be told from one that has lost its column.
        (!self.shows_all() || !items.is_empty()).then_some(items)
    }

    fn bonding(&self) -> Option<&dyn BondRule> {
        Some(self)
    }
}

impl BondRule for EdgeRule {
    fn technique(&self) -> Technique {
        self.marks[0].sort.technique
    }

    fn shows_all(&self) -> bool {
        self.unmarked.is_some()
    }

    /// With nearly all its dots, a puzzle would look like one that shows all.
    fn is_sparing(&self) -> bool {
        !self.is_directed()
    }

    fn tells_high_from_low(&self) -> bool {
        self.is_directed() || self.relabelling == Relabelling::None
    }

    fn propose(&self, focus: Square, room: &Room<'_>, stream: &mut Stream) -> Option<Vec<Item>> {
        let motions = if self.is_directed() { room.setting.motions() } else { room.mirrors() };
        let has_room = |square| {
            self.is_directed()
                || room.edges.iter().filter(|it| it.contains(&square)).count() < MOST_AROUND
        };
        let mut neighbours = Vec::from_iter(room.sheet.beside(focus));
        stream.shuffle(&mut neighbours);
        neighbours.into_iter().find_map(|other| {
            let item = |image: Vec<Square>| {
                let [a, b] = [image[0], image[1]];
                let item = self.any_item_on([a, b], room.solution, stream)?;
                (room.has_edge_free(a, b) && has_room(a) && has_room(b)).then_some(item)
            };
            room.images(&[focus, other], motions).into_iter().map(item).collect()
        })
    }
}
