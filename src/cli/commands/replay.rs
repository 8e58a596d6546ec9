use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;

use crate::cli::Out;
use crate::cli::flags::POINT;
use crate::cli::print::{changes, entries};
use crate::cli::terminal::terminal_failed;
use crate::diary::Diary;
use crate::error::Result;
use crate::play::Turn;
use crate::state::State;

/// Go through the game turn by turn, with what changed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary replay night.jsonl --from turn:10 --step")]
pub(crate) struct Args {
    /// Begin with this entry or turn, or where this branch parts from the other
    #[arg(long, value_name = "POINT")]
    pub from: Option<String>,
    #[arg(long, value_name = "POINT", help = format!("{POINT}, at which to end"))]
    pub to: Option<String>,
    /// Wait for a key after each turn: right or space goes on, left goes back, q leaves
    #[arg(long)]
    pub step: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let turns = diary.turns(self.from.as_deref(), self.to.as_deref())?;
        if self.step && Out::is_interactive() {
            return step_through(diary, &turns, out);
        }
        let Some(first) = turns.first() else { return Ok(()) };
        let mut state = diary.state_before(first)?;
        turns.iter().try_for_each(|turn| print_turn(diary, turn, &mut state, out))
    }
}

/// Prints a turn, and folds it into `state`.
fn print_turn(diary: &Diary, turn: &Turn, state: &mut State, out: &mut Out) -> Result<()> {
    let before = state.clone();
    out.line(entries::turn_heading(turn.number))?;
    let mut listing = entries::Listing::default();
    diary.replay(turn, state, |entry, state| listing.line(entry, "", state, out))?;
    let changed = changes::in_brief(&before, state);
    if changed.is_empty() || turn.number == 0 {
        Ok(())
    } else {
        out.wrapped(format_args!("       = {changed}"), "         ")
    }
}

fn step_through(diary: &Diary, turns: &[Turn], out: &mut Out) -> Result<()> {
    out.line("Right or space: next turn. Left: back. Home, End: first, last. q: leave.")?;
    let (mut shown, mut wanted) = (None, 0);
    while let Some(turn) = turns.get(wanted) {
        if shown.replace(wanted) != Some(wanted) {
            print_turn(diary, turn, &mut diary.state_before(turn)?, out)?;
            out.flush()?;
        }
        wanted = match next_key().map_err(terminal_failed)? {
            KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ' | 'n' | 'j') => wanted + 1,
            KeyCode::Left | KeyCode::Up | KeyCode::Backspace | KeyCode::Char('b' | 'p' | 'k') => {
                wanted.saturating_sub(1)
            }
            KeyCode::Home => 0,
            KeyCode::End => turns.len() - 1,
            KeyCode::Esc | KeyCode::Char('q') => break,
            _ => wanted,
        };
    }
    Ok(())
}

/// Ctrl with any key reads as Escape.
fn next_key() -> std::io::Result<KeyCode> {
    terminal::enable_raw_mode()?;
    let key = loop {
        match event::read().map(|event| event.as_key_press_event()) {
            Ok(None) => {}
            Ok(Some(key)) => {
                break Ok(if key.modifiers.contains(KeyModifiers::CONTROL) { KeyCode::Esc } else { key.code });
            }
            Err(cause) => break Err(cause),
        }
    };
    terminal::disable_raw_mode()?;
    key
}
