//! The publisher's own picture on the front.

use std::fs;

use lopdf::content::Content;
use lopdf::{Document, Stream};
use png::{BitDepth, ColorType};

use super::{book, numbers};
use crate::book::rows;

/// A blank JPEG of 30 by 20 pixels, with no EXIF data.
const JPEG: &[u8] = include_bytes!("blank.jpg");

fn cover_with(picture: &[u8]) -> Document {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("front"), picture).unwrap();
    let made = book(folder.path(), "--cover-image front --colour #0000ff", rows()[0][1]);
    assert_eq!(made.code, 0, "{}", made.stderr);
    Document::load(folder.path().join("cover.pdf")).unwrap()
}

fn oriented_jpeg(orientation: u8) -> Vec<u8> {
    let header = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08";
    let one_field = [0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0];
    [&JPEG[..2], header, &one_field, &JPEG[2..]].concat()
}

#[test]
fn a_jpeg_stands_as_its_exif_data_says_and_fills_the_front() {
    // EXIF defines each orientation by the sides at which the first row and the first column are seen.
    let sides = [
        ["top", "left"],
        ["top", "right"],
        ["bottom", "right"],
        ["bottom", "left"],
        ["left", "top"],
        ["right", "top"],
        ["right", "bottom"],
        ["left", "bottom"],
    ];
    for (orientation, expected) in (1..).zip(sides) {
        let cover = cover_with(&oriented_jpeg(orientation));
        let content = cover.get_page_content(cover.page_iter().next().unwrap());
        let operations = Content::decode(&content).unwrap().operations;
        let before = operations.iter().take_while(|it| it.operator != "Do");
        let matrix = numbers(&before.filter(|it| it.operator == "cm").last().unwrap().operands);
        let side = |x: f32, y: f32| match (x.abs() > y.abs(), x + y > 0.0) {
            (true, true) => "right",
            (true, false) => "left",
            (false, true) => "top",
            (false, false) => "bottom",
        };
        assert_eq!([side(matrix[2], matrix[3]), side(-matrix[0], -matrix[1])], expected);
        let [width, height] = [0, 1].map(|axis| (matrix[axis] + matrix[axis + 2]).abs() / 72.0);
        let filling = if orientation < 5 { [13.875, 9.25] } else { [9.25 / 1.5, 9.25] };
        assert!(
            (width - filling[0]).abs() + (height - filling[1]).abs() < 0.01,
            "{width} {height}"
        );
    }
}

#[test]
fn every_kind_of_transparency_is_flattened_onto_the_covers_colour() {
    // Each has a white pixel and a transparent one.
    for (colours, depth, samples) in [
        (ColorType::Rgba, BitDepth::Eight, &[255, 255, 255, 255, 9, 9, 9, 0][..]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[255, 255, 255, 255, 9, 9, 0, 0]),
        (ColorType::Indexed, BitDepth::Eight, &[0, 1]),
        (ColorType::Grayscale, BitDepth::Eight, &[255, 9]),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(colours);
        encoder.set_depth(depth);
        if colours == ColorType::Indexed {
            encoder.set_palette(&[255, 255, 255, 9, 9, 9]);
            encoder.set_trns(&[255, 0]);
        } else if colours == ColorType::Grayscale {
            encoder.set_trns(&[0, 9]);
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();

        let cover = cover_with(&file);
        let streams = cover.objects.values().filter_map(|it| it.as_stream().ok());
        let images: Vec<&Stream> = streams.filter(|it| it.dict.has(b"Width")).collect();
        assert!(images.len() == 1 && !images[0].dict.has(b"SMask"), "{colours:?}");
        assert_eq!(images[0].decompressed_content().unwrap(), [255, 255, 255, 0, 0, 255]);
    }
}
