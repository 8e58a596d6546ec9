//! Whole reports with their pictures, written to disk.

use crate::measure::{Bench, WARDIARY, seconds, side_by_side};
use crate::simulation::GAMES;

const OUTPUTS: [&str; 4] = ["report.md", "report.html", "report.bbcode.zip", "report.docx"];
pub const EVENING_TURNS: usize = 6;
const PHOTOS: usize = 4;

/// A scripted battle between twelve units on a table, with points, ground and notes: about 35 entries a turn.
pub fn evening(turns: usize) -> String {
    let mut lines = vec!["side blue".to_owned(), "side red".to_owned(), "map 72x48".to_owned()];
    lines.extend(["wood 6,18 22,32", "hill 44,16 62,30", "road 36,0 32,24 40,48"].map(|own| format!("terrain {own}")));
    let side = |unit: usize| ["blue", "red"][unit % 2];
    let spot = |unit: usize, turn: usize| {
        format!("{},{}", 5 + unit * 5 + turn % 3, [4 + turn % 7 * 3, 44 - turn % 7 * 3][unit % 2])
    };
    for unit in 0..12 {
        lines.push(format!("unit u{unit} \"{} Platoon\" side={} men={}", unit + 1, side(unit), turns * 2));
        lines.push(format!("place u{unit} {}", spot(unit, 0)));
    }
    for turn in 1..=turns {
        lines.push("turn".to_owned());
        for unit in 0..12 {
            let target = (unit + 1 + turn % 3 * 2) % 12;
            lines.push(format!("u{unit} move to {}", spot(unit, turn)));
            lines
                .push(format!("u{unit} fire u{target} {0}/8 -{0}", (unit + turn) % 2 + usize::from(unit == turn % 12)));
            lines.extend(
                unit.is_multiple_of(2)
                    .then(|| format!("roll 2d6 by u{target} for morale need 7- = {} 4", turn % 6 + 1)),
            );
        }
        lines.push(format!("held hill {}", side(turn / 2)));
        lines.push(format!("score {} +{} for the hill", side(turn / 2), turn % 3 + 1));
        lines.push(format!("note I wanted the hill by turn {turn}, whatever it cost."));
    }
    lines.join("\n") + "\nend blue\n"
}

fn print_times(bench: &Bench, name: &str, journal: &str) {
    let times =
        OUTPUTS.map(|out| format!("{:.2}", seconds(5, || bench.run(WARDIARY, &["report", journal, "-o", out]))));
    println!("| {name} | {} |", times.join(" | "));
}

pub fn whole(bench: &Bench) {
    println!("| Seconds for a full report of | Markdown | HTML | Zip | Word |");
    for (game, _) in GAMES {
        let file = format!("{game}.jsonl");
        bench.run(WARDIARY, &["new", &file, "--game", game, "--seed", "1"]);
        bench.run(WARDIARY, &["do", &file, "auto"]);
        print_times(bench, &format!("{game} (aim: 2)"), &file);
    }
    bench.journal("evening.jsonl", &evening(EVENING_TURNS));
    print_times(bench, "an evening, with its maps and chart (aim: 0.5)", "evening.jsonl");

    bench.journal("photos.jsonl", &evening(EVENING_TURNS));
    for photo in 0..PHOTOS {
        // A gradient with grain, which makes a JPEG of a few megabytes, as a phone does.
        let shade = |x: u32, y: u32| (x / 40 + y / 30 + ((x * 7919 + y * 104_729).wrapping_mul(x ^ y) >> 9) % 24) as u8;
        let pixels =
            image::RgbImage::from_fn(4000, 3000, |x, y| image::Rgb([shade(x, y), shade(y, x), photo as u8 * 50]));
        pixels.save(bench.path("photo.jpg")).expect("a photo");
        bench.run(WARDIARY, &["do", "photos.jsonl", "photo photo.jpg The table"]);
    }
    print_times(bench, &format!("the same, with {PHOTOS} photos of 12 megapixels"), "photos.jsonl");

    println!("\n| Ten times the entries (aim: 12×) | Markdown | HTML | Zip | Word |");
    for turns in [EVENING_TURNS, EVENING_TURNS * 10] {
        let files = [turns, turns * 10].map(|count| (format!("{turns}-to-{count}.jsonl"), count));
        files.iter().for_each(|(file, count)| _ = bench.journal(file, &evening(*count)));
        let ratios = OUTPUTS.map(|out| {
            let [few, many] = side_by_side(5, |which| bench.run(WARDIARY, &["report", &files[which].0, "-o", out]));
            format!("{:.1}×", many / few)
        });
        println!("| from {} | {} |", evening(turns).lines().count(), ratios.join(" | "));
    }
}
