//! The cover that wraps one interior: back, spine and front on one page.
//!
//! ```text
//!  ┌─ bleed ───────────────────────────────────────┐
//!  │ ┌───────────────────┬───┬───────────────────┐ │
//!  │ │ title, blurb      │ s │       title       │ │
//!  │ │ what is inside    │ p │   ┌───────────┐   │ │
//!  │ │         ┌───────┐ │ i │   │  puzzle   │   │ │
//!  │ │         │barcode│ │ n │   └───────────┘   │ │
//!  │ │         └───────┘ │ e │      author       │ │
//!  │ └───────────────────┴───┴───────────────────┘ │
//!  └───────────────────────────────────────────────┘
//! ```

mod faces;
mod sample;

use super::{BookError, BookWarning, Interior, Trim};
use crate::files::print::{Area, Colour, INCH, Pdf, Photo, Points};

const BLEED: Points = 0.125 * INCH;
/// A picture with fewer pixels to an inch gets a warning.
const SHARP: u32 = 300;

/// What a publisher chooses about a cover. Its title, its author and its size are the book's.
#[derive(Clone, Debug, Default, bon::Builder)]
pub struct Cover {
    /// The text on the back. By default, two sentences of the book's labels.
    #[builder(into)]
    blurb: Option<String>,
    /// By default, blue.
    #[builder(default)]
    colour: Colour,
    /// Fills the front and its bleed, in place of all that is there.
    pub(crate) image: Option<Photo>,
    /// Whether the words of the front stand over the image.
    #[builder(default)]
    title_over_image: bool,
}

/// The three parts, as they are once the book is cut.
#[derive(Clone, Copy)]
struct Wrap {
    back: Area,
    spine: Area,
    front: Area,
}

impl Wrap {
    fn whole(self) -> Area {
        Area {
            left: 0.0,
            top: 0.0,
            width: self.front.right() + BLEED,
            height: self.front.bottom() + BLEED,
        }
    }

    /// The front, with its bleed.
    fn whole_front(self) -> Area {
        Area { left: self.front.left, width: self.front.width + BLEED, ..self.whole() }
    }
}

impl Interior<'_> {
    /// The PDF of its cover, and what the publisher should know about that.
    pub fn cover(&self, cover: &Cover) -> Result<(Vec<u8>, Option<BookWarning>), BookError> {
        let (Trim { width, height }, design) = (self.design.trim, self.design);
        let back = Area { left: BLEED, top: BLEED, width, height };
        let spine = Area {
            left: back.right(),
            width: design.printer.spine(self.page_count(), design.paper),
            ..back
        };
        let (wrap, mut pdf) =
            (Wrap { back, spine, front: Area { left: spine.right(), ..back } }, Pdf::new());
        pdf.page((wrap.whole().width, wrap.whole().height), BLEED, |canvas| {
            faces::draw(self, cover, wrap, canvas)
        })?;
        let density = cover.image.as_ref().map(|image| image.pixels_to_an_inch(wrap.whole_front()));
        Ok((pdf.finish()?, density.filter(|&it| it < SHARP).map(BookWarning::CoarsePicture)))
    }
}
