//! The leaderboard that lasts across streams.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::domain::ViewerId;

impl Store {
    /// Adds the points, and returns the top ten as (user id, name, points). Someone who is not remembered,
    /// or has opted out, has no row and keeps no points.
    pub fn score(&self, points: &[(ViewerId, u32)]) -> Result<Vec<(ViewerId, String, u32)>> {
        for (viewer, won) in points {
            self.execute("UPDATE viewers SET points = points + ? WHERE user_id = ?", params![won, viewer.0])?;
        }
        self.rows(
            "SELECT user_id, name, points FROM viewers WHERE points > 0 ORDER BY points DESC, id LIMIT 10",
            [],
            |row| Ok((ViewerId(row.get(0)?), row.get(1)?, row.get(2)?)),
        )
    }
}
