//! A publisher's own picture for a cover or a page.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use krilla::geom::{PathBuilder, Rect, Size, Transform};
use krilla::image::Image;
use krilla::paint::FillRule;

use super::translucent::Translucent;
use crate::files::FileError;
use crate::files::print::{Area, Canvas, Colour, INCH, Point, Points};

const MOST_BYTES: u64 = 200_000_000;
/// An A4 front at 600 pixels to an inch has 37 million.
const MOST_PIXELS: u64 = 100_000_000;

/// A PNG or a JPEG. It is turned upright as its EXIF data says. Where it is transparent, it takes the colour behind it.
#[derive(Clone, Debug)]
pub struct Photo {
    pub(crate) path: PathBuf,
    image: Image,
    /// Its pixels, if it has transparency. These are drawn in place of the image.
    translucent: Option<Translucent>,
    orientation: Orientation,
}

/// What turns a picture upright about its middle: where its rightward and its downward direction go.
#[derive(Clone, Copy, Debug)]
struct Orientation {
    right: Point,
    down: Point,
}

impl Orientation {
    /// The one that the EXIF data of `file` gives. Damage to its other fields does not matter.
    fn of(file: &[u8]) -> Self {
        const RIGHT: Point = (1.0, 0.0);
        const LEFT: Point = (-1.0, 0.0);
        const DOWN: Point = (0.0, 1.0);
        const UP: Point = (0.0, -1.0);
        let exif = exif::Reader::new()
            .continue_on_error(true)
            .read_from_container(&mut Cursor::new(file))
            .or_else(|error| error.distill_partial_result(drop));
        let code = exif.ok().and_then(|exif| {
            exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
        });
        let (right, down) = match code {
            Some(2) => (LEFT, DOWN),
            Some(3) => (LEFT, UP),
            Some(4) => (RIGHT, UP),
            Some(5) => (DOWN, RIGHT),
            Some(6) => (DOWN, LEFT),
            Some(7) => (UP, LEFT),
            Some(8) => (UP, RIGHT),
            _ => (RIGHT, DOWN),
        };
        Self { right, down }
    }

    fn swaps_sides(self) -> bool {
        self.right.0 == 0.0
    }
}

impl Photo {
    /// Reads and checks a picture.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let (unread, unfit) =
            (|cause| FileError::Read(path.into(), cause), || FileError::Picture(path.into()));
        let metadata = fs::metadata(path).map_err(unread)?;
        (metadata.is_file() && metadata.len() <= MOST_BYTES).then_some(()).ok_or_else(unfit)?;
        let data = fs::read(path).map_err(unread)?;
        let is_png = data.starts_with(b"\x89PNG");
        let data = Arc::new(data);
        let decode = if is_png { Image::from_png } else { Image::from_jpeg };
        let is_sensible = |image: &Image| {
            (1..=MOST_PIXELS).contains(&(u64::from(image.size().0) * u64::from(image.size().1)))
        };
        let image =
            decode(data.clone().into(), false).ok().filter(is_sensible).ok_or_else(unfit)?;
        let translucent =
            if is_png { Translucent::decode(&data).map_err(|_| unfit())? } else { None };
        Ok(Self { path: path.into(), image, translucent, orientation: Orientation::of(&data) })
    }

    /// How many pixels it has across and down, once it is upright.
    fn pixels(&self) -> (f32, f32) {
        let (width, height) = self.image.size();
        let (width, height) = (width as f32, height as f32);
        if self.orientation.swaps_sides() { (height, width) } else { (width, height) }
    }

    /// The side of a pixel when it fills `area`.
    fn pixel(&self, area: Area) -> Points {
        let (width, height) = self.pixels();
        (area.width / width).max(area.height / height)
    }

    /// Its largest width and height within `room`, with pixels no larger than `pixel`.
    pub(super) fn size_within(&self, room: (Points, Points), pixel: Points) -> (Points, Points) {
        let (width, height) = self.pixels();
        let pixel = pixel.min(room.0 / width).min(room.1 / height);
        (width * pixel, height * pixel)
    }

    pub(super) fn pixels_to_an_inch(&self, area: Area) -> u32 {
        (INCH / self.pixel(area)).round() as u32
    }

    /// Draws it over all of `area`, and cuts off what stands over. `ground` is the colour behind it.
    pub(super) fn fill(&self, canvas: &mut Canvas, area: Area, ground: Colour) {
        // Only an area without a size has no picture.
        self.try_fill(canvas, area, ground);
    }

    fn try_fill(&self, canvas: &mut Canvas, area: Area, ground: Colour) -> Option<()> {
        let image = match &self.translucent {
            Some(pixels) => pixels.flattened(ground)?,
            None => self.image.clone(),
        };
        let (width, height) = self.image.size();
        let size =
            Size::from_wh(width as f32 * self.pixel(area), height as f32 * self.pixel(area))?;
        let mut frame = PathBuilder::new();
        frame.push_rect(Rect::from_xywh(area.left, area.top, area.width, area.height)?);
        canvas.surface.push_clip_path(&frame.finish()?, &FillRule::NonZero);
        let Orientation { right, down } = self.orientation;
        let (x, y) = area.middle();
        let upright = Transform::from_row(right.0, right.1, down.0, down.1, x, y);
        let centred = Transform::from_translate(-size.width() / 2.0, -size.height() / 2.0);
        canvas.transformed(upright, |canvas| {
            canvas.transformed(centred, |canvas| canvas.surface.draw_image(image, size));
        });
        canvas.surface.pop();
        Some(())
    }
}
