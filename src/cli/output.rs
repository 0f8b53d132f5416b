//! Files that a run writes. Each is checked before the run, and replaced only once all of it is written.

use std::fs;
use std::fs::File;
use std::io::{BufWriter, Error, ErrorKind, Result as IoResult, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub struct Output {
    /// As the user gave it.
    pub name: PathBuf,
    /// Where that leads, past any symbolic links.
    pub target: PathBuf,
    /// A pipe or a device is written into, and never replaced.
    is_stream: bool,
}

/// The full path of a file that need not exist yet.
fn resolve(path: &Path) -> IoResult<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        found => return found,
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = folder.canonicalize().map_err(|_| Error::other("its folder does not exist"))?;
    match (path.read_link(), path.file_name()) {
        (Ok(next), _) => resolve(&folder.join(next)),
        (_, Some(name)) if !path.to_string_lossy().ends_with(std::path::is_separator) => {
            Ok(folder.join(name))
        }
        _ => Err(Error::other("it is not a file's name")),
    }
}

impl Output {
    pub fn open(name: &Path) -> Result<Self, String> {
        Self::checked(name).map_err(|error| format!("{}: {error}", name.display()))
    }

    fn checked(name: &Path) -> IoResult<Self> {
        let existing = fs::metadata(name).ok();
        if existing.as_ref().is_some_and(|found| found.is_dir()) {
            return Err(Error::other("it is a folder"));
        }
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            // An unnamed pipe has no full path. Opening a pipe would wait for its reader.
            return Ok(Self {
                name: name.into(),
                target: name.canonicalize().unwrap_or(name.into()),
                is_stream: true,
            });
        }
        if existing.is_some() {
            File::options().write(true).open(name)?;
        }
        let output = Self { name: name.into(), target: resolve(name)?, is_stream: false };
        output.draft()?;
        Ok(output)
    }

    /// A new file beside the target, which is removed unless it is kept.
    fn draft(&self) -> IoResult<NamedTempFile> {
        let folder = self.target.parent().expect("a file's full path has a folder");
        // Unlike a plain temporary file, this one gets the usual permissions.
        tempfile::Builder::new().prefix(".freefall-").make_in(folder, |path| File::create_new(path))
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> IoResult<()>) -> Result<(), String> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            write(&mut out)?;
            out.flush()
        };
        let written = if self.is_stream {
            File::options().write(true).open(&self.name).and_then(|file| fill(&file))
        } else {
            self.draft().and_then(|draft| {
                fill(draft.as_file())?;
                if let Ok(old) = fs::metadata(&self.target) {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                draft.persist(&self.target)?;
                Ok(())
            })
        };
        written.map_err(|error| format!("{}: {error}", self.name.display()))
    }
}
