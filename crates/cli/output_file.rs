//! A file that a command writes at the end, checked at the start so that nothing is lost.

use prob_core::{Error, Result};
use std::fs;
use std::io::Read;
use std::path::Path;

pub struct OutputFile<'a>(&'a Path);

impl<'a> OutputFile<'a> {
    /// Refuses a path that cannot be written, or that holds anything but an earlier output of ours,
    /// which starts with `signature`.
    pub fn claim(path: &'a Path, signature: Option<&str>) -> Result<Self> {
        let file = OutputFile(path);
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(file.fault(Error::invalid("it is a folder"))),
            Ok(found) if found.is_file() && found.len() > 0 => {
                let mut start = Vec::new();
                fs::File::open(path)
                    .and_then(|old| old.take(256).read_to_end(&mut start))
                    .map_err(|e| file.fault(e))?;
                if !signature.is_some_and(|signature| start.starts_with(signature.as_bytes())) {
                    let cause =
                        "it exists and would be overwritten; remove it or name another file";
                    return Err(file.fault(Error::invalid(cause)));
                }
            }
            Ok(_) => {}
            Err(_) => {
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
                tempfile::tempfile_in(folder.unwrap_or(Path::new(".")))
                    .map_err(|error| file.fault(error))?;
            }
        }
        Ok(file)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        fs::write(self.0, text).map_err(|error| self.fault(error))
    }

    fn fault(&self, error: impl Into<Error>) -> Error {
        error.into().within(format_args!("cannot write {:?}", self.0))
    }
}
