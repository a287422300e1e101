//! Between one board for each lane and one vector for each cell.

use std::mem::MaybeUninit;

use crate::engines::classic::solve::Candidates;
use crate::engines::classic::solve::search::Search;
use crate::runtime::simd::{MAX_BLOCKS, Vector, transposed};

/// The cells and the slot after them, rounded up to whole blocks.
const SLOTS_USED: usize = 88;

/// The slots of all lanes' boards, a vector for each.
pub type Slots<V> = [V; SLOTS_USED];

/// The top board of every lane, lent to the kernel.
pub struct Tops<'s>([*mut Candidates; 8 * MAX_BLOCKS], std::marker::PhantomData<&'s mut Search>);

impl<'s> Tops<'s> {
    #[inline(always)]
    pub fn of<V: Vector>(searches: &'s mut [Search]) -> Self {
        let mut boards = [std::ptr::null_mut(); 8 * MAX_BLOCKS];
        for (board, search) in boards.iter_mut().zip(&mut searches[..V::LANES]) {
            // SAFETY: only a split goes deeper, and that has indexed the board above.
            *board = unsafe { search.stack.get_unchecked_mut(search.depth) };
        }
        Self(boards, std::marker::PhantomData)
    }

    #[inline(always)]
    pub fn load<'r, V: Vector>(
        &self,
        room: &'r mut [MaybeUninit<V>; SLOTS_USED],
    ) -> &'r mut Slots<V> {
        for (block, eight) in room.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut rows = [V::splat(0); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                let mut blocks = [&[0; 8]; MAX_BLOCKS];
                for (part, source) in blocks[..V::BLOCKS].iter_mut().enumerate() {
                    // SAFETY: `of` took a board for each lane.
                    *source = &unsafe { &*self.0[8 * part + lane] }.0.as_chunks().0[block];
                }
                *row = V::from_blocks(blocks);
            }
            for (slot, vector) in eight.iter_mut().zip(transposed(rows)) {
                slot.write(vector);
            }
        }
        // SAFETY: every slot was written above. Zeroing them first costs a twentieth of a step.
        unsafe { &mut *room.as_mut_ptr().cast() }
    }

    /// Boards are written in whole vectors, since that is how a guess reads them back at once.
    #[inline(always)]
    pub fn store<V: Vector>(self, slots: &Slots<V>) {
        for first in (0..SLOTS_USED).step_by(V::LANES) {
            for part in 0..V::BLOCKS {
                let mut rows = [V::splat(0); 8];
                for (place, row) in rows.iter_mut().enumerate() {
                    let mut blocks = [&[0; 8]; MAX_BLOCKS];
                    for (block, source) in blocks[..V::BLOCKS].iter_mut().enumerate() {
                        // Past the slots in use, the last eight serve again.
                        let slot = (first + 8 * block).min(SLOTS_USED - 8) + place;
                        *source = &slots[slot].blocks()[part];
                    }
                    *row = V::from_blocks(blocks);
                }
                for (lane, row) in transposed(rows).into_iter().enumerate() {
                    // SAFETY: `of` took a board for each lane; they are borrowed mutably, and all differ.
                    row.store(&mut unsafe { &mut *self.0[8 * part + lane] }.0[first..]);
                }
            }
        }
    }
}
