//! Opens the native window, or says plainly why it cannot.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{self, IconData, ViewportBuilder};

use super::window::Window;
use crate::picture::{self, Sprite, Stamp};
use crate::workbench::{Intent, Settings};

const APP_ID: &str = "songshu";
const SETTINGS_KEY: &str = "settings";
const COMMAND_LINE_STILL_WORKS: &str =
    "The command line needs no window: try `songshu solve FILE` or `songshu --help`.";

/// Whether the window system has come up. A panic before that is a missing library, not a bug.
static HAS_STARTED: AtomicBool = AtomicBool::new(false);

/// Shows the window until it is closed. The error is the cause, and what the user can do about it.
pub(crate) fn open(file: Option<PathBuf>) -> Result<(), (String, String)> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        let cause = "there is no display to open the window on (neither DISPLAY nor WAYLAND_DISPLAY is set)";
        return Err((
            cause.into(),
            format!("Start it from a desktop, or connect with `ssh -X`.\n{COMMAND_LINE_STILL_WORKS}"),
        ));
    }
    crate::search::return_freed_memory();

    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_STARTED.load(Ordering::Relaxed) {
            report_panic(panic);
        }
    }));

    let cause = match panic::catch_unwind(AssertUnwindSafe(|| run(file))) {
        Ok(Ok(())) => return Ok(()),
        // This is how winit tells that the compositor has gone.
        Ok(Err(eframe::Error::WinitEventLoop(_))) if HAS_STARTED.load(Ordering::Relaxed) => {
            let advice = "If there was unsaved work, the next start offers to recover it.";
            return Err(("the connection to the display was lost".into(), advice.into()));
        }
        Ok(Err(eframe::Error::NoGlutinConfigs(..))) => "no usable OpenGL driver was found".into(),
        Ok(Err(error)) => error.to_string(),
        Err(panic) if HAS_STARTED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(panic) => panic.downcast_ref::<&str>().unwrap_or(&"a system library is missing").to_string(),
        },
    };
    let advice = if cfg!(target_os = "linux") {
        "It needs a running display, OpenGL 2 and a few libraries. On Debian or Ubuntu:\n    \
         sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libgl1 libgl1-mesa-dri"
    } else {
        "It needs OpenGL 2, which a remote desktop or a virtual machine may lack. Updating the graphics driver may help."
    };
    // The window system's errors begin with the place in its source code.
    let cause =
        cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*cause, |(_, plain)| plain);
    let (cause, advice) =
        (format!("the window could not be opened: {cause}"), format!("{advice}\n{COMMAND_LINE_STILL_WORKS}"));
    if cfg!(windows) {
        rfd::MessageDialog::new().set_title("Songshu").set_description(format!("{cause}\n{advice}")).show();
    }
    Err((cause, advice))
}

fn run(file: Option<PathBuf>) -> eframe::Result {
    let side = 128;
    let pixels = picture::rasterise(Stamp::Sprite(Sprite::Icon), side).take();
    let straight = |pixel: &[u8]| {
        egui::Color32::from_rgba_premultiplied(pixel[0], pixel[1], pixel[2], pixel[3]).to_srgba_unmultiplied()
    };
    let icon = IconData { rgba: pixels.chunks(4).flat_map(straight).collect(), width: side, height: side };
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Songshu")
        .with_icon(icon)
        // With its frame and a task bar, it fits a screen of 1366×768.
        .with_inner_size([1240.0, 680.0])
        .with_min_inner_size([800.0, 540.0]);
    let create = |creation: &eframe::CreationContext| {
        HAS_STARTED.store(true, Ordering::Relaxed);
        let stored = creation.storage.and_then(|storage| storage.get_string(SETTINGS_KEY));
        let settings = stored.as_deref().map(Settings::from_stored).unwrap_or_default();
        let data = eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
        let mut window = Window::new(&creation.egui_ctx, settings, data);
        window.system_locale = sys_locale::get_locale().unwrap_or_default();
        window.chooser.blank_dialog = rfd::AsyncFileDialog::new().set_parent(creation);
        #[cfg(target_os = "linux")]
        super::desktop_theme::follow(creation.egui_ctx.clone());
        if let Some(path) = file {
            window.bench.intend(Intent::Open(path, None));
        }
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions {
        viewport,
        // The default menu takes Cmd+Q and ends the program, with no question about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native(APP_ID, options, Box::new(create))
}

impl eframe::App for Window {
    /// This runs even while the window is minimised, which `ui` does not.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.update_hidden(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, SETTINGS_KEY, self.bench.settings());
    }

    fn auto_save_interval(&self) -> std::time::Duration {
        std::time::Duration::from_secs(10)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.bench.shut_down();
    }
}
