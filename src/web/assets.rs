//! The page's own files, embedded when wardiary is built. They hold no game, and so need no token.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embedded {
    ($($path:literal,)*) => {
        [$((concat!("/", $path), include_str!(concat!("page/", $path))),)*]
    };
}

const FILES: &[(&str, &str)] = &embedded![
    "css/action.css",
    "css/base.css",
    "css/controls.css",
    "css/frame.css",
    "css/looking-back.css",
    "css/notes.css",
    "css/panes.css",
    "css/referee.css",
    "css/shelf.css",
    "css/standing.css",
    "css/table.css",
    "css/voice.css",
    "icon.svg",
    "index.html",
    "js/address.js",
    "js/api.js",
    "js/controls/action/outcome.js",
    "js/controls/action/steps.js",
    "js/controls/action/unit-board.js",
    "js/controls/action/verbs.js",
    "js/controls/adjuster.js",
    "js/controls/advice.js",
    "js/controls/chances.js",
    "js/controls/composer.js",
    "js/controls/controls.js",
    "js/controls/editor.js",
    "js/controls/line-form.js",
    "js/controls/map-picture.js",
    "js/controls/map-signs.js",
    "js/controls/map-view.js",
    "js/controls/offers.js",
    "js/controls/options.js",
    "js/controls/photo-marks.js",
    "js/controls/photo.js",
    "js/controls/pickers.js",
    "js/controls/point-picker.js",
    "js/controls/question.js",
    "js/controls/roll.js",
    "js/controls/stat-rows.js",
    "js/controls/text-blocks.js",
    "js/controls/up-to.js",
    "js/controls/viewport.js",
    "js/device.js",
    "js/frame/awake.js",
    "js/frame/banners.js",
    "js/frame/fingers.js",
    "js/frame/last-line.js",
    "js/frame/say.js",
    "js/frame/standing.js",
    "js/game.js",
    "js/journal.js",
    "js/kit/clipboard.js",
    "js/kit/confirm.js",
    "js/kit/dom.js",
    "js/kit/files.js",
    "js/kit/icons.js",
    "js/kit/listed.js",
    "js/kit/notice.js",
    "js/kit/numbers.js",
    "js/kit/place.js",
    "js/kit/plane.js",
    "js/kit/scaling.js",
    "js/kit/sheet.js",
    "js/kit/words.js",
    "js/kit/zip.js",
    "js/list.js",
    "js/main.js",
    "js/new-game.js",
    "js/panes/army.js",
    "js/panes/entries.js",
    "js/panes/forces.js",
    "js/panes/map.js",
    "js/panes/map/moves.js",
    "js/panes/map/strokes.js",
    "js/panes/map/terrain.js",
    "js/panes/map/units.js",
    "js/panes/muster.js",
    "js/panes/play.js",
    "js/panes/report.js",
    "js/panes/saved-armies.js",
    "js/panes/story.js",
    "js/panes/unit-row.js",
    "js/platform.js",
    "js/sheets/annals.js",
    "js/sheets/autoplay.js",
    "js/sheets/bin.js",
    "js/sheets/changes.js",
    "js/sheets/commentary.js",
    "js/sheets/copies.js",
    "js/sheets/correction.js",
    "js/sheets/deletion.js",
    "js/sheets/done.js",
    "js/sheets/entry-list.js",
    "js/sheets/episode.js",
    "js/sheets/examples.js",
    "js/sheets/game-files.js",
    "js/sheets/guide.js",
    "js/sheets/hint.js",
    "js/sheets/house-rules.js",
    "js/sheets/import.js",
    "js/sheets/loose-roll.js",
    "js/sheets/menu.js",
    "js/sheets/moment.js",
    "js/sheets/naming.js",
    "js/sheets/notes-draft.js",
    "js/sheets/notes-sentence.js",
    "js/sheets/notes.js",
    "js/sheets/odds.js",
    "js/sheets/opponent.js",
    "js/sheets/outcome.js",
    "js/sheets/own-style.js",
    "js/sheets/repair.js",
    "js/sheets/review.js",
    "js/sheets/rules.js",
    "js/sheets/score.js",
    "js/sheets/sharing.js",
    "js/sheets/side.js",
    "js/sheets/table-photo.js",
    "js/sheets/table.js",
    "js/sheets/take-away.js",
    "js/sheets/turn.js",
    "js/sheets/unit.js",
    "js/sheets/what-if.js",
    "js/sheets/what-ifs.js",
    "js/shelved.js",
    "js/styled.js",
    "js/shortcuts.js",
];

pub(super) fn page() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, content)| {
        let kind = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        router.route(path.trim_end_matches("index.html"), get(async move || ([(CONTENT_TYPE, kind)], content)))
    })
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    fn files_in(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(children) => children.flat_map(|child| files_in(child.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }

    #[test]
    fn every_file_of_the_page_is_served() {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
        let mut files = files_in(page.clone());
        files.retain(|file| !file.file_name().unwrap().to_string_lossy().starts_with('.'));
        assert!(files.len() >= super::FILES.len());
        files.retain(|file| super::FILES.iter().all(|(served, _)| page.join(&served[1..]) != *file));
        assert!(files.is_empty(), "add these to `FILES`: {files:?}");
    }
}
