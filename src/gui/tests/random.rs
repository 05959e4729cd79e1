//! Seeded random use of the window, in which no game, snapshot or best result may disappear, and a stored solution or
//! a variant disappears or changes only through a command whose purpose that is.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::editor::Entry;
use crate::play::Author;
use crate::puzzle::{Ending, SavedGame};

const LEVELS: &str = "######\n#    #\n#@$ .#\n######\n\n\n#####\n#@$.#\n#####\n\n\n######\n# .$ #\n#@$. #\n######\n";

/// A board's name in the progress, and whether the game is in reverse.
type Slot = (Arc<str>, bool);

/// What the player has seen, in each board's stored orientation.
#[derive(Default)]
struct Seen {
    games: HashMap<Slot, SavedGame>,
    wins: Vec<(Arc<str>, SavedGame)>,
    snapshots: Vec<(Arc<str>, SavedGame)>,
    comebacks: usize,
}

fn game_in_view(user: &User) -> Option<(Slot, SavedGame)> {
    let game = user.bench().player().game()?;
    let keeping = game.keeping();
    let saved = game.history().write(keeping.squirrel).turned(keeping.key.symmetry);
    Some(((keeping.key.name.clone(), saved.is_reverse()), saved))
}

/// What an action is there to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Purpose {
    Other,
    /// Puts another game in place of the one that was left.
    ReplaceGame,
    /// Undoes or redoes an edit.
    Rewind,
    Turn,
    MoveStart,
    MarkIntended,
    DeleteSolution,
    DeleteVariant,
    RestoreVariant,
}

fn run(user: &mut User, command: Command) -> Purpose {
    use Command as C;
    if command.reach(user.bench().workspace()) == crate::workbench::Reach::Not {
        return Purpose::Other;
    }
    user.bench_mut().run(command);
    let is_editing = user.bench().is_designing();
    match command {
        C::Undo | C::Redo if is_editing => Purpose::Rewind,
        C::RotateClockwise | C::FlipHorizontally => Purpose::Turn,
        C::SetStart => Purpose::MoveStart,
        C::IntendSolution => Purpose::MarkIntended,

        _ => Purpose::Other,
    }
}

/// What a designer does with solutions, variants and the timeline.
fn design(user: &mut User, random: &mut Rng) -> Purpose {
    use Command as C;
    let commands = [C::KeepVariant, C::StoreSolution, C::IntendSolution, C::CheckAndStore, C::Tidy, C::Forward];
    user.run(C::Design);
    let level = user.bench().document().level();
    let solution = random.choice(0..level.solutions.len());
    let variant = random.choice(0..level.variants.len());
    match (random.u8(..12), solution, variant) {
        (6, ..) if user.bench().is_enabled(C::SetStart) => run(user, C::SetStart),
        (0, Some(index), _) => {
            user.bench_mut().delete_solution(index);
            Purpose::DeleteSolution
        }
        (1, _, Some(index)) => {
            user.bench_mut().delete_variant(index);
            Purpose::DeleteVariant
        }
        (2 | 3, _, Some(index)) => {
            user.bench_mut().restore_variant(index);
            Purpose::RestoreVariant
        }
        (4 | 7, ..) => {
            user.bench_mut().run(C::Pull);
            user.walk(random.choice(["l", "ud", "u", "du"]).unwrap());
            user.bench_mut().run(C::Wall);
            Purpose::MoveStart
        }
        (5, ..) if user.bench().is_enabled(C::Last) => {
            let board = user.board().clone();
            user.bench_mut().run(C::Last);
            user.stroke(&[(1, 1), (2, 4)]);
            assert_eq!(*user.board(), board, "pieces were painted over unseen");
            Purpose::Other
        }
        _ => run(user, random.choice(commands).unwrap()),
    }
}

fn act(user: &mut User, random: &mut Rng, seen: &mut Seen) -> Purpose {
    use Command as C;
    let commands = [
        C::Play,
        C::Play,
        C::Play,
        C::PlayBackwards,
        C::NextLevel,
        C::PreviousLevel,
        C::NextUnsolved,
        C::Undo,
        C::Undo,
        C::Redo,
        C::UndoPush,
        C::Restart,
        C::Restart,
        C::Hint,
        C::FinishLevel,
        C::StoreSolution,
        C::RotateClockwise,
        C::FlipHorizontally,
        C::DuplicateLevel,
        C::MoveLevelUp,
        C::Stop,
        C::Solve,
        C::Step,
        C::Details,
    ];
    let game = game_in_view(user);
    match random.u8(..32) {
        0..=7 if game.is_some() => user.walk(random.choice(["r", "r", "r", "l", "u", "d"]).unwrap()),
        0..=7 => user.bench_mut().run(C::Play),
        8 => user.stroke(&[(random.isize(1..3), random.isize(1..5))]),
        9 => user.bench_mut().paste(random.choice(["r", "lu", "#####\n#.$@#\n#####"]).unwrap().into()),
        10 if user.bench().is_enabled(C::TakeSnapshot) => {
            user.bench_mut().take_snapshot("Here");
            seen.snapshots.extend(game.map(|((name, _), saved)| (name, saved)));
        }
        11 if user.bench().player().joined().is_some() => {
            user.bench_mut().run(C::GoOn);
            return Purpose::ReplaceGame;
        }
        11 if let Some(snapshot) = random.choice(user.bench().record().snapshots) => {
            user.bench_mut().open_game(snapshot.game, None);
            return Purpose::ReplaceGame;
        }
        20.. => return design(user, random),
        _ => return run(user, random.choice(commands).unwrap()),
    }
    Purpose::Other
}

/// With the capitals, which equality passes over.
fn letters(solution: &Solution) -> String {
    spell(&Vec::from_iter(solution.written_steps().expect("its capitals are known")))
}

fn has(level: &Level, old: &Solution) -> bool {
    level.solutions.iter().any(|new| new == old && letters(new) == letters(old))
}

/// Checks that `after` has all that was stored with `before`, but for what `purpose` is there to change.
/// Says whether there was such a change.
fn check_stored(before: &Level, after: &Level, purpose: Purpose) -> bool {
    let has_as_variant = |old: &Level| {
        let is_whole = |new: &Level| new.board == old.board && old.solutions.iter().all(|stored| has(new, stored));
        after.variants.iter().any(is_whole)
    };
    let lost_variants = before.variants.iter().filter(|old| !has_as_variant(old)).count();
    assert!(lost_variants <= usize::from(purpose == Purpose::DeleteVariant) || purpose == Purpose::Rewind);

    let changed = Vec::from_iter(before.solutions.iter().filter(|old| !has(after, old)));
    let has_successor = |is_successor: &dyn Fn(&Solution, &Solution) -> bool| {
        changed.iter().all(|old| after.solutions.iter().any(|new| is_successor(old, new)))
    };
    let solves = |new: &Solution| after.board.check().unwrap().replay(new.moves.clone()).ending == Ending::Solved;
    let is_allowed = match purpose {
        Purpose::Rewind => true,
        Purpose::Turn => has_successor(&|old, new| old.name == new.name && old.moves.len() == new.moves.len()),
        Purpose::MoveStart => has_successor(&|old, new| {
            let shares_its_end = new.moves.ends_with(&old.moves) || old.moves.ends_with(&new.moves);
            old.name == new.name && shares_its_end && solves(new)
        }),
        Purpose::MarkIntended => has_successor(&|old, new| letters(old) == letters(new)),
        Purpose::DeleteSolution => changed.len() <= 1,
        Purpose::RestoreVariant => changed.is_empty() || has_as_variant(before),
        Purpose::Other | Purpose::ReplaceGame | Purpose::DeleteVariant => changed.is_empty(),
    };
    assert!(is_allowed, "{purpose:?} changed {changed:?}");
    lost_variants + changed.len() > 0
}

fn check(user: &User, before: Option<&Slot>, is_replaced: bool, seen: &mut Seen) {
    let stored = |name: &str| user.bench().player().progress().stored(name).expect("a board's progress has gone");
    if let Some((slot, now)) = game_in_view(user) {
        match seen.games.insert(slot.clone(), now.clone()).filter(|left| !left.is_empty()) {
            Some(left) if is_replaced => {
                let record = stored(&slot.0);
                assert!(
                    record
                        .wins()
                        .chain(record.snapshots.iter().map(|kept| &kept.game))
                        .chain([&now])
                        .any(|kept| kept.contains(&left))
                );
            }
            Some(left) if before != Some(&slot) => {
                assert_eq!(now, left);
                seen.comebacks += 1;
            }
            _ => {}
        }
        if let Some(play) = user.bench().player().play().filter(|play| play.game().history().author() == Author::Player)
        {
            seen.wins.extend(play.win().map(|steps| (slot.0, SavedGame::of_steps(steps))));
        }
    }
    for ((name, is_reverse), left) in seen.games.iter().filter(|(_, left)| !left.is_empty()) {
        assert_eq!(if *is_reverse { &stored(name).reverse } else { &stored(name).forward }, left);
    }
    for (name, win) in &seen.wins {
        assert!(!stored(name).is_beaten_by(win));
    }
    for (name, game) in &seen.snapshots {
        assert!(stored(name).snapshots.iter().any(|snapshot| snapshot.game == *game));
    }
}

#[test]
fn nothing_that_a_person_made_disappears_unasked() {
    let (mut comebacks, mut wins, mut changes) = (0, 0, HashSet::new());
    for seed in 0..6 {
        let (mut random, mut seen, mut user) = (Rng::with_seed(seed), Seen::default(), User::at_first_launch());
        std::fs::write(user.path("levels.xsb"), LEVELS).unwrap();
        user.open(&user.path("levels.xsb"));
        for step in 1..=240 {
            if step % 60 == 0 {
                user = user.start_again(random.bool());
                user.close_dialogs();
                user.settle();
                check(&user, None, false, &mut seen);
                continue;
            }
            let slot = game_in_view(&user).map(|(slot, _)| slot);
            let before: Vec<Entry> = user.bench().document().entries().to_vec();
            let purpose = act(&mut user, &mut random, &mut seen);
            user.settle();
            check(&user, slot.as_ref(), purpose == Purpose::ReplaceGame, &mut seen);
            for old in before {
                let new = user.bench().document().entries().iter().find(|new| new.id == old.id);
                assert!(new.is_some() || purpose == Purpose::Rewind);
                if new.is_some_and(|new| check_stored(&old.level, &new.level, purpose)) {
                    changes.insert(purpose);
                }
            }
        }
        (comebacks, wins) = (comebacks + seen.comebacks, wins + seen.wins.len());
    }
    // Each purpose but `Other` and `ReplaceGame` has had something to change.
    assert!(comebacks > 20 && wins > 10 && changes.len() == 7, "{comebacks} {wins} {changes:?}");
}
