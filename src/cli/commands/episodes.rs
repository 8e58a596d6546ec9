use crate::cli::Out;
use crate::cli::flags::At;
use crate::diary::Diary;
use crate::error::Result;

/// List the report's episodes, to retitle, retell or omit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary episodes night.jsonl")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let outline = diary.episodes(self.at.point())?;
        let Some(first) = outline.first().map(|episode| *episode.entries.start()) else {
            return out.line("There are no episodes yet: play has not begun.");
        };
        let rows = outline.into_iter().map(|episode| {
            let entries = format!("{}–{}", episode.entries.start(), episode.entries.end());
            vec![entries, episode.when, episode.heading, episode.edits.join(", ")]
        });
        out.table(["Entries", "When", "Heading", "Your edits"], rows.collect())?;
        out.wrapped(
            format_args!(
                "Change one by any of its entries: `heading @{first} TEXT`, `retell @{first} TEXT`, `omit @{first}`, \
                 `highlight @{first}`; `restore @{first}` takes the changes back."
            ),
            "",
        )
    }
}
