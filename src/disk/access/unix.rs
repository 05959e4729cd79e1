//! A file's owner, group, mode, access list and extended attributes on Unix.

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use tempfile::NamedTempFile;
use xattr::FileExt;

/// The extended attribute in which Linux keeps the access list.
const ACCESS_LIST: &str = "system.posix_acl_access";

/// Gives the private file `to` all of these from `from`. After an error, `to` is open to nobody that `from` is not.
pub(in crate::disk) fn copy(from: &Path, to: &NamedTempFile) -> io::Result<()> {
    let (from, to) = (File::open(from)?, to.as_file());
    let (old, new) = (from.metadata()?, to.metadata()?);
    // These come first, since the rest would mean other people without them.
    if (old.uid(), old.gid()) != (new.uid(), new.gid()) {
        fchown(to, Some(old.uid()), Some(old.gid()))?;
    }
    copy_extended_attributes(&from, to)?;
    #[cfg(target_os = "macos")]
    copy_access_list(&from, to)?;
    if to.metadata()?.permissions() != old.permissions() {
        to.set_permissions(old.permissions())?;
    }
    Ok(())
}

fn copy_extended_attributes(from: &File, to: &File) -> io::Result<()> {
    let names = match from.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        names => names?,
    };
    // A new file inherits its folder's default list, which the old one need not have.
    if to.list_xattr()?.any(|name| name == ACCESS_LIST) {
        to.remove_xattr(ACCESS_LIST)?;
    }
    for name in names {
        let Some(value) = from.get_xattr(&name)? else { continue };
        // Setting a security label takes a privilege, even where it changes nothing.
        if to.get_xattr(&name)?.as_ref() != Some(&value) {
            to.set_xattr(&name, &value)?;
        }
    }
    Ok(())
}

/// On macOS the access list is no extended attribute, and the standard library has no call for it.
#[cfg(target_os = "macos")]
fn copy_access_list(from: &File, to: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    // SAFETY: both files stay open throughout, and the state may be null.
    let code = unsafe { libc::fcopyfile(from.as_raw_fd(), to.as_raw_fd(), std::ptr::null_mut(), libc::COPYFILE_ACL) };
    if code == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Takes away every right but the owner's. On Linux that also masks the entries of an access list.
#[cfg(feature = "gui")]
pub(super) fn close_to_others(path: &Path) -> io::Result<()> {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    const GROUP_AND_OTHERS: u32 = 0o077;
    let mode = fs::metadata(path)?.mode();
    if mode & GROUP_AND_OTHERS != 0 {
        fs::set_permissions(path, fs::Permissions::from_mode(mode & !GROUP_AND_OTHERS))?;
    }
    Ok(())
}
