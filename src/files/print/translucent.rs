//! A PNG with transparency, which printers want flattened.

use std::io::Cursor;
use std::sync::Arc;

use krilla::image::{BitsPerComponent, CustomImage, Image, ImageColorspace};
use png::{ColorType, Decoder, Transformations};

use crate::files::print::Colour;

/// The pixels of a PNG, each with its alpha after its grey or after its red, green and blue.
#[derive(Clone, derive_more::Debug)]
pub struct Translucent {
    size: (u32, u32),
    channels: usize,
    #[debug(skip)]
    samples: Arc<Vec<u8>>,
    #[debug(skip)]
    profile: Option<Vec<u8>>,
}

/// Red, green and blue, with no alpha.
#[derive(Clone, Hash)]
struct Flat {
    size: (u32, u32),
    samples: Arc<Vec<u8>>,
    profile: Option<Vec<u8>>,
}

impl Translucent {
    /// Decodes `png`, unless it is opaque by its header.
    pub fn decode(png: &[u8]) -> Result<Option<Self>, png::DecodingError> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (colours, _) = reader.output_color_type();
        if !matches!(colours, ColorType::Rgba | ColorType::GrayscaleAlpha) {
            return Ok(None);
        }
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        reader.next_frame(&mut samples)?;
        // The profile of a grey picture does not describe the colours that it is flattened into.
        let profile = match colours {
            ColorType::Rgba => reader.info().icc_profile.as_deref().map(Vec::from),
            _ => None,
        };
        let size = reader.info().size();
        Ok(Some(Self { size, channels: colours.samples(), samples: samples.into(), profile }))
    }

    /// How it looks on this `ground`.
    pub fn flattened(&self, ground: Colour) -> Option<Image> {
        let flatten = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => ground.mixed(Colour([red, green, blue]), opacity(alpha)).0,
            _ => ground.mixed(Colour([pixel[0]; 3]), opacity(pixel[1])).0,
        };
        let samples = Vec::from_iter(self.samples.chunks_exact(self.channels).flat_map(flatten));
        let flat = Flat { size: self.size, samples: samples.into(), profile: self.profile.clone() };
        Image::from_custom(flat, false).ok()
    }
}

fn opacity(alpha: u8) -> f32 {
    f32::from(alpha) / 255.0
}

impl CustomImage for Flat {
    fn color_channel(&self) -> &[u8] {
        &self.samples
    }

    fn alpha_channel(&self) -> Option<&[u8]> {
        None
    }

    fn bits_per_component(&self) -> BitsPerComponent {
        BitsPerComponent::Eight
    }

    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn icc_profile(&self) -> Option<&[u8]> {
        self.profile.as_deref()
    }

    fn color_space(&self) -> ImageColorspace {
        ImageColorspace::Rgb
    }
}
