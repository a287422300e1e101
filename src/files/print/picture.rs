//! One picture, and the files that it can become.

use super::{BookError, INCH, Length, Mark, Pdf, Points, png, svg};
use crate::runtime::named_enum;

/// The most pixels of a PNG, which take four bytes each while it is painted.
const MOST_PIXELS: f32 = 100e6;

pub struct Picture<'a> {
    pub width: Points,
    pub height: Points,
    /// What a screen reader says, and the cells as text.
    pub title: String,
    pub description: String,
    /// What a program may want to know of it, as JSON. It holds no text of a user's.
    pub metadata: Option<String>,
    pub marks: Vec<Mark<'a>>,
}

named_enum! {
    /// The kind of file that a picture is.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum PictureFormat {
        /// Vectors, for layout programs and the web.
        #[default]
        Svg = "svg",
        /// Grey pixels.
        Png = "png",
        /// Vectors, with the fonts embedded.
        Pdf = "pdf",
    }
}

/// How pictures become files.
#[derive(Clone, Copy, Debug)]
pub struct Rendering {
    pub format: PictureFormat,
    /// Whether an SVG has shapes in place of text.
    pub outlines: bool,
    /// The width, unless it is the picture's own.
    pub size: Option<Length>,
    pub dpi: u32,
}

impl Rendering {
    /// How many points of the file make one of a picture that is so wide.
    pub(super) fn scale(&self, width: Points) -> f32 {
        self.size.map_or(1.0, |size| size.0 / width)
    }

    pub fn file(&self, picture: Picture<'_>) -> Result<Vec<u8>, BookError> {
        let scale = self.scale(picture.width);
        match self.format {
            PictureFormat::Svg => Ok(svg::encode(&picture, scale, self.outlines).into()),
            PictureFormat::Png => {
                let pixels = scale * self.dpi as f32 / INCH;
                let fits = (1.0..=MOST_PIXELS)
                    .contains(&(picture.width * picture.height * pixels * pixels));
                fits.then(|| png::encode(&picture, pixels, self.dpi).ok())
                    .flatten()
                    .ok_or(BookError::Pixels)
            }
            PictureFormat::Pdf => {
                let mut pdf = Pdf::new();
                pdf.add(picture, scale);
                pdf.finish()
            }
        }
    }
}
