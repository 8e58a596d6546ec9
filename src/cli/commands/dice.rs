use serde_json::json;

use crate::cli::Out;
use crate::diary::roll_dice;
use crate::dice::Dice;
use crate::error::Result;
use crate::host::native;
use crate::rules::Pairs;

/// The longest bar of the chart of odds.
const BAR: f64 = 20.0;

/// Roll dice, or work out their exact odds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary dice 2d6+1\n  wardiary dice \"6d6 4+\" --odds")]
pub(crate) struct Args {
    /// Such as d6, 2d6+1, AvD, d66, 4d6kh3, 3d6! or "6d6>=4"
    #[arg(allow_hyphen_values = true)]
    expr: String,
    /// Give the chance of each total instead of rolling
    #[arg(long)]
    odds: bool,
    /// Any text: the same seed gives the same roll
    #[arg(long)]
    seed: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let dice: Dice = self.expr.parse()?;
        if self.odds {
            return self.print_odds(&dice, out);
        }
        let (faces, total) = roll_dice(&*native(), &dice, self.seed)?;
        if self.json {
            return out.json(&json!({ "expr": self.expr, "faces": faces[..], "total": total }));
        }
        out.wrapped(
            format_args!("{dice}: {} = {total}", faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")),
            "  ",
        )
    }

    fn print_odds(&self, dice: &Dice, out: &mut Out) -> Result<()> {
        #[derive(serde::Serialize)]
        struct Json<'a> {
            expr: &'a str,
            dist: Pairs<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cut_off: Option<u32>,
        }

        let (chances, cut_off) = (dice.odds()?.each().collect::<Vec<_>>(), dice.odds_cut_off());
        if self.json {
            let dist = Pairs::from_distinct(
                chances.iter().map(|(total, chance)| (total.to_string().into(), chance.to_string())),
            );
            return out.json(&Json { expr: &self.expr, dist, cut_off });
        }
        let likeliest = chances.iter().map(|(_, chance)| chance.approximately()).fold(f64::MIN_POSITIVE, f64::max);
        let mut at_least = 1.0_f64;
        let row = |(total, chance): &(i64, crate::dice::Chance)| {
            let (share, exact) = (chance.approximately(), chance.to_string());
            let or_more = format!("{:.2}%", at_least.max(0.0) * 100.0);
            at_least -= share;
            let exact = if exact.len() > 17 { "see --json".to_owned() } else { exact };
            vec![
                total.to_string(),
                exact,
                format!("{:.2}%", share * 100.0),
                or_more,
                "█".repeat((share / likeliest * BAR).round() as usize),
            ]
        };
        out.table([dice.to_string().as_str(), "Exactly", "Chance", "Or more", ""], chances.iter().map(row).collect())?;
        cut_off.map_or(Ok(()), |extra| out.line(format_args!("Cut off after {extra} extra dice for each die.")))
    }
}
