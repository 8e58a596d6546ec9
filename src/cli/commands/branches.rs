use serde::Serialize;

use crate::cli::Out;
use crate::diary::{BranchSummary, Diary};
use crate::error::Result;
use crate::journal::{Label, Number};
use crate::text::Id;

/// Draw the tree of branches
#[derive(clap::Args, Default)]
#[command(after_help = "Example:\n  wardiary branches night.jsonl")]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    name: Id,
    current: bool,
    head: Number,
    /// The branch that it left, and the last entry that they share.
    from: Option<Id>,
    fork: Option<Number>,
    whatif: bool,
    turn: u32,
    result: Option<crate::event::Outcome>,
    #[serde(flatten)]
    label: Label,
    #[serde(skip)]
    standing: String,
    #[serde(skip)]
    children: Vec<usize>,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let rows = rows(diary)?;
        if self.json {
            return out.json(&rows);
        }
        // Depth first, with a stack, since forks of forks can go on without limit.
        let mut stack: Vec<(usize, String, &str)> = rows.first().map(|_| (0, String::new(), "")).into_iter().collect();
        while let Some((index, indent, joint)) = stack.pop() {
            let row = &rows[index];
            let fork = row
                .fork
                .map(|fork| format!("{} after entry {fork}, ", if row.whatif { "what-if" } else { "forked" }))
                .unwrap_or_default();
            out.line(format_args!(
                "{} {indent}{joint}{}: {fork}{}",
                if row.current { '*' } else { ' ' },
                row.name,
                row.standing
            ))?;
            let deeper = match joint {
                _ if indent.len() > 120 => "",
                "├─ " => "│  ",
                "└─ " => "   ",
                _ => "",
            };
            let joints = ["└─ "].into_iter().chain(std::iter::repeat("├─ "));
            stack.extend(
                row.children
                    .iter()
                    .rev()
                    .zip(joints)
                    .map(|(child, joint)| (*child, format!("{indent}{deeper}"), joint)),
            );
        }
        Ok(())
    }
}

fn rows(diary: &Diary) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    for (index, branch) in diary.branches().enumerate() {
        let BranchSummary { name, label, is_current, is_what_if, head, fork, state } = branch?;
        let standing = match state.result.as_ref() {
            Some(outcome) if outcome.winner.is_none() => format!("drawn in turn {}", state.turn),
            Some(outcome) => format!("won by {} in turn {}", state.names_of(outcome.winners()), state.turn),
            None => format!("at turn {}", state.turn),
        };
        let title = if label.title.is_empty() { String::new() } else { format!(", called \"{}\"", label.title) };
        let standing = format!("{standing}{title}{}", if label.dropped { " (dropped)" } else { "" });
        fork.iter().for_each(|(parent, _)| rows[*parent].children.push(index));
        rows.push(Row {
            name,
            current: is_current,
            head,
            from: fork.map(|(parent, _)| rows[parent].name.clone()),
            fork: fork.map(|(_, entry)| entry),
            whatif: is_what_if,
            turn: state.turn,
            result: state.result,
            label,
            standing,
            children: Vec::new(),
        });
    }
    Ok(rows)
}
