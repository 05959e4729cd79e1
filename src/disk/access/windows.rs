//! Who may use a file on Windows. The standard library has no call for this.

use std::fs::OpenOptions;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::null_mut;

use tempfile::NamedTempFile;
use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED, ERROR_SUCCESS, LocalFree};
use windows_sys::Win32::Security::Authorization::{GetSecurityInfo, SE_FILE_OBJECT};
use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, SetKernelObjectSecurity};
use windows_sys::Win32::Storage::FileSystem::{READ_CONTROL, WRITE_DAC};

/// Gives `to` exactly the access list of `from`, where the file system has such lists.
pub(in crate::disk) fn copy(from: &Path, to: &NamedTempFile) -> io::Result<()> {
    let means_no_lists = |code: i32| [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED].contains(&code.cast_unsigned());
    match copy_access_list(from, to.path()) {
        Err(error) if error.raw_os_error().is_some_and(means_no_lists) => Ok(()),
        copied => copied,
    }
}

/// `SetSecurityInfo` would add the folder's entries to the list.
fn copy_access_list(from: &Path, to: &Path) -> io::Result<()> {
    let from = OpenOptions::new().access_mode(READ_CONTROL).open(from)?;
    let to = OpenOptions::new().access_mode(READ_CONTROL | WRITE_DAC).open(to)?;
    let mut descriptor = null_mut();
    // SAFETY: both files stay open throughout. `descriptor` is used only once it has been filled in, and is freed last.
    unsafe {
        let code = GetSecurityInfo(
            from.as_raw_handle(),
            SE_FILE_OBJECT,
            DACL_SECURITY_INFORMATION,
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            &mut descriptor,
        );
        if code != ERROR_SUCCESS {
            return Err(io::Error::from_raw_os_error(code as i32));
        }
        let has_failed = SetKernelObjectSecurity(to.as_raw_handle(), DACL_SECURITY_INFORMATION, descriptor) == 0;
        let error = has_failed.then(io::Error::last_os_error);
        LocalFree(descriptor);
        error.map_or(Ok(()), Err)
    }
}
