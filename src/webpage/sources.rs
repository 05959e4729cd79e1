//! Joins the files of `assets/page` and a page's content into one document.

use super::artwork;
use super::content::Content;
use crate::picture::{IN_MEMORY, Sprite};

const TEMPLATE: &str = include_str!("../../assets/page/page.html");
const STYLES: [&str; 2] = [include_str!("../../assets/page/parts.css"), include_str!("../../assets/page/layout.css")];
/// Each comes after those that it imports.
const MODULES: [&str; 20] = [
    include_str!("../../assets/page/dom.js"),
    include_str!("../../assets/page/content.js"),
    include_str!("../../assets/page/words.js"),
    include_str!("../../assets/page/storage.js"),
    include_str!("../../assets/page/settings.js"),
    include_str!("../../assets/page/rules.js"),
    include_str!("../../assets/page/routes.js"),
    include_str!("../../assets/page/progress.js"),
    include_str!("../../assets/page/game.js"),
    include_str!("../../assets/page/report.js"),
    include_str!("../../assets/page/art.js"),
    include_str!("../../assets/page/painter.js"),
    include_str!("../../assets/page/board-view.js"),
    include_str!("../../assets/page/input.js"),
    include_str!("../../assets/page/sheets.js"),
    include_str!("../../assets/page/level-list.js"),
    include_str!("../../assets/page/feedback.js"),
    include_str!("../../assets/page/report-panel.js"),
    include_str!("../../assets/page/confetti.js"),
    include_str!("../../assets/page/main.js"),
];

/// Fills each `{{name}}` of the template. What is filled in is never searched for names itself.
pub(super) fn assemble(content: &Content) -> String {
    let template = compact(TEMPLATE);
    let mut parts = template.split("{{");
    let mut page = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}").expect("a placeholder is closed");
        page += &match name {
            "title" => quick_xml::escape::escape(content.title.replace(char::is_control, " ")).into_owned(),
            "favicon" => artwork::sprite_address(Sprite::Icon),
            "icons" => artwork::icon_symbols(),
            "style" => STYLES.map(compact).concat(),
            "content" => script_safe_json(content),
            "script" => MODULES.map(compact).concat(),
            _ => unreachable!("the template has no other placeholder"),
        };
        page += rest;
    }
    page
}

/// Only a `<` can end a script element, or change how its end is found.
fn script_safe_json(content: &Content) -> String {
    serde_json::to_string(content).expect(IN_MEMORY).replace('<', r"\u003c")
}

/// Drops indentation and the lines that are only a comment. It also drops imports and exports, so that the modules
/// share one scope. It goes by lines, so no string in the sources may span two.
fn compact(source: &str) -> String {
    let mut kept = String::new();
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    while let Some(line) = lines.next() {
        let has_code_after_comment = line.contains("*/ ");
        let ending = match line {
            _ if line.starts_with("/*") && !has_code_after_comment => Some("*/"),
            _ if line.starts_with("import ") => Some(";"),
            _ => None,
        };
        match ending {
            Some(ending) if line.ends_with(ending) => {}
            Some(ending) => _ = lines.find(|line| line.ends_with(ending)),
            None => kept.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]),
        }
    }
    kept
}
