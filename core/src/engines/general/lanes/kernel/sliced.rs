//! The top boards of all lanes, with a vector for each square.

use crate::engines::general::lanes::Tables;
use crate::engines::general::lanes::search::Lane;
use crate::runtime::simd::{Block, LaneSet, MAX_BLOCKS, Vector, transposed};
use crate::vocabulary::Square;

/// Memory for two vectors of the widest kind for each square.
#[derive(Default)]
pub struct Room(Vec<Widest>);

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Widest(#[expect(dead_code, reason = "it is read as vectors")] [Block; MAX_BLOCKS]);

pub struct Sliced<'a, V> {
    pub tables: &'a Tables,
    /// The marks of each square. There are some more, up to a whole number of vectors.
    marks: &'a mut [V],
    /// Another vector for each square, for a deduction's own use.
    notes: &'a mut [V],
    /// Has bits in the lanes whose marks have changed.
    changes: V,
    /// Has bits in the lanes that break a rule.
    pub clashes: V,
    /// Has bits in the lanes that had an open square after the last sweep.
    pub open: V,
}

impl<'a, V: Vector> Sliced<'a, V> {
    #[inline(always)]
    pub fn load(lanes: &mut [Lane], tables: &'a Tables, room: &'a mut Room) -> Self {
        let squares = tables.start.len();
        let length = lanes[0].padded_top().len();
        if room.0.len() < 2 * length {
            room.0.resize(2 * length, Widest::default());
        }
        // SAFETY: any bits are a vector, and none is larger or aligned more strictly than `Widest`.
        let (_, vectors, _) = unsafe { room.0.align_to_mut::<V>() };
        let (marks, notes) = vectors[..2 * length].split_at_mut(length);
        let tops = tops::<V>(lanes, length);
        for (block, eight) in
            marks[..squares.next_multiple_of(8)].as_chunks_mut::<8>().0.iter_mut().enumerate()
        {
            let mut rows = [V::splat(0); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                let mut blocks = [&[0; 8]; MAX_BLOCKS];
                for (part, source) in blocks[..V::BLOCKS].iter_mut().enumerate() {
                    // SAFETY: each top has `length` marks, as `marks` has, and this block lies within those.
                    *source = unsafe { &*tops[8 * part + lane].add(8 * block).cast::<Block>() };
                }
                *row = V::from_blocks(blocks);
            }
            *eight = transposed(rows);
        }
        let none = V::splat(0);
        marks[squares.next_multiple_of(8)..].fill(none);
        Self { tables, marks, notes, changes: none, clashes: none, open: none }
    }

    /// Boards are written in whole vectors, since that is how a guess reads them back at once.
    #[inline(always)]
    pub fn store(self, lanes: &mut [Lane]) {
        let tops = tops::<V>(lanes, self.marks.len());
        let used = self.tables.start.len().next_multiple_of(V::LANES);
        for (number, slots) in self.marks[..used].chunks_exact(V::LANES).enumerate() {
            for part in 0..V::BLOCKS {
                let mut rows = [V::splat(0); 8];
                for (place, row) in rows.iter_mut().enumerate() {
                    let mut blocks = [&[0; 8]; MAX_BLOCKS];
                    for (block, source) in blocks[..V::BLOCKS].iter_mut().enumerate() {
                        *source = &slots[8 * block + place].blocks()[part];
                    }
                    *row = V::from_blocks(blocks);
                }
                for (lane, row) in transposed(rows).into_iter().enumerate() {
                    // SAFETY: each top is as long as `marks`, belongs to its own lane, and is borrowed mutably.
                    row.store(unsafe {
                        std::slice::from_raw_parts_mut(
                            tops[8 * part + lane].add(number * V::LANES),
                            V::LANES,
                        )
                    });
                }
            }
        }
    }

    #[inline(always)]
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<V> {
        (0..self.tables.start.len()).map(Square::new)
    }

    #[inline(always)]
    pub fn get(&self, square: Square) -> V {
        debug_assert!(square.index() < self.tables.start.len());
        // SAFETY: the kernel takes its squares from the tables of the board, for which `load` made room.
        unsafe { *self.marks.get_unchecked(square.index()) }
    }

    /// Replaces the marks of `square`, which were `before`, by some of them.
    #[inline(always)]
    pub fn narrow(&mut self, square: Square, before: V, after: V) {
        self.changes = self.changes | (before ^ after);
        // SAFETY: the square has room, as in `get`.
        unsafe { *self.marks.get_unchecked_mut(square.index()) = after };
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square, symbols: V) {
        let before = self.get(square);
        self.narrow(square, before, before.without(symbols));
    }

    /// The marks that any of `squares` has.
    #[inline(always)]
    pub fn union(&self, squares: &[Square]) -> V {
        let mut all = V::splat(0);
        for &square in squares {
            all = all | self.get(square);
        }
        all
    }

    #[inline(always)]
    pub fn note(&mut self, square: Square) -> &mut V {
        // SAFETY: the notes are as many as the marks, and the square has room there, as in `get`.
        unsafe { self.notes.get_unchecked_mut(square.index()) }
    }

    /// The lanes whose marks have not changed since it was last asked.
    #[inline(always)]
    pub fn take_unchanged(&mut self) -> LaneSet {
        LaneSet(std::mem::replace(&mut self.changes, V::splat(0)).zero_lanes())
    }

    #[inline(always)]
    pub fn dead(&self) -> LaneSet {
        LaneSet(!self.clashes.zero_lanes())
    }

    #[inline(always)]
    pub fn solved(&self) -> LaneSet {
        LaneSet(self.open.zero_lanes())
    }
}

/// Where the top board of each lane starts. Each has `length` marks.
#[inline(always)]
fn tops<V: Vector>(lanes: &mut [Lane], length: usize) -> [*mut u16; 8 * MAX_BLOCKS] {
    let mut tops = [std::ptr::null_mut(); 8 * MAX_BLOCKS];
    for (top, lane) in tops.iter_mut().zip(&mut lanes[..V::LANES]) {
        *top = lane.padded_top()[..length].as_mut_ptr();
    }
    tops
}

/// `marks` in the lanes that have one bit; zero elsewhere. Unlike [`Vector::where_single`], it takes all 16.
#[inline(always)]
pub fn single<V: Vector>(marks: V) -> V {
    marks.where_none(marks.without_lowest())
}

/// `chosen` in the lanes where that has any bit; `marks` elsewhere.
#[inline(always)]
pub fn chosen_or<V: Vector>(chosen: V, marks: V) -> V {
    chosen | marks.where_none(chosen)
}
