//! Reading a picture: what it is, when it was taken, and which way up it goes.

use std::io::Cursor;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, RgbImage};
use sha2::{Digest, Sha256};

use super::straighten::straightened;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::text::short_hex;

/// In bytes.
pub(crate) const LARGEST_FILE: usize = 40_000_000;
const MOST_PIXELS: u64 = 120_000_000;
const FORMATS: [(ImageFormat, &str); 3] =
    [(ImageFormat::Jpeg, "jpg"), (ImageFormat::Png, "png"), (ImageFormat::WebP, "webp")];

/// A picture that can be stored.
pub(crate) struct Picture {
    /// The start of its hash, and its format's ending.
    pub name: String,
    pub taken: Option<Taken>,
    pub(super) bytes: Vec<u8>,
}

/// What the camera's clock said.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken {
    pub local: NaiveDateTime,
    zone: Option<FixedOffset>,
}

/// A photo's pixels, the right way up. Only their colour profile comes with them, so no position or camera data can.
pub(crate) struct Upright {
    pub pixels: RgbImage,
    profile: Option<Vec<u8>>,
}

/// A JPEG for a report.
#[derive(Default)]
pub(crate) struct Print {
    pub jpeg: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Picture {
    pub fn new(original: Vec<u8>, host: &dyn Host) -> Result<Self> {
        let hash = short_hex(&Sha256::digest(&original));
        let taken = Taken::of(&original);
        let needs_converting = original.len() <= LARGEST_FILE && is_heic(&original);
        let bytes = if needs_converting { host.heic_to_jpeg(&original)? } else { original };
        let ending = ending_if_whole(&bytes)?;
        Ok(Self { name: format!("{}.{ending}", String::from_utf8_lossy(&hash)), taken, bytes })
    }
}

fn ending_if_whole(bytes: &[u8]) -> Result<&'static str> {
    match open(bytes)? {
        // The JPEG decoder paints whatever is missing grey, and reports nothing.
        (_, "jpg") if is_jpeg_cut_short(bytes) => Err(unreadable("it is cut short")),
        (_, ending @ "jpg") => Ok(ending),
        (decoder, ending) => DynamicImage::from_decoder(decoder).map(|_| ending).map_err(unreadable),
    }
}

/// Whether the mark that ends a picture is missing. A thumbnail among the headers has one of its own.
fn is_jpeg_cut_short(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => return memchr::memmem::find(rest, b"\xff\xd9").is_none(),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ..] => &rest[1..],
            [] => return true,
        };
    }
}

fn is_heic(bytes: &[u8]) -> bool {
    let brands: [&[u8]; 6] = [b"heic", b"heix", b"hevc", b"heim", b"mif1", b"msf1"];
    bytes.get(4..12).and_then(|head| head.strip_prefix(b"ftyp")).is_some_and(|brand| brands.contains(&brand))
}

pub(crate) fn is_stored_name(name: &str) -> bool {
    name.split_once('.').is_some_and(|(hash, ending)| {
        let is_hash = hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash && FORMATS.iter().any(|(_, own)| *own == ending)
    })
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("the picture is damaged ({})", cause.to_string().trim()))
}

/// Reads no further than the header, which is where a picture that would not fit in memory is refused.
fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, &'static str)> {
    let too_large = |limit: String| {
        Error::input(format_args!("the picture is over {limit}")).with_hint("export a smaller copy, and add that")
    };
    if bytes.len() > LARGEST_FILE {
        return Err(too_large(format!("{} MB", LARGEST_FILE / 1_000_000)));
    }
    let guessed = image::guess_format(bytes).ok();
    let (format, ending) = FORMATS
        .into_iter()
        .find(|(format, _)| Some(*format) == guessed)
        .ok_or_else(|| Error::input("it is not a JPEG, PNG, WebP or HEIC picture"))?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(too_large(format!("{} megapixels", MOST_PIXELS / 1_000_000)));
    }
    Ok((decoder, ending))
}

impl Taken {
    fn of(bytes: &[u8]) -> Option<Self> {
        let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes)).ok()?;
        let text = |tag| match &exif.get_field(tag, exif::In::PRIMARY)?.value {
            exif::Value::Ascii(lines) => lines.first(),
            _ => None,
        };
        let time = exif::DateTime::from_ascii(text(exif::Tag::DateTimeOriginal)?).ok()?;
        let day = NaiveDate::from_ymd_opt(time.year.into(), time.month.into(), time.day.into())?;
        let zone = text(exif::Tag::OffsetTimeOriginal).and_then(|zone| str::from_utf8(zone).ok()?.parse().ok());
        Some(Self { local: day.and_hms_opt(time.hour.into(), time.minute.into(), time.second.into())?, zone })
    }

    /// A camera that names no time zone is taken to be in the same one as `time`.
    pub fn minutes_after(self, time: DateTime<FixedOffset>) -> f64 {
        let there = self.zone.map_or(time, |zone| time.with_timezone(&zone)).naive_local();
        (self.local - there).as_seconds_f64() / 60.0
    }
}

impl Upright {
    pub(super) fn of(bytes: &[u8], longest: u32) -> Result<Self> {
        let (mut decoder, _) = open(bytes)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let profile = decoder.icc_profile().ok().flatten().filter(|profile| profile.get(16..20) == Some(b"RGB "));
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        // Averaging whole blocks of pixels is quick, and leaves the fine filter far less to do.
        let side = image.width().max(image.height());
        // Blocks that leave it only a little too small spare that filter altogether, which is the slowest step.
        let is_nearly_whole = |block: &u32| side / block >= longest - longest / 10;
        if let block @ 2.. = Some(side.div_ceil(longest).max(1)).filter(is_nearly_whole).unwrap_or(side / longest) {
            image = image.thumbnail(side / block, side / block);
        }
        if image.width().max(image.height()) > longest {
            image = image.resize(longest, longest, FilterType::CatmullRom);
        }
        image.apply_orientation(orientation);
        Ok(Self { pixels: on_white(image), profile })
    }

    /// What lies within four corners, seen square on. Each is a share of the width and height, from the new top left.
    pub fn straightened(self, corners: [[f32; 2]; 4], longest: u32) -> Self {
        Self { pixels: straightened(&self.pixels, corners, longest), ..self }
    }

    pub fn print(&self) -> Result<Print> {
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 80);
        _ = self.profile.clone().map(|profile| encoder.set_icc_profile(profile));
        encoder.encode_image(&self.pixels).map_err(unreadable)?;
        Ok(Print { jpeg, width: self.pixels.width(), height: self.pixels.height() })
    }
}

fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let mut paper = image::RgbaImage::from_pixel(image.width(), image.height(), image::Rgba([255; 4]));
    image::imageops::overlay(&mut paper, &image, 0, 0);
    DynamicImage::from(paper).into_rgb8()
}

#[cfg(test)]
pub(super) mod tests {
    use exif::{Field, In, Tag, Value};

    use super::*;
    use crate::host::testing::test_host;

    /// As a phone held upright saves it: 64 by 32, on its side, red at the true top, with a place and a time.
    pub(crate) fn snapshot(taken: &str) -> Vec<u8> {
        let pixels = RgbImage::from_fn(64, 32, |x, _| image::Rgb(if x < 32 { [255, 0, 0] } else { [0, 0, 255] }));
        let fields = [
            (Tag::Orientation, Value::Short(vec![6])),
            (Tag::DateTimeOriginal, Value::Ascii(vec![taken.into()])),
            (Tag::GPSMapDatum, Value::Ascii(vec![b"where I live".into()])),
        ]
        .map(|(tag, value)| Field { tag, ifd_num: In::PRIMARY, value });
        let (mut writer, mut exif, mut jpeg) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()), Vec::new());
        fields.iter().for_each(|field| writer.push_field(field));
        writer.write(&mut exif, false).unwrap();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        encoder.set_exif_metadata(exif.into_inner()).unwrap();
        encoder.encode_image(&pixels).unwrap();
        jpeg
    }

    #[test]
    fn a_print_is_upright_and_smaller_and_tells_nothing_of_where_it_was_taken() {
        let original = snapshot("2026:03:07 20:14:09");
        let print = Upright::of(&original, 32).unwrap().print().unwrap();
        let pixels = image::load_from_memory(&print.jpeg).unwrap().to_rgb8();
        assert_eq!(pixels.dimensions(), (16, 32));
        assert!(pixels.get_pixel(8, 2).0[0] > 200 && pixels.get_pixel(8, 30).0[2] > 200);
        let has = |bytes: &[u8], words: &[u8]| memchr::memmem::find(bytes, words).is_some();
        assert!(has(&original, b"where I live") && !has(&print.jpeg, b"where I live") && !has(&print.jpeg, b"Exif"));
    }

    #[test]
    fn a_print_is_within_a_tenth_of_the_size_asked_for_and_never_over_it() {
        for longest in 8..=64 {
            let height = Upright::of(&snapshot(""), longest).unwrap().pixels.height();
            assert!(height <= longest && height * 10 >= longest * 9, "{height} for {longest}");
        }
        // A third of 64, as 1,333 is of a phone's 4,000.
        assert_eq!(Upright::of(&snapshot(""), 23).unwrap().pixels.height(), 21);
    }

    #[test]
    fn a_camera_s_clock_is_read_in_its_own_zone_if_it_names_one() {
        let taken = Picture::new(snapshot("2026:03:07 20:14:00"), &*test_host()).unwrap().taken.unwrap();
        let entry = "2026-03-07T20:00:00+01:00".parse().unwrap();
        assert_eq!(taken.minutes_after(entry), 14.0);
        assert_eq!(Taken { zone: FixedOffset::east_opt(0), ..taken }.minutes_after(entry), 74.0);
    }

    #[test]
    fn a_picture_that_is_cut_short_is_refused_but_one_with_more_after_its_end_is_not() {
        let noise = RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y * 37) as u8, (x * 91 + y * y) as u8, y as u8]));
        for (format, ending) in FORMATS {
            let mut whole = Cursor::new(Vec::new());
            noise.write_to(&mut whole, format).unwrap();
            let mut whole = whole.into_inner();
            if format == ImageFormat::Jpeg {
                // A header that holds the end of a thumbnail.
                whole.splice(2..2, *b"\xff\xe5\0\x06\xff\xda\xff\xd9");
            }
            for tenths in 1..10 {
                let error = Picture::new(whole[..whole.len() * tenths / 10].into(), &*test_host()).err();
                assert!(error.unwrap().message().starts_with("the picture is damaged"), "{ending}, {tenths}");
            }
            whole.extend(b"a phone's moving picture");
            assert!(Picture::new(whole, &*test_host()).unwrap().name.ends_with(ending));
        }
    }

    #[test]
    fn what_is_no_picture_or_too_large_is_refused() {
        let refusal = |bytes: Vec<u8>| Picture::new(bytes, &*test_host()).err().unwrap().message().to_owned();
        assert_eq!(refusal(b"<svg/>".into()), "it is not a JPEG, PNG, WebP or HEIC picture");
        assert!(refusal(snapshot("")[..30].into()).starts_with("the picture is damaged"));
        assert!(refusal(b"\0\0\0\x18ftypheic\0\0\0\0".into()).starts_with("the picture is HEIC"));
        assert!(refusal(b"\0\0\0\x18ftypisom".into()).starts_with("it is not a JPEG"));
        let mut vast = snapshot("");
        let frame = memchr::memmem::find(&vast, b"\xff\xc0\0\x11\x08").unwrap();
        vast[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
        assert_eq!(refusal(vast), "the picture is over 120 megapixels");
        assert_eq!(refusal(vec![0; LARGEST_FILE + 1]), "the picture is over 40 MB");
    }
}
