//! The keyboard.

use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use strum::VariantArray;

use crate::grid::Direction;
use crate::workbench::{Command, Reach, Workbench, Workspace};

/// In the order of [`Direction`].
const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown];
const WASD: [Key; 4] = [Key::A, Key::W, Key::D, Key::S];
/// They go by their place on the keyboard, since some layouts have other signs there.
const DIGITS: [Key; 8] = [Key::Num0, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];

/// The keys of a command, the one to show first.
fn shortcuts(command: Command) -> impl Iterator<Item = KeyboardShortcut> {
    command.keys().iter().map(|text| {
        let modifier = |name, modifier| if text.contains(name) { modifier } else { Modifiers::NONE };
        let held = modifier("Ctrl+", Modifiers::COMMAND)
            | modifier("Shift+", Modifiers::SHIFT)
            | modifier("Alt+", Modifiers::ALT);
        let key = text.rsplit('+').next().and_then(Key::from_name).expect("the table's keys are tested");
        KeyboardShortcut::new(held, key)
    })
}

fn in_words(context: &Context, shortcut: KeyboardShortcut) -> String {
    const SHORTER: [(&str, &str); 8] = [
        ("OpenBracket", "["),
        ("CloseBracket", "]"),
        ("Backslash", "\\"),
        ("Escape", "Esc"),
        ("Plus", "+"),
        ("Minus", "−"),
        ("Comma", ","),
        ("Period", "."),
    ];
    SHORTER.iter().fold(context.format_shortcut(&shortcut), |text, (name, sign)| text.replace(name, sign))
}

pub(super) fn shortcut_text(context: &Context, command: Command) -> String {
    shortcuts(command).next().map(|shortcut| in_words(context, shortcut)).unwrap_or_default()
}

/// With the second key too, if there is one.
pub(super) fn shortcuts_text(context: &Context, command: Command) -> String {
    Vec::from_iter(shortcuts(command).take(2).map(|shortcut| in_words(context, shortcut))).join(" / ")
}

/// One that works in `workspace` comes before one that leads out of it.
fn command_for(key: Key, mut held: Modifiers, workspace: Workspace) -> Option<Command> {
    // Some layouts need Shift for digits and signs.
    held.shift &= key != Key::Plus && key != Key::Equals && !DIGITS.contains(&key);
    let matches = |shortcut: KeyboardShortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers);
    let commands = Command::VARIANTS.iter().copied().filter(|&command| shortcuts(command).any(matches));
    commands.filter(|command| command.reach(workspace) != Reach::Not).min_by_key(|command| command.reach(workspace))
}

/// Carries out this frame's keys. Unless the keyboard `is_free`, only those that mean nothing in a text field count.
pub(super) fn handle(context: &Context, bench: &mut Workbench, is_free: bool) {
    // A control that was reached with Tab keeps the keys that work it.
    let control_has_focus = context.memory(|memory| memory.focused().is_some());
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::Copy if is_free => bench.run(Command::Copy),
            Event::Cut if is_free && bench.is_designing() => bench.run(Command::Cut),
            Event::Paste(text) if is_free => bench.paste(text),
            Event::PasteImage(pasted) if is_free => {
                let [width, height] = pasted.resolution().map(|side| side as u32);
                bench.paste_image([width, height], move || {
                    let pixel = |x, y| pasted[(x as usize, y as usize)].to_srgba_unmultiplied().into();
                    image::RgbaImage::from_fn(width, height, pixel)
                });
            }
            Event::Key { key, physical_key, pressed: true, repeat, modifiers } => {
                let works_control =
                    matches!(key, Key::Space | Key::Enter | Key::Home | Key::End) || ARROWS.contains(&key);
                if control_has_focus && works_control && !modifiers.command {
                    continue;
                }
                if is_free && steer(bench, key, physical_key, modifiers) {
                    continue;
                }
                let digit = physical_key
                    .filter(|place| DIGITS.contains(place) && modifiers.is_none() && !ARROWS.contains(&key));
                let command = command_for(digit.unwrap_or(key), modifiers, bench.workspace());
                let counts =
                    |&command: &Command| (is_free || works_while_typing(command)) && (!repeat || may_repeat(command));
                if let Some(command) = command.filter(counts) {
                    // Whatever the command opens must not see the key as well.
                    context.input_mut(|input| input.consume_key(modifiers, key));
                    context
                        .input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_)) || !is_free));
                    bench.run(command);
                }
            }
            _ => {}
        }
    }
}

fn among(keys: [Key; 4], key: Key) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| keys[direction as usize] == key)
}

/// The way that a key walks. WASD go by their `place` on the keyboard, whichever letters the layout has there.
pub(super) fn heading(key: Key, place: Option<Key>) -> Option<Direction> {
    among(ARROWS, key).or(among(WASD, place.unwrap_or(key)))
}

/// Walks the squirrel or moves the cell cursor, and says whether the key was one for that.
fn steer(bench: &mut Workbench, key: Key, place: Option<Key>, modifiers: Modifiers) -> bool {
    if modifiers.command || modifiers.alt {
        return false;
    }
    if let Some(heading) = heading(key, place).filter(|_| bench.walks_by_keys()) {
        bench.walk(heading, !modifiers.shift);
    } else if let Some(direction) = bench.stage().editing().cursor().and(among(ARROWS, key)) {
        bench.move_cursor(direction);
    } else {
        return false;
    }
    true
}

fn works_while_typing(command: Command) -> bool {
    use Command as C;
    [C::New, C::Open, C::Save, C::SaveAs, C::Quit, C::NewLevel, C::Solve, C::Play, C::Palette, C::Keys]
        .contains(&command)
}

fn may_repeat(command: Command) -> bool {
    use Command as C;
    let rewinds = [C::Undo, C::Redo, C::UndoMove, C::UndoPush, C::RedoPush];
    let steps = [C::Back, C::Forward, C::PreviousBox, C::NextBox, C::Step, C::ZoomIn, C::ZoomOut];
    let levels = [C::PreviousLevel, C::NextLevel, C::MoveLevelUp, C::MoveLevelDown];
    rewinds.contains(&command) || steps.contains(&command) || levels.contains(&command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_runs_its_own_command_wherever_that_is_in_reach() {
        for &workspace in Workspace::VARIANTS {
            for &command in Command::VARIANTS.iter().filter(|command| command.reach(workspace) != Reach::Not) {
                for shortcut in shortcuts(command) {
                    assert_eq!(command_for(shortcut.logical_key, shortcut.modifiers, workspace), Some(command));
                }
            }
        }
    }
}
