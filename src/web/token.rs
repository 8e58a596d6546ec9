//! The secret that every API request must carry. It is kept with the user's settings, so that bookmarks last.

use std::env;
use std::fmt::{self, Display};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::error::{Error, ErrorKind, Result};

/// 128 bits, in hex.
const LENGTH: usize = 32;

#[cfg_attr(test, derive(Default))]
pub(crate) struct Token(String);

impl Token {
    /// The token that this user had last time, or else a new one, which is kept.
    pub fn kept() -> Result<Self> {
        let path = path()?;
        match fs::read(&path).map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned()) {
            Ok(text) if text.len() == LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit()) => Ok(Self(text)),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::io("read", &path, &cause)),
            _ => Self::renewed(),
        }
    }

    /// A new token in place of the one that was kept.
    pub fn renewed() -> Result<Self> {
        let mut bytes = [0; LENGTH / 2];
        getrandom::fill(&mut bytes)
            .map_err(|cause| Error::new(ErrorKind::Io, format_args!("cannot make a token: {cause}")))?;
        let (token, path) = (Self(format!("{:0LENGTH$x}", u128::from_be_bytes(bytes))), path()?);
        token.save(&path).map_err(|cause| Error::io("write", &path, &cause))?;
        Ok(token)
    }

    /// A temporary file can be read by its owner alone, and stays so when it is renamed.
    fn save(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{self}")?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    }

    /// Hashes are compared, so that the time taken says nothing of how much was right.
    pub(super) fn is(&self, offered: &str) -> bool {
        Sha256::digest(&self.0) == Sha256::digest(offered)
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn path() -> Result<PathBuf> {
    let named = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let settings = named("XDG_CONFIG_HOME").or_else(|| match env::consts::OS {
        "windows" => named("APPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Application Support")),
        _ => Some(env::home_dir()?.join(".config")),
    });
    settings.map(|folder| folder.join("wardiary").join("token")).ok_or_else(|| {
        Error::new(ErrorKind::Io, "there is no folder for settings").with_hint("name one in XDG_CONFIG_HOME")
    })
}
