//! A photo of the table as the map, and arrows and labels on a photo, in every kind of file.

use image::{Rgb, RgbImage};

use crate::support::Folder;

const GREEN: [u8; 3] = [20, 160, 20];
const PURPLE: [u8; 3] = [140, 20, 160];
/// The table's corners in the photo, whose far edge looks half as long as its near edge.
const CORNERS: &str = "10,90 90,90 70,30 30,30";

/// Two turns are played, and then the table is photographed: green in its near half, and purple in its far half.
fn photographed() -> Folder {
    let folder = Folder::with_game(
        "",
        "side blue; side red; map 6x4ft; unit rifles side=blue men=8; unit raiders side=red men=6; place rifles 6,6;\
         place raiders 66,42; turn; rifles move to 12,6; turn; rifles fire raiders 3/8 -2",
    );
    // The diagonals cross in the middle of the table, a third of the way from the shorter edge: at 50%.
    let colour = |_, y| Rgb(if y < 100 { PURPLE } else { GREEN });
    RgbImage::from_fn(200, 200, colour).save(folder.path("table.png")).unwrap();
    folder.play(&format!("photo map table.png {CORNERS}"));
    folder
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

fn pixels(folder: &Folder, name: &str) -> RgbImage {
    image::load_from_memory(&folder.read(name)).unwrap().to_rgb8()
}

fn is_near(pixel: &Rgb<u8>, colour: [u8; 3]) -> bool {
    pixel.0.iter().zip(colour).all(|(own, wanted)| own.abs_diff(wanted) < 60)
}

/// A map lays three tenths of near-white over its photo, so that counters stand out.
fn washed(colour: [u8; 3]) -> [u8; 3] {
    colour.map(|part| part / 10 * 7 + 75)
}

fn pictures(folder: &Folder, within: &str, ending: &str) -> Vec<String> {
    let names = std::fs::read_dir(folder.path(within)).unwrap().map(|file| file.unwrap().file_name());
    names.map(|name| format!("{within}/{}", name.display())).filter(|name| name.ends_with(ending)).collect()
}

#[test]
fn the_photo_is_straightened_under_every_map_even_those_from_before_it_was_taken() {
    let folder = photographed();
    folder.ok("map g.jsonl --at turn:1 -o m.png");
    let map = pixels(&folder, "m.png");
    // Washed colours lie closer to the greys of the frame than `is_near` allows for.
    let has = |y: u32, colour: [u8; 3]| {
        map.get_pixel(800, y).0.iter().zip(colour).all(|(own, wanted)| own.abs_diff(wanted) < 25)
    };
    let rows = |colour| (0..map.height()).filter(|y| has(*y, colour)).collect::<Vec<_>>();
    let (far, near) = (rows(washed(PURPLE)), rows(washed(GREEN)));
    assert!(far.len() > 300 && far.len().abs_diff(near.len()) < 20, "{} and {}", far.len(), near.len());
    assert!(far.last() < near.first());

    folder.ok("map g.jsonl -o m.svg");
    assert!(
        ["data:image/jpeg", "href=\"#m-photo\"", ">6 ft<"].iter().all(|part| text(&folder, "m.svg").contains(part))
    );
    folder.ok("report g.jsonl -o g.html");
    assert_eq!(text(&folder, "g.html").matches("data:image/jpeg").count(), 1);
    assert!(text(&folder, "g.html").matches("#m-photo").count() > 1);
    folder.ok("report g.jsonl -o g.md");
    let maps = pictures(&folder, "g-pictures", "");
    assert!(!maps.is_empty() && maps.iter().all(|name| name.ends_with("-map.jpg")), "{maps:?}");
    assert!(maps.iter().all(|name| is_near(pixels(&folder, name).get_pixel(800, 700), washed(GREEN))));
}

#[test]
fn both_kinds_of_photo_survive_a_correction_export_merge_and_repair() {
    let folder = photographed();
    RgbImage::from_pixel(400, 300, Rgb(GREEN)).save(folder.path("bridge.png")).unwrap();
    folder.ok("export g.jsonl -o early.jsonl");
    folder.play("photo bridge.png");
    let n = folder.show()["entry"].clone();
    folder.play(&format!("photo mark {n} red arrow 10,50 90,50 white label 50,10 \"<b> & co\""));
    folder.ok("merge early.jsonl g.jsonl");
    folder.ok("amend g.jsonl 5 \"unit rifles side=blue men=9\"");
    folder.ok("verify g.jsonl --rules");
    folder.ok("export g.jsonl -o exported.jsonl");
    folder.ok("repair g.jsonl -o repaired.jsonl");
    for game in ["g", "exported", "early", "repaired"] {
        folder.ok(&format!("report {game}.jsonl -o {game}.md"));
        let within = format!("{game}-pictures");
        assert!(!pictures(&folder, &within, "-map.jpg").is_empty(), "{game}");
        let photo = pixels(&folder, &pictures(&folder, &within, "-photo.jpg")[0]);
        assert!(
            is_near(photo.get_pixel(300, 150), [255, 90, 71]) && is_near(photo.get_pixel(300, 200), GREEN),
            "{game}"
        );
        assert!((150..250).any(|x| is_near(photo.get_pixel(x, 30), [255; 3])), "{game}");
        let stored = pictures(&folder, &format!("{game}-photos"), "");
        assert!(stored.iter().any(|name| folder.read(name) == folder.read("bridge.png")), "{game}");
    }
    folder.play(&format!("photo remove {n}"));
    folder.ok("report g.jsonl -o g.md");
    assert_eq!(pictures(&folder, "g-pictures", "-photo.jpg"), [""; 0]);
}

#[test]
fn a_map_whose_photo_is_lost_is_drawn_without_it_and_says_so() {
    let folder = photographed();
    std::fs::remove_dir_all(folder.path("g-photos")).unwrap();
    for command in ["map g.jsonl -o m.png", "report g.jsonl -o g.md"] {
        let output = folder.run(command, "");
        assert!(output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("the photo of the table is left out"));
    }
    assert!(!pictures(&folder, "g-pictures", "-map.png").is_empty());
}
