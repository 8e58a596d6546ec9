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
    "css/base.css",
    "css/controls.css",
    "css/frame.css",
    "css/panes.css",
    "icon.svg",
    "index.html",
    "js/address.js",
    "js/api.js",
    "js/controls/action.js",
    "js/controls/composer.js",
    "js/controls/controls.js",
    "js/controls/line-form.js",
    "js/controls/map-view.js",
    "js/controls/offers.js",
    "js/controls/pickers.js",
    "js/controls/question.js",
    "js/controls/roll.js",
    "js/game.js",
    "js/journal.js",
    "js/kit/dom.js",
    "js/kit/icons.js",
    "js/kit/notice.js",
    "js/kit/numbers.js",
    "js/kit/sheet.js",
    "js/kit/words.js",
    "js/list.js",
    "js/main.js",
    "js/new-game.js",
    "js/panes/entries.js",
    "js/panes/forces.js",
    "js/panes/map.js",
    "js/panes/muster.js",
    "js/panes/play.js",
    "js/panes/report.js",
    "js/panes/story.js",
    "js/sheets/changes.js",
    "js/sheets/commentary.js",
    "js/sheets/correction.js",
    "js/sheets/done.js",
    "js/sheets/episode.js",
    "js/sheets/menu.js",
    "js/sheets/moment.js",
    "js/sheets/odds.js",
    "js/sheets/rules.js",
    "js/sheets/sharing.js",
    "js/sheets/typing.js",
    "js/sheets/unit.js",
    "js/sheets/what-if.js",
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
