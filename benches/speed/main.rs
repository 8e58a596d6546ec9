//! How fast wardiary is: `cargo bench`, or `cargo bench -- journal` for one part.
//!
//! Most of it times the real program, beside `jq` and `sqlite3` in the same run. It also needs GNU `time`.

mod english;
mod journal;
mod measure;
mod record;
mod reports;
mod simulation;

type Part = fn(&measure::Bench);

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts: [(&str, Part); 6] = [
        ("english", english::sentences),
        ("simulation", simulation::games),
        ("reports", reports::whole),
        ("record", record::many_games),
        ("journal", journal::beside_others),
        ("growth", journal::growth),
    ];
    for (name, part) in parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name))
    {
        println!("\n{name}");
        part(&measure::Bench::new());
    }
}
