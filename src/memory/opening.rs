//! Opens the database file, migrates an older format, and refuses a damaged or newer one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

/// Format N is the first N of these. A released one never changes.
pub const MIGRATIONS: [&str; 3] =
    [include_str!("migrations/1.sql"), include_str!("migrations/2.sql"), include_str!("migrations/3.sql")];
const FILE: &str = "memory.sqlite";
const COPY_PREFIX: &str = "memory-format-";
/// "ante", in the file's header.
const APPLICATION_ID: i32 = 0x616E_7465;
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub fn connect(folder: &Path) -> Result<Connection> {
    let db = Connection::open(folder.join(FILE))?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
    Ok(db)
}

pub fn open(folder: &Path, migrations: &[&str]) -> Result<Connection> {
    let path = folder.join(FILE);
    // SQLite does not wait for another process that is switching the same new file to WAL.
    let locked = fs::File::create(path.with_extension("lock")).and_then(|lock| lock.lock().map(|()| lock));
    let _lock = locked.with_context(|| format!("cannot write in {}", folder.display()))?;
    let format = if path.exists() { examine(&path, migrations.len())? } else { 0 };
    let migrate = || -> Result<Connection> {
        let mut db = connect(folder)?;
        db.execute_batch("PRAGMA journal_mode = WAL")?;
        if (1..migrations.len()).contains(&format) {
            let copy = folder.join(format!("{COPY_PREFIX}{format}.sqlite"));
            let _unfinished = fs::remove_file(&copy);
            db.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
        }
        if format < migrations.len() {
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for migration in &migrations[format..] {
                transaction.execute_batch(migration)?;
            }
            transaction.execute_batch(&format!(
                "PRAGMA user_version = {}; PRAGMA application_id = {APPLICATION_ID}",
                migrations.len()
            ))?;
            transaction.commit()?;
        }
        Ok(db)
    };
    migrate().with_context(|| {
        format!("cannot open {}; check that the disk has room, and that you may write there", path.display())
    })
}

/// Checks the file without changing it, and returns its format number.
fn examine(path: &Path, newest: usize) -> Result<usize> {
    let read = |flags| {
        let db = Connection::open_with_flags(path, flags)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        let number = |query: &str| db.query_row(query, [], |row| row.get::<_, i32>(0));
        let format = number("PRAGMA user_version")?;
        let ours = number("PRAGMA application_id")? == APPLICATION_ID;
        let empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
        let verdict = if format as usize > newest {
            "ok".to_owned()
        } else {
            db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?
        };
        Ok::<_, rusqlite::Error>((format as usize, (ours && format > 0) || empty, verdict))
    };
    // A creation that was killed leaves a journal, which only a writer can roll back.
    let examined = read(OpenFlags::SQLITE_OPEN_READ_ONLY).or_else(|error| match error.sqlite_error_code() {
        Some(ErrorCode::ReadOnly) => read(OpenFlags::SQLITE_OPEN_READ_WRITE),
        _ => Err(error),
    });
    let path = path.display();
    let remedy = "It is left as it is: put back a copy, or move it away to start with an empty memory";
    match examined {
        Ok((format, ..)) if format > newest => bail!(
            "{path} is of format {format}, from a newer antenne, and this one knows up to {newest}. It is left as it is: update antenne"
        ),
        Ok((_, false, _)) => bail!("{path} is not antenne's memory. {remedy}"),
        Ok((format, _, verdict)) if verdict == "ok" => Ok(format),
        Ok((.., verdict)) => {
            bail!("{path} is damaged ({}). {remedy}", verdict.lines().last().unwrap_or_default())
        }
        Err(error) => bail!("{path} is damaged, or cannot be read ({error}). {remedy}"),
    }
}

/// The copies made before migrations.
pub fn copies(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(COPY_PREFIX))
        .map(|file| file.path())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_of(path: &Path) -> i32 {
        Connection::open(path).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_migration_is_whole_or_nothing_and_leaves_a_copy() {
        let folder = tempfile::tempdir().unwrap();
        open(folder.path(), &MIGRATIONS[..1]).unwrap();
        assert!(copies(folder.path()).is_empty());
        assert!(open(folder.path(), &[MIGRATIONS[0], "CREATE TABLE more (a); nonsense"]).is_err());
        assert_eq!(format_of(&folder.path().join(FILE)), 1);
        open(folder.path(), &[MIGRATIONS[0], "CREATE TABLE more (a)"]).unwrap();
        assert_eq!((format_of(&folder.path().join(FILE)), format_of(&copies(folder.path())[0])), (2, 1));
    }
}
