//! Erases a viewer from the database, so that no trace is left in its files.

use anyhow::{Context, Result, ensure};
use rusqlite::params;

use super::{Store, opening};
use crate::domain::{Person, ViewerId, on_platform_of};

impl Store {
    /// The row of whoever has this login now, or else of whoever had it last.
    pub(super) fn find(&self, login: &str) -> Result<Option<i64>> {
        match self.value("SELECT id FROM viewers WHERE login = ?", [login])? {
            None => self.value("SELECT viewer FROM names WHERE name = ? ORDER BY viewer DESC", [login]),
            holder => Ok(holder),
        }
    }

    /// Returns the viewer's id and every name they have had, except the names that someone else has now.
    pub fn identify(&self, id: Option<&ViewerId>, login: &str) -> Result<Person> {
        let row = match id {
            Some(id) => self.row_of(id)?,
            None => self.find(login)?,
        };
        let known: Option<Option<String>> = self.value("SELECT user_id FROM viewers WHERE id = ?", [row])?;
        let sql = "SELECT name FROM names WHERE viewer = ?1 AND name NOT IN (SELECT login FROM viewers WHERE login = names.name AND id != ?1)";
        let mut names: Vec<String> = self.rows(sql, [row], |row| row.get(0))?;
        let said_as: Option<Option<String>> = self.value("SELECT say_as FROM viewers WHERE id = ?", [row])?;
        names.extend(said_as.flatten().map(|spoken| on_platform_of(login, &spoken)));
        let mut person = Person { ids: id.cloned().into_iter().collect(), names: vec![login.to_owned()] };
        person.add(Person { ids: known.flatten().map(ViewerId).into_iter().collect(), names });
        Ok(person)
    }

    /// Deletes the person's rows, and returns whether there were any. Call `wipe_free_space` afterwards.
    pub fn erase(&self, person: &Person, for_good: bool) -> Result<bool> {
        let mut found = 0;
        for id in &person.ids {
            found += self.execute("DELETE FROM viewers WHERE user_id = ?", [&id.0])?;
            self.execute(
                "INSERT OR IGNORE INTO opted_out SELECT ? WHERE ?",
                params![self.digest_of(id)?, for_good],
            )?;
        }
        for name in &person.names {
            found += self.execute("DELETE FROM viewers WHERE user_id IS NULL AND id IN (SELECT viewer FROM names WHERE name = ?)", [name])?;
            self.execute("DELETE FROM names WHERE name = ?1 AND viewer NOT IN (SELECT id FROM viewers WHERE login = ?1 OR lower(name) = ?1)", [name])?;
        }
        if found > 0 {
            for name in person.written_names() {
                self.erase_mentions(person, name)?;
            }
        }
        Ok(found > 0)
    }

    /// A text that names the person may also repeat what they said, so it is deleted whole. Other viewers'
    /// facts lose only the name. In the rows of a namesake on another platform, the name is their own, and stays.
    fn erase_mentions(&self, person: &Person, name: &str) -> Result<()> {
        // SQLite folds the case of ASCII alone, so any other name is looked for in every row.
        let holding = |table: &str, text: &str| {
            let owner = if table == "notes" { "NULL" } else { "viewer" };
            let sql = format!(
                "SELECT id, {text} FROM {table} WHERE {text} IS NOT NULL AND (?2 OR instr(lower({text}), ?1))
                    AND NOT EXISTS (SELECT 1 FROM viewers WHERE id = {owner} AND substr(login, instr(login, ':') + 1) = ?1)"
            );
            self.rows::<(i64, String)>(&sql, params![name, !name.is_ascii()], |row| row.try_into())
        };
        let quotations = [
            ("exchanges", "said || ' ' || reply", "DELETE FROM exchanges WHERE id = ?"),
            ("facts", "source", "UPDATE facts SET source = NULL WHERE id = ?"),
        ];
        for (table, text, erase_sql) in quotations {
            for (id, _) in holding(table, text)?.into_iter().filter(|(_, text)| person.scrub(text).is_some())
            {
                self.execute(erase_sql, [id])?;
            }
        }
        for (id, _) in
            holding("notes", "text")?.into_iter().filter(|(_, text)| person.scrub_name(text).is_some())
        {
            self.execute("DELETE FROM notes WHERE id = ?", [id])?;
        }
        for (id, text) in holding("facts", "text")? {
            let Some(scrubbed) = person.scrub_name(&text) else { continue };
            let viewer =
                self.value("UPDATE facts SET text = ? WHERE id = ? RETURNING viewer", params![scrubbed, id])?;
            self.index(id, viewer.unwrap_or_default(), &scrubbed)?;
        }
        Ok(())
    }

    /// Rewrites the file and its index, empties its log, and deletes its copies, where erased rows would linger.
    pub fn wipe_free_space(&self) -> Result<()> {
        for copy in opening::copies(&self.folder) {
            std::fs::remove_file(&copy).with_context(|| format!("cannot delete {}", copy.display()))?;
        }
        self.db.execute_batch("INSERT INTO fact_words (fact_words) VALUES ('rebuild'); VACUUM")?;
        let busy: bool = self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        ensure!(
            !busy,
            "another program is reading the memory, so its log still holds erased data; close it, and erase again"
        );
        Ok(())
    }
}
