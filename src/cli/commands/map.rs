use std::path::{Path, PathBuf};

use crate::cli::Out;
use crate::cli::flags::At;
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::host::native;
use crate::report::map::Scene;

/// Draw the table, with the latest moves, fire and losses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary map night.jsonl --at turn:12 -o night.png")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// Mark all play after this point [default: as many turns as leave the map clear]
    #[arg(long, value_name = "POINT")]
    from: Option<String>,
    /// The picture to write, ending in .svg or .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (session, path) = (&diary.session, &self.output);
        let is_png = is_png(path)?;
        let last = self.at.entry(session)?;
        let scene = match &self.from {
            Some(from) => match session.point(from)? {
                since if session.journal().tree().fork_of(since, last) == since => {
                    Scene::between(session, since, last)?
                }
                _ => return Err(Error::input(format_args!("`{from}` is not on the way to entry {last}"))),
            },
            None => Scene::recent(session, last)?,
        };
        let map = scene.map().ok_or_else(|| {
            Error::input("there is nothing to draw: no unit has a position")
                .with_hint("give positions as in `place rifles 12,30` or `place rifles C4`")
        })?;
        let game = session.title(&scene.state);
        let title = format!("{game} · {}", scene.when());
        crate::report::save(
            native().storage(),
            path,
            if is_png { map.png(&title)? } else { map.svg(&title).into_bytes() },
        )?;
        out.line(format_args!("Wrote {}: {}.", path.display(), scene.when().to_lowercase()))
    }
}

fn is_png(path: &Path) -> Result<bool> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" || ending == "svg" => Ok(ending == "png"),
        _ => Err(Error::input(format_args!("{} ends in neither .svg nor .png", path.display()))),
    }
}
