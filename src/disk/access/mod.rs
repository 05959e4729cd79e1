//! Who may use a file or a folder.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::copy;
#[cfg(windows)]
pub(super) use windows::copy;

/// Makes `folder` if need be, and closes it to other users. On Windows, a user's own folders are so already.
#[cfg(feature = "gui")]
pub(crate) fn make_private_folder(folder: &std::path::Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    // Not every file system has permissions, and work is still to be kept on those.
    #[cfg(unix)]
    let _ = unix::close_to_others(folder);
    Ok(())
}
