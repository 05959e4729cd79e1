//! The table of commands. A command's name is the message `command-NAME`, and `routing/run.rs` carries it out.

use serde::Serialize;

use super::{InTable, Reach, Row, when};

const M: Reach = Reach::Menu;
const K: Reach = Reach::Key;
const J: Reach = Reach::Jump;
const N: Reach = Reach::Not;

macro_rules! commands {
    ($($group:ident $([$(
        $command:ident $design:ident $play:ident $learn:ident $kinds:ident $when:ident $table:ident $($key:literal)*;
    )+])+)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum Command {
            $($($($command,)+)+)+
        }

        /// A menu, in a workspace where any of its commands is listed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum Group {
            $($group,)+
        }

        impl Group {
            /// Its commands, between the separators.
            pub(crate) fn parts(self) -> &'static [&'static [Command]] {
                match self {
                    $(Self::$group => &[$(&[$(Command::$command),+]),+],)+
                }
            }
        }

        impl Command {
            pub(crate) fn group(self) -> Group {
                match self {
                    $($($(Self::$command => Group::$group,)+)+)+
                }
            }

            pub(super) fn row(self) -> Row {
                match self {
                    $($($(Self::$command => Row {
                        reach: [$design, $play, $learn],
                        applies_to: when::$kinds,
                        is_enabled: when::$when,
                        in_table: InTable::$table,
                        keys: &[$($key),*],
                    },)+)+)+
                }
            }
        }
    };
}

// The three letters are the `Reach` from Design, Play and Learn.
commands! {
    //  command              D P L   kinds    enabled when        table   keys
    File [
        New                  M J J   any      always              Same    "Ctrl+N";
        Open                 M M M   any      always              Same    "Ctrl+O";
        OpenRecent           M M M   any      has_recent_files    Same;
        OpenBuiltIn          M M K   any      always              Same;
        Append               M N N   any      always              Same    "Ctrl+Shift+O";
        Reopen               M M N   any      has_file            Same;
    ] [
        Save                 M M M   any      always              Same    "Ctrl+S";
        SaveAs               M K K   any      always              Same    "Ctrl+Shift+S";
        ExportLevels         M K N   any      always              Same    "Ctrl+Shift+E";
        ExportPicture        M K M   any      is_readable         Rows    "Ctrl+E";
        ExportTrace          N N M   any      is_stepping         Never;
    ] [
        AddReports           M N N   any      always              Same;
        ShowReports          K N N   any      always              Same;
        ExportReport         N M N   any      always              Never;
        ImportSolutions      N M N   any      always              Never;
        ExportProgress       N M N   any      always              Never;
    ] [
        Quit                 M M M   any      always              Same    "Ctrl+Q";
    ]

    Edit [
        Undo                 M M N   any      can_undo            Same    "Ctrl+Z";
        Redo                 M M N   any      can_redo            Same    "Ctrl+Y" "Ctrl+Shift+Z";
    ] [
        Cut                  M N N   squares  has_selection       Rows    "Ctrl+X";
        Copy                 M M M   any      always              Rows    "Ctrl+C";
        CopyAs               M M N   sokoban  has_squares         Same;
        CopyPicture          K K K   any      is_readable         Rows;
        Paste                M M M   any      always              Same    "Ctrl+V";
        Delete               M N N   squares  can_delete          Rows    "Delete" "Backspace";
        SelectAll            M N N   squares  has_squares         Always  "Ctrl+A";
    ] [
        RotateClockwise      M N N   squares  has_squares         Never   "Ctrl+R";
        RotateAnticlockwise  K N N   squares  has_squares         Never   "Ctrl+Shift+R";
        FlipHorizontally     M N N   squares  has_squares         Never   "Shift+X";
        FlipVertically       M N N   squares  has_squares         Never   "Shift+Y";
        InsertRow            K N N   squares  has_squares         Never   "I";
        InsertColumn         K N N   squares  has_squares         Never   "J";
        DeleteRow            K N N   squares  has_squares         Never   "Shift+I";
        DeleteColumn         K N N   squares  has_squares         Never   "Shift+J";
    ]

    Tools [
        Wall                 K N N   squares  has_squares         Never   "1";
        Squirrel             K N N   squares  has_squares         Never   "2";
        Box                  K N N   sokoban  has_squares         Never   "3";
        Target               K N N   squares  has_squares         Never   "4";
        Erase                K N N   squares  has_squares         Never   "5";
        Select               K N N   squares  has_squares         Never   "M" "6";
        Pull                 K J N   sokoban  has_squares         Never   "Shift+F7" "7";
        ReversePlay          K N N   sokoban  has_squares         Never   "F7";
    ] [
        Freehand             K N N   squares  has_squares         Never   "B";
        Line                 K N N   squares  has_squares         Never   "L";
        Rectangle            K N N   squares  has_squares         Never   "R";
        FilledRectangle      K N N   squares  has_squares         Never   "Shift+R";
        Fill                 K N N   squares  has_squares         Never   "F";
    ] [
        MirrorLeftRight      K N N   squares  has_squares         Never   "X";
        MirrorTopBottom      K N N   squares  has_squares         Never   "Y";
    ] [
        Cursor               K N N   any      is_readable         Never   "K";
        PressAtCursor        K N N   any      has_cursor          Always  "Enter";
    ]

    Level [
        NewLevel             M J J   any      always              Same    "Ctrl+L";
        Generate             M J N   sokoban  always              Always  "Ctrl+G";
        DuplicateLevel       M N N   any      always              Never   "Ctrl+D";
        DeleteLevel          M N N   any      always              Rows    "Ctrl+Delete";
        MoveLevelUp          K N N   any      can_move_up         Same    "Alt+Up";
        MoveLevelDown        K N N   any      can_move_down       Same    "Alt+Down";
        Details              K J N   any      always              Same    "F2";
    ] [
        Resize               M N N   any      is_readable         Never   "F3";
        Tidy                 M N N   squares  has_squares         Never   "Ctrl+T";
        RemoveUnused         K N N   squares  knows_usage         Never   "Ctrl+Shift+T";
        Randomise            K N N   random   is_readable         Never   "G";
        TypeTiles            K N N   tiles    always              Never   "T";
        TypeGoal             K N N   tiles    is_readable         Never;
        BoxesToTargets       M N N   sokoban  has_squares         Never;
        SetStart             M N N   any      can_go_back         Never   "Ctrl+Enter";
    ] [
        KeepVariant          M N N   any      is_readable         Never   "A";
        ShowVariants         M N N   any      always              Same    "Shift+A";
    ] [
        ShowTable            M J N   any      always              Same    "Shift+F4";
        FindDuplicates       M N N   any      always              Same;
        SelectRepeats        K N N   any      shows_duplicates    Same;
        SetAuthor            K N N   any      never               Rows;
        Renumber             K N N   any      never               Rows;
        MoveLevels           K N N   any      never               Rows;
    ]

    Solve [
        Solve                M J K   any      is_playable         Rows    "F5";
        SolveAuto            M J N   any      is_playable         Never   "Shift+F5";
        Stop                 K K K   any      always              Same    "Escape";
        SwitchCount          K N N   sokoban  always              Same    "Shift+P";
        CheckAll             M N N   any      always              Same    "F9";
        CheckAndStore        K N N   any      always              Same    "Shift+F9";
    ] [
        OptimiseMoves        M J N   any      has_solution        Rows    "F8";
        OptimisePushes       M J N   sokoban  has_solution        Rows    "Shift+F8";
        OptimiseBoxLines     K J N   sokoban  has_solution        Never   "Ctrl+Shift+F8";
        SetRangeStart        K N N   any      shows_solution      Never   "OpenBracket";
        SetRangeEnd          K N N   any      shows_solution      Never   "CloseBracket";
        ClearRange           K N N   any      has_range           Never   "Backslash";
    ] [
        StoreSolution        M K N   any      has_moves_to_store  Never   "Ctrl+B";
        IntendSolution       K N N   sokoban  has_solution        Never   "Ctrl+Shift+B";
        CountSolutions       K N N   sokoban  is_playable         Never   "U";
        CopyMoves            K K N   any      has_moves           Never   "Shift+C";
    ] [
        Suggest              M J N   sokoban  is_playable         Never   "Ctrl+I";
        LockCells            K N N   sokoban  has_squares         Never;
        UnlockCells          K N N   sokoban  has_locks           Never;
                KeepSymmetry         K N N   sokoban  is_symmetric        Never;
        PlayCulprits          K N N   sokoban  has_culprits        Never;
    ]

    Timeline [
        First                K K K   any      can_go_back         Always  "Home";
        Back                 K K K   any      can_go_back         Never   "Left";
        PlayPause            K K K   any      can_play            Never   "Space";
        Forward              K K K   any      can_go_forward      Never   "Right";
        Last                 K K K   any      can_go_forward      Always  "End";
        PreviousBox          K N N   sokoban  can_go_back         Never   "Comma";
        NextBox              K N N   sokoban  can_go_forward      Never   "Period";
    ]

    Game [
        UndoMove             N K N   any      can_go_back         Never   "Z" "U" "Backspace";
        UndoPush             N M N   sokoban  can_go_back         Never   "Shift+Backspace";
        RedoPush             N M N   sokoban  can_go_forward      Never   "Ctrl+Shift+Y";
        Restart              N M N   any      can_go_back         Never   "R" "Ctrl+Home";
    ] [
        Hint                 N M N   any      is_unfinished       Never   "H";
        FinishLevel          N M N   any      is_unfinished       Never   "Shift+H";
        PlayBackwards        N M N   sokoban  is_readable         Never   "F7";
    ] [
        TakeSnapshot         N M N   any      can_go_back         Never   "Ctrl+K";
        ShowSnapshots        N M N   any      always              Never   "Shift+K";
    ] [
        GoOn                 N K N   any      can_go_on           Never   "Enter";
        NextUnsolved         N M N   any      has_other_levels    Never   "Ctrl+PageDown";
        WarnAboutDeadlocks   N M N   sokoban  always              Never;
    ]

    Search [
        Step                 J N K   any      can_step            Never   "N";
        ShowWave             N N K   any      always              Never;
        Compare              N N K   any      always              Never;
        OpenLesson           N N K   any      always              Never;
    ]

    View [
        Design               K K K   any      always              Same;
        Play                 K K K   any      always              Same    "F6";
        Learn                K K K   any      always              Same;
        PreviousLevel        K K K   any      has_previous_level  Always  "PageUp";
        NextLevel            K K K   any      has_next_level      Always  "PageDown";
        FindLevel            K K K   any      always              Same    "Ctrl+F";
    ] [
        ZoomIn               M M M   any      always              Never   "Plus" "Equals";
        ZoomOut              M M M   any      always              Never   "Minus";
        Fit                  M M M   any      always              Never   "0";
    ] [
        ShowLevels           M M M   any      always              Never   "F4";
        ShowPath             K N N   squares  always              Never   "P";
        Overlay              K N N   squares  always              Never;
        LiveVerdict          M N N   any      always              Same    "V";
        HideSpoilers         M N N   any      always              Same    "Shift+V";
    ] [
        Skin                 M M M   squares  always              Same;
        AddSkin              K K K   any      always              Same;
        Theme                M M M   any      always              Same;
        Language             M M M   any      always              Same;
    ]

    Help [
        Palette              M M M   any      always              Same    "Ctrl+Shift+P";
        Rules                M M M   any      always              Same;
        Manual               M M M   any      always              Same;
        Keys                 M M M   any      always              Same    "F1";
    ] [
        Licences             M M M   any      always              Same;
        About                M M M   any      always              Same;
    ]
}
