//! HEIC, which iPhones save, is read through whatever converter the machine has.

use std::fs;
use std::process::{Command, Stdio};

use image::metadata::Orientation;

use super::disk::Disk;
use crate::error::{Error, Result};
use crate::host::{NO_CONVERTER, Storage, unconverted_heic};

/// More than a photo can be, so that one which is too large is refused as that.
const MOST_READ: u64 = 64 << 20;

/// Each turns `in.heic` into `out.jpg`. ImageMagick is told the format, so that it guesses no other.
const CONVERTERS: &[&[&str]] = &[
    &["heif-dec", "-q", "90", "in.heic", "out.jpg"],
    &["heif-convert", "-q", "90", "in.heic", "out.jpg"],
    &["sips", "-s", "format", "jpeg", "in.heic", "--out", "out.jpg"],
    &["magick", "heic:in.heic[0]", "out.jpg"],
    // On Windows, `convert` is a tool for disks.
    #[cfg(unix)]
    &["convert", "heic:in.heic[0]", "out.jpg"],
];

pub(super) fn to_jpeg(bytes: &[u8]) -> Result<Vec<u8>> {
    convert(bytes, CONVERTERS)
}

fn convert(bytes: &[u8], converters: &[&[&str]]) -> Result<Vec<u8>> {
    let failed = |cause| Error::io("write to", &std::env::temp_dir(), &cause);
    let folder = tempfile::tempdir().map_err(failed)?;
    fs::write(folder.path().join("in.heic"), bytes).map_err(failed)?;
    let mut fault = NO_CONVERTER.to_owned();
    for (program, arguments) in converters.iter().filter_map(|words| words.split_first()) {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&folder).stdin(Stdio::null());
        let Ok(outcome) = command.output() else { continue };
        match Disk.read(&folder.path().join("out.jpg"), MOST_READ) {
            Ok(mut jpeg) if outcome.status.success() => {
                if program.contains("heif-") && says_to_turn(bytes) {
                    forget_orientation(&mut jpeg);
                }
                return Ok(jpeg);
            }
            _ => fault = format!("`{program}` could not convert it"),
        }
    }
    Err(unconverted_heic(&fault))
}

/// Whether a HEIC has a box that rotates or mirrors its picture.
fn says_to_turn(heic: &[u8]) -> bool {
    [b"irot", b"imir"].iter().any(|name| memchr::memmem::find(heic, *name).is_some())
}

/// libheif turns the pixels upright, and older versions leave the note that says that they are still to be turned.
fn forget_orientation(jpeg: &mut [u8]) {
    const EXIF: &[u8] = b"Exif\0\0";
    if let Some(at) = memchr::memmem::find(jpeg, EXIF) {
        _ = Orientation::remove_from_exif_chunk(&mut jpeg[at + EXIF.len()..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_converter_the_player_is_told_how_to_get_a_jpeg() {
        let error = convert(b"", &[&["wardiary-no-such-converter"]]).unwrap_err();
        assert_eq!(error.message(), "the picture is HEIC, and this machine has no converter for it");
        assert!(error.hint().unwrap().contains("JPEG"));
    }

    #[cfg(unix)]
    #[test]
    fn what_libheif_has_turned_is_not_turned_again() {
        use image::{ImageDecoder, ImageReader};
        let folder = tempfile::tempdir().unwrap();
        for (name, boxes, left) in [
            ("heif-convert", "irot", Orientation::NoTransforms),
            ("heif-dec", "", Orientation::Rotate90),
            ("sips", "irot", Orientation::Rotate90),
        ] {
            let program = folder.path().join(name);
            std::os::unix::fs::symlink("/bin/sh", &program).unwrap();
            let converter = [program.to_str().unwrap(), "-c", "cp in.heic out.jpg"];
            let jpeg = convert(&[crate::album::snapshot(""), boxes.into()].concat(), &[&converter]).unwrap();
            let reader = ImageReader::with_format(std::io::Cursor::new(jpeg), image::ImageFormat::Jpeg);
            assert_eq!(reader.into_decoder().unwrap().orientation().unwrap(), left);
        }
    }

    #[cfg(unix)]
    #[test]
    fn the_first_converter_that_works_is_used() {
        let converters: &[&[&str]] = &[&["wardiary-no-such-converter"], &["false"], &["cp", "in.heic", "out.jpg"]];
        assert_eq!(convert(b"pixels", converters).unwrap(), b"pixels");
        assert!(convert(b"pixels", &converters[..2]).unwrap_err().message().contains("`false` could not"));
    }
}
