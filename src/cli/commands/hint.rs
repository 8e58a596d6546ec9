use serde_json::json;

use crate::analysis::Estimate;
use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::chances::percent;
use crate::diary::Diary;
use crate::error::Result;

/// Rank the choices of the side that is to move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary hint night.jsonl")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (hint, position) = diary.hint(self.at.point())?;
        let (game, state) = (&**position.game()?, position.state());
        let chance = |wins| Estimate::of(wins, hint.games);
        if self.json {
            let choices = hint.choices.iter();
            let listed = choices
                .map(|own| json!({ "line": own.choice.line(), "chance": chance(own.wins), "worse": own.is_worse }));
            return out.json(&json!({ "side": hint.side, "games": hint.games, "choices": listed.collect::<Vec<_>>() }));
        }
        let rows = hint
            .choices
            .iter()
            .map(|own| vec![own.choice.in_words(game, state), own.choice.line(), percent(chance(own.wins))]);
        out.table([state.name_of(&hint.side), "Type", "Wins"], rows.collect())?;
        let verdict = match hint.choices.iter().filter(|own| !own.is_worse).count() {
            _ if hint.choices.len() == 1 => "There is nothing else worth doing.".to_owned(),
            1 => "The first is clearly the best.".to_owned(),
            all if all == hint.choices.len() => "These cannot be told apart.".to_owned(),
            _ => {
                let close =
                    hint.choices.iter().filter(|own| !own.is_worse).map(|own| format!("`{}`", own.choice.line()));
                format!("{} cannot be told apart; the rest are worse.", crate::text::list(close, "and"))
            }
        };
        let method = format!("Each was played out {} times, going on {}.", hint.games, hint.aim);
        out.wrapped(format_args!("{verdict} {method}"), "")
    }
}
