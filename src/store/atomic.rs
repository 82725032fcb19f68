//! Writing a file so that it is whole at every moment: the old text or the new.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use super::folders::create_private;

/// Another copy of the program holds a folder's lock only for a comparison and a rename.
const MILLISECONDS_TO_WAIT: u32 = 100;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Existing<'a> {
    Keep,
    Replace,
    /// Replace it unless someone else has changed it from these bytes.
    ReplaceIfStill(&'a [u8]),
}

/// Fails with [`ErrorKind::AlreadyExists`] where a file is in the way.
pub(crate) fn write(path: &Path, text: &str, existing: Existing<'_>) -> io::Result<()> {
    write_with(false, path, text, existing)
}

/// The same for a file that nobody else may read, even for a moment.
pub(super) fn write_secret(path: &Path, text: &str, existing: Existing<'_>) -> io::Result<()> {
    path.parent().map_or(Ok(()), create_private)?;
    write_with(true, path, text, existing)
}

fn write_with(is_secret: bool, path: &Path, text: &str, existing: Existing<'_>) -> io::Result<()> {
    // Renaming onto a link would replace the link instead of the file it names.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    let create = |draft: &Path| create_draft(draft, &path, is_secret);
    let mut draft =
        tempfile::Builder::new().prefix(".topsy-turvy-").suffix(".tmp").make_in(folder, create)?;
    draft.write_all(text.as_bytes())?;
    unless_unsupported(draft.as_file().sync_all())?;

    // Keeps another copy of the program from writing between the comparison and the rename. Where
    // folders cannot be locked, the comparison alone still catches all but a dead heat.
    let _lock = lock(folder);
    let old = fs::metadata(&path);
    let old_length = old.as_ref().ok().map(fs::Metadata::len);
    match (old, existing) {
        (Err(_), _) | (_, Existing::Keep) => drop(draft.persist_noclobber(&path)?),
        (Ok(old), _) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        (Ok(old), _) if old.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        (_, Existing::ReplaceIfStill(bytes))
            if old_length != Some(bytes.len() as u64) || fs::read(&path)? != bytes =>
        {
            return Err(ErrorKind::AlreadyExists.into());
        }
        (Ok(old), _) => {
            draft.as_file().set_permissions(old.permissions())?;
            draft.persist(&path)?;
        }
    }
    sync_folder(folder);
    Ok(())
}

/// Makes an empty file that nobody else may read. It fails if there is one already.
pub(crate) fn create_secret(path: &Path) -> io::Result<File> {
    create_draft(path, path, true)
}

/// From its first moment, a draft is no more open to others than the file that it is to replace.
#[cfg_attr(not(unix), expect(unused_variables, reason = "elsewhere the user's own folder protects it"))]
pub(super) fn create_draft(draft: &Path, target: &Path, is_secret: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        let usual = fs::metadata(target).map_or(0o666, |old| old.permissions().mode());
        options.mode(if is_secret { 0o600 } else { usual });
    }
    options.write(true).create_new(true).open(draft)
}

/// Makes a change to a folder's list of files outlast a power cut. Where that cannot be done, the change stands.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Some file systems have no full sync, such as a network share on macOS. A disk that fails is another matter.
pub(super) fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    synced.or_else(|error| {
        #[cfg(unix)]
        {
            use rustix::io::Errno;
            if matches!(Errno::from_io_error(&error), Some(Errno::NOTSUP | Errno::NOTTY)) {
                return Ok(());
            }
        }
        if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Gives up rather than wait on some other program, such as a backup, that may never let go.
fn lock(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    for _ in 0..MILLISECONDS_TO_WAIT {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            result => return result.ok().map(|()| folder),
        }
    }
    None
}
