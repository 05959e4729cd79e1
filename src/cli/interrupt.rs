//! Ctrl+C and the system's request to end, for a command that has work to save first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::search::Control;

/// The number of the signal that has come, or 0.
#[derive(Default)]
pub(super) struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on, such a signal cancels `control` in place of ending the program.
    pub(super) fn catch(control: &Control) -> io::Result<Self> {
        let interrupt = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, interrupt.0.clone(), signal as usize)?;
            flag::register(signal, control.cancel_flag())?;
        }
        Ok(interrupt)
    }

    pub(super) fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst) != 0
    }

    /// Ends the program as the signal would have, so that a shell's loop around it ends too.
    pub(super) fn end_program(&self) -> ! {
        const SHELLS_SIGNAL_OFFSET: i32 = 128;
        let signal = self.0.load(Ordering::SeqCst) as i32;
        let _ = low_level::emulate_default_handler(signal);
        std::process::exit(SHELLS_SIGNAL_OFFSET + signal)
    }
}
