//! HEIC, which iPhones save, is read through whatever converter the machine has.

use std::fs;
use std::process::{Command, Stdio};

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
            Ok(jpeg) if outcome.status.success() => return Ok(jpeg),
            _ => fault = format!("`{program}` could not convert it"),
        }
    }
    Err(unconverted_heic(&fault))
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
    fn the_first_converter_that_works_is_used() {
        let converters: &[&[&str]] = &[&["wardiary-no-such-converter"], &["false"], &["cp", "in.heic", "out.jpg"]];
        assert_eq!(convert(b"pixels", converters).unwrap(), b"pixels");
        assert!(convert(b"pixels", &converters[..2]).unwrap_err().message().contains("`false` could not"));
    }
}
