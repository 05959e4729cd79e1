//! The keyboard.

use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use strum::VariantArray;

use crate::grid::Direction;
use crate::workbench::{Command, Workbench};

/// The keys of a command, the one to show first.
pub(super) fn shortcuts(command: Command) -> Vec<KeyboardShortcut> {
    use Command as C;
    let [plain, shift, alt, ctrl, ctrl_shift] =
        [Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT];
    let keys: &[(Modifiers, Key)] = match command {
        C::New => &[(ctrl, Key::N)],
        C::Open => &[(ctrl, Key::O)],
        C::Append => &[(ctrl_shift, Key::O)],
        C::Save => &[(ctrl, Key::S)],
        C::SaveAs => &[(ctrl_shift, Key::S)],
        C::ExportPicture => &[(ctrl, Key::E)],
        C::Quit => &[(ctrl, Key::Q)],
        C::Undo => &[(ctrl, Key::Z)],
        C::Redo => &[(ctrl_shift, Key::Z), (ctrl, Key::Y)],
        C::Cut => &[(ctrl, Key::X)],
        C::Copy => &[(ctrl, Key::C)],
        C::Paste => &[(ctrl, Key::V)],
        C::Delete => &[(plain, Key::Delete), (plain, Key::Backspace)],
        C::SelectAll => &[(ctrl, Key::A)],
        C::CopyMoves => &[(shift, Key::C)],
        C::Wall => &[(plain, Key::Num1)],
        C::Squirrel => &[(plain, Key::Num2)],
        C::Box => &[(plain, Key::Num3)],
        C::Target => &[(plain, Key::Num4)],
        C::Erase => &[(plain, Key::Num5)],
        C::Select => &[(plain, Key::M), (plain, Key::Num6)],
        C::Freehand => &[(plain, Key::B)],
        C::Line => &[(plain, Key::L)],
        C::Rectangle => &[(plain, Key::R)],
        C::FilledRectangle => &[(shift, Key::R)],
        C::Fill => &[(plain, Key::F)],
        C::MirrorLeftRight => &[(plain, Key::X)],
        C::MirrorTopBottom => &[(plain, Key::Y)],
        C::Cursor => &[(plain, Key::K)],
        C::PressAtCursor => &[(plain, Key::Enter)],
        C::NewLevel => &[(ctrl, Key::L)],
        C::DuplicateLevel => &[(ctrl, Key::D)],
        C::DeleteLevel => &[(ctrl, Key::Delete)],
        C::MoveLevelUp => &[(alt, Key::ArrowUp)],
        C::MoveLevelDown => &[(alt, Key::ArrowDown)],
        C::PreviousLevel => &[(plain, Key::PageUp)],
        C::NextLevel => &[(plain, Key::PageDown)],
        C::FindLevel => &[(ctrl, Key::F)],
        C::ShowTable => &[(shift, Key::F4)],
        C::KeepVariant => &[(plain, Key::A)],
        C::ShowVariants => &[(shift, Key::A)],
        C::CheckAndStore => &[(shift, Key::F9)],
        C::PullFromStart => &[(shift, Key::F7)],
        C::FindDuplicates | C::CopyPicture => &[],
        C::Details => &[(plain, Key::F2)],
        C::Resize => &[(plain, Key::F3)],
        C::Tidy => &[(ctrl, Key::T)],
        C::RemoveIdle => &[(ctrl_shift, Key::T)],
        C::Randomise => &[(plain, Key::G)],
        C::TypeTiles => &[(plain, Key::T)],
        C::Generate => &[(ctrl, Key::G)],
        C::TurnClockwise => &[(ctrl, Key::R)],
        C::TurnAnticlockwise => &[(ctrl_shift, Key::R)],
        C::FlipLeftRight => &[(shift, Key::X)],
        C::FlipTopBottom => &[(shift, Key::Y)],
        C::InsertRow => &[(plain, Key::I)],
        C::InsertColumn => &[(plain, Key::J)],
        C::DeleteRow => &[(shift, Key::I)],
        C::DeleteColumn => &[(shift, Key::J)],
        C::Solve => &[(plain, Key::F5)],
        C::SolveAuto => &[(shift, Key::F5)],
        C::Stop => &[(plain, Key::Escape)],
        C::Trace => &[(plain, Key::N)],
        C::CheckAll => &[(plain, Key::F9)],
        C::ShortenMoves => &[(plain, Key::F8)],
        C::ShortenPushes => &[(shift, Key::F8)],
        C::ShortenBoxLines => &[(ctrl_shift, Key::F8)],
        C::StartStretch => &[(plain, Key::OpenBracket)],
        C::EndStretch => &[(plain, Key::CloseBracket)],
        C::ClearStretch => &[(plain, Key::Backslash)],
        C::StoreSolution => &[(ctrl, Key::B)],
        C::IntendSolution => &[(ctrl_shift, Key::B)],
        C::CountPushes => &[(shift, Key::P)],
        C::CountSolutions => &[(plain, Key::U)],

        C::LiveVerdict => &[(plain, Key::V)],
        C::HideSpoilers => &[(shift, Key::V)],
        C::First => &[(plain, Key::Home)],
        C::Back => &[(plain, Key::ArrowLeft)],
        C::PlayPause => &[(plain, Key::Space)],
        C::Forward => &[(plain, Key::ArrowRight)],
        C::Last => &[(plain, Key::End)],
        C::PreviousBox => &[(plain, Key::Comma)],
        C::NextBox => &[(plain, Key::Period)],
        C::Play => &[(plain, Key::F6)],
        C::ReversePlay => &[(plain, Key::F7)],
        C::Restart => &[(ctrl, Key::Home)],
        C::UndoPush => &[(shift, Key::Backspace)],
        C::RedoPush => &[(ctrl_shift, Key::Y)],
        C::TakeSnapshot => &[(ctrl, Key::K)],
        C::ShowSnapshots => &[(shift, Key::K)],
        C::NextUnsolved => &[(ctrl, Key::PageDown)],
        C::Hint => &[(plain, Key::H)],
        C::SolveFromHere => &[(shift, Key::H)],
        C::KeepPosition => &[(ctrl, Key::Enter)],
        C::ZoomIn => &[(plain, Key::Plus), (plain, Key::Equals)],
        C::ZoomOut => &[(plain, Key::Minus)],
        C::Fit => &[(plain, Key::Num0)],
        C::ShowPath => &[(plain, Key::P)],
        C::ShowLevels => &[(plain, Key::F4)],
        C::Keys => &[(plain, Key::F1)],
        C::JoinGames | C::ExportProgress | C::TakeInSolutions | C::WarnOfFatalPushes | C::Compare => &[],
        C::Licences | C::About => &[],
    };
    keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
}

pub(super) fn shortcut_text(context: &Context, command: Command) -> String {
    let text = shortcuts(command).first().map(|shortcut| context.format_shortcut(shortcut)).unwrap_or_default();
    let text = text.replace("OpenBracket", "[").replace("CloseBracket", "]").replace("Backslash", "\\");
    text.replace("Escape", "Esc")
        .replace("Plus", "+")
        .replace("Minus", "−")
        .replace("Comma", ",")
        .replace("Period", ".")
}

fn command_for(key: Key, mut held: Modifiers) -> Option<Command> {
    // Some layouts need Shift for digits and signs.
    held.shift &=
        key != Key::Plus && key != Key::Equals && !key.name().starts_with(|first: char| first.is_ascii_digit());
    let matches = |shortcut: &KeyboardShortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers);
    Command::VARIANTS.iter().copied().find(|&command| shortcuts(command).iter().any(matches))
}

/// Carries out this frame's keys. Unless the keyboard `is_free`, only those that mean nothing in a text field count.
pub(super) fn handle(context: &Context, bench: &mut Workbench, is_free: bool) {
    // A control that was reached with Tab keeps the keys that work it.
    let control_has_focus = context.memory(|memory| memory.focused().is_some());
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::Copy if is_free => bench.run(Command::Copy),
            Event::Cut if is_free => bench.run(Command::Cut),
            Event::Paste(text) if is_free => bench.paste(text),
            Event::PasteImage(pasted) if is_free => {
                let [width, height] = pasted.resolution().map(|side| side as u32);
                bench.paste_image([width, height], move || {
                    let pixel = |x, y| pasted[(x as usize, y as usize)].to_srgba_unmultiplied().into();
                    image::RgbaImage::from_fn(width, height, pixel)
                });
            }
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                let works_control =
                    matches!(key, Key::Space | Key::Enter | Key::Home | Key::End) || arrow(key).is_some();
                if control_has_focus && works_control && !modifiers.command
                    || is_free && steer(bench, key, modifiers, repeat)
                {
                    continue;
                }
                let command = command_for(key, modifiers).filter(|&command| is_free || works_while_typing(command));
                if let Some(command) = command.filter(|&command| !repeat || may_repeat(command)) {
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

fn arrow(key: Key) -> Option<Direction> {
    heading(key, [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown])
}

fn heading(key: Key, keys: [Key; 4]) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| keys[direction as usize] == key)
}

/// Walks the squirrel or moves the cell cursor, and says whether the key was one for that.
fn steer(bench: &mut Workbench, key: Key, modifiers: Modifiers, repeat: bool) -> bool {
    match (bench.mode().game().is_some(), arrow(key), heading(key, [Key::A, Key::W, Key::D, Key::S])) {
        _ if modifiers.command || modifiers.alt => return false,
        (true, Some(heading), _) | (true, _, Some(heading)) => bench.walk(heading, !modifiers.shift),
        (true, ..) if key == Key::Backspace => {
            bench.run(if modifiers.shift { Command::UndoPush } else { Command::Back })
        }
        (true, ..) if key == Key::Enter && !repeat => bench.go_on(),
        (false, Some(direction), _) if bench.cursor().is_some() => bench.move_cursor(direction),
        _ => return false,
    }
    true
}

fn works_while_typing(command: Command) -> bool {
    use Command as C;
    matches!(command, C::New | C::Open | C::Save | C::SaveAs | C::Quit | C::NewLevel | C::Solve | C::Play | C::Keys)
}

fn may_repeat(command: Command) -> bool {
    use Command as C;
    matches!(
        command,
        C::PreviousBox | C::NextBox | C::Undo | C::Redo | C::Back | C::Forward | C::Trace | C::ZoomIn | C::ZoomOut
    ) || matches!(command, C::RedoPush | C::PreviousLevel | C::NextLevel | C::MoveLevelUp | C::MoveLevelDown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_runs_its_own_command() {
        for &command in Command::VARIANTS {
            for shortcut in shortcuts(command) {
                assert_eq!(command_for(shortcut.logical_key, shortcut.modifiers), Some(command));
            }
        }
    }
}
