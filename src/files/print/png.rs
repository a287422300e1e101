//! Painting marks as a grey PNG.

use png::{BitDepth, ColorType, Compression, Encoder, EncodingError, PixelDimensions, Unit};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::mark::pen;
use super::{BLACK, Mark, Picture};

const INCHES_IN_A_METRE: f32 = 39.37;

pen!(PathBuilder, std::convert::identity);

/// `picture`, with so many `pixels` to each of its points. The file says that `dpi` of them make an inch.
pub fn encode(picture: &Picture<'_>, pixels: f32, dpi: u32) -> Result<Vec<u8>, EncodingError> {
    let [width, height] =
        [picture.width, picture.height].map(|side| (side * pixels).round() as u32);
    let mut paper = Pixmap::new(width, height).ok_or(EncodingError::LimitsExceeded)?;
    paper.fill(Color::WHITE);
    picture
        .marks
        .iter()
        .for_each(|mark| paint(&mut paper, mark, Transform::from_scale(pixels, pixels)));

    let (mut file, density) = (Vec::new(), (dpi as f32 * INCHES_IN_A_METRE).round() as u32);
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Fast);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: density,
        yppu: density,
        unit: Unit::Meter,
    }));
    let greys = Vec::from_iter(paper.pixels().iter().map(|pixel| pixel.red()));
    encoder.write_header()?.write_image_data(&greys)?;
    Ok(file)
}

fn paint(paper: &mut Pixmap, mark: &Mark<'_>, scale: Transform) {
    let grey = if let Mark::Fill { ink, .. } = mark { u8::MAX - ink } else { u8::MAX - BLACK };
    let mut paint = Paint::default();
    paint.set_color_rgba8(grey, grey, grey, u8::MAX);
    // A path costs as much as all the rows of pixels that it spans, so each small one is painted alone.
    let mut draw = |trace: &dyn Fn(&mut Pen)| {
        let mut pen = Pen::default();
        trace(&mut pen);
        match (pen.0.finish(), mark) {
            (Some(path), &Mark::Stroke { width, dash, .. }) => {
                let dash = dash.and_then(|length| StrokeDash::new(vec![length; 2], 0.0));
                paper.stroke_path(
                    &path,
                    &paint,
                    &Stroke { width, dash, ..Stroke::default() },
                    scale,
                    None,
                );
            }
            (Some(path), _) => paper.fill_path(&path, &paint, FillRule::Winding, scale, None),
            (None, _) => {}
        }
    };
    match mark {
        Mark::Fill { shapes, .. } | Mark::Stroke { shapes, .. } => {
            shapes.iter().for_each(|shape| draw(&|pen| shape.trace(pen)))
        }
        Mark::Type { case, size, words, .. } => {
            words.iter().for_each(|word| draw(&|pen| case.trace(word, *size, pen)))
        }
        Mark::Text { line, align, baseline } => {
            draw(&|pen| line.trace((align.left(line.width()), *baseline), pen))
        }
    }
}
