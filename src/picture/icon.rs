//! Small signs in one colour, for the board and for buttons. They are drawings, so they need no font.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Icon {
    First,
    Back,
    Play,
    Pause,
    Forward,
    Last,
    PreviousBox,
    NextBox,
    Copy,
    Bin,
    Tick,
    Cross,
    Plus,
    Minus,
    Equals,
    AtMost,
    AtLeast,
    Alert,
    Question,
    Folder,
    Freehand,
    Line,
    Rectangle,
    FilledRectangle,
    Fill,
    Select,
    Mirror,
    Dice,
    Keyboard,
    Undo,
    Redo,
    Restart,
    Hint,
    Flag,
    Bookmark,
    Lock,

    List,
    Pull,
    Tree,
    Disc,
    Hatching,
    Stipple,
    ThinFrame,
    Frame,
    DashedFrame,
    Arrow(crate::grid::Direction),
}

const THIN: f32 = 1.36;
const BOLD: f32 = 2.24;

impl Icon {
    /// SVG on a square of 16 units, in `currentColor`.
    pub(crate) fn markup(self) -> String {
        let solid = |path: &str| format!(r#"<path fill="currentColor" d="{path}"/>"#);
        let line = |width: f32, path: &str| {
            format!(
                r#"<path fill="none" stroke="currentColor" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round" d="{path}"/>"#
            )
        };
        match self {
            Self::First => solid("M2 2h2.2v12H2zM14 2v12L5 8z"),
            Self::Back => line(BOLD, "M10.5 2.5L5 8l5.5 5.5"),
            Self::Play => solid("M4 1.5L15 8 4 14.5z"),
            Self::Pause => solid("M3 2h3.5v12H3zM9.5 2H13v12H9.5z"),
            Self::Forward => line(BOLD, "M5.5 2.5L11 8l-5.5 5.5"),
            Self::Last => solid("M11.8 2H14v12h-2.2zM2 2l9 6-9 6z"),
            Self::PreviousBox => line(THIN, "M4.5 4.5L1 8l3.5 3.5M7.5 4.5h7v7h-7z"),
            Self::NextBox => line(THIN, "M11.5 4.5L15 8l-3.5 3.5M1.5 4.5h7v7h-7z"),
            Self::Copy => line(THIN, "M5.5 5.5H14v9H5.5zM2 11V2h9"),
            Self::Bin => line(THIN, "M2 4h12M6 1.5h4M3.5 4l1 10.5h7l1-10.5"),
            Self::Tick => line(BOLD, "M2.5 8.5l4 4 7-8.5"),
            Self::Cross => line(BOLD, "M3 3l10 10M13 3L3 13"),
            Self::Plus => line(BOLD, "M2 8h12M8 2v12"),
            Self::Minus => line(BOLD, "M2 8h12"),
            Self::Equals => line(BOLD, "M2 5h12M2 11h12"),
            Self::AtMost => line(BOLD, "M13 1.5L3 6l10 4.5M3 14.5h10"),
            Self::AtLeast => line(BOLD, "M3 1.5L13 6 3 10.5M3 14.5h10"),
            Self::Alert => line(BOLD, "M8 2v7.5M8 13.5v.1"),
            Self::Question => line(BOLD, "M4.5 5c0-4.5 7-4.5 7 0C11.5 7.5 8 7.5 8 10M8 14v.1"),
            Self::Folder => line(THIN, "M1.5 5h13v8.5h-13V2.5H6L8 5"),
            Self::Freehand => line(THIN, "M2 8.6A3.2 3.2 0 1 1 8 7v2a3.2 3.2 0 1 0 6-1.6"),
            Self::Line => line(THIN, "M3 13L13 3") + &line(3.2, "M3 13v.01M13 3v.01"),
            Self::Rectangle => line(THIN, "M2 3h12v10H2z"),
            Self::FilledRectangle => solid("M2 3h12v10H2z") + &Self::Rectangle.markup(),
            Self::Fill => solid("M8 .5l4 7.7a4.5 4.5 0 1 1-8 0z"),
            Self::Select => line(THIN, "M6 2H2v4M10 2h4v4M6 14H2v-4M10 14h4v-4"),
            Self::Mirror => line(THIN, "M8 1v14") + &solid("M6 3.5V13H.5zM10 3.5l5.5 9.5H10z"),
            Self::Dice => {
                line(THIN, "M1.5 1.5h13v13h-13z") + &line(2.2, "M5 5v.01M11 5v.01M8 8v.01M5 11v.01M11 11v.01")
            }
            Self::Keyboard => line(THIN, "M.8 3.5h14.4V13H.8zM4.5 10.2h7M4 6.8h.2M8 6.8h.2M12 6.8h.2"),
            Self::Undo => line(THIN, "M6 2L2.5 5.5 6 9M2.5 5.5H10a4 4 0 0 1 0 8H6"),
            Self::Redo => line(THIN, "M10 2l3.5 3.5L10 9M13.5 5.5H6a4 4 0 0 0 0 8h4"),
            Self::Restart => line(THIN, "M3 5.1A5.8 5.8 0 1 1 2.4 9.5M2.2 1.5l.4 4.1h4.2"),
            Self::Hint => line(THIN, "M5.4 9.7a4.6 4.6 0 1 1 5.2 0l-.4 2.3H5.8zM6.2 14.6h3.6"),
            Self::Flag => line(THIN, "M3.5 15V1.5") + &solid("M3.5 1.5L14 5.2 3.5 9z"),
            Self::Bookmark => line(THIN, "M4 1.8h8v12.4L8 11l-4 3.2z"),
            Self::Lock => line(1.8, "M4.8 7V4.7a3.2 3.2 0 0 1 6.4 0V7") + &solid("M2.5 7h11v8h-11z"),
            Self::List => line(THIN, "M2 3.5h.3M5.5 3.5H14M2 8h.3M5.5 8H14M2 12.5h.3M5.5 12.5H14"),
            Self::Pull => line(THIN, "M9 4.5h6v7H9zM9 8H1M4 5L1 8l3 3"),
            Self::Tree => {
                line(THIN, "M8 3.5v3M8 6.5L3.5 10v2M8 6.5l4.5 3.5v2") + &line(3.4, "M8 2.5v.01M3.5 13v.01M12.5 13v.01")
            }
            Self::Disc => solid("M0 8a8 8 0 0 0 16 0A8 8 0 0 0 0 8z"),
            Self::Hatching => line(0.8, "M4 0L0 4M8 0L0 8M12 0L0 12M16 0L0 16M16 4L4 16M16 8l-8 8M16 12l-4 4"),
            Self::Stipple => {
                format!(r#"<g stroke-dasharray=".01 5.3">{}</g>"#, line(1.15, "M2.7 2.7h11M2.7 8h11M2.7 13.3h11"))
            }
            Self::ThinFrame => line(0.7, "M2 .4h12q1.6 0 1.6 1.6v12q0 1.6-1.6 1.6H2Q.4 15.6.4 14V2Q.4.4 2 .4z"),
            Self::Frame => line(1.5, "M2.6.8h10.8q1.8 0 1.8 1.8v10.8q0 1.8-1.8 1.8H2.6Q.8 15.2.8 13.4V2.6Q.8.8 2.6.8z"),
            Self::DashedFrame => format!(r#"<g stroke-dasharray="1.4 2.2">{}</g>"#, line(1.1, "M.8.8h14.4v14.4H.8z")),
            Self::Arrow(heading) => {
                solid(["M2 8l9.6-8v16z", "M8 2l8 9.6H0z", "M14 8L4.4 16V0z", "M8 14L0 4.4h16z"][heading as usize])
            }
        }
    }
}
