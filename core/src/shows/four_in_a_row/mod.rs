//! Four in a row, the host against chat. Chat votes on its moves, and the model chooses the host's as in any other game.

mod grid;

use std::cell::RefCell;
use std::time::Duration;

use serde_json::json;

use self::grid::{COLUMNS, Grid, Side};
use super::context::{ChatListener, ShowContext};
use super::vote::Ballot;
use crate::domain::{Board, ChatMessage, Choices, Event, Force, GameAction, Moderation, Panel, Schema, job};
use crate::prompt::MoveQuestion;

/// With no vote for this long after the host's reminder, the game is given up.
const PATIENCE: Duration = Duration::from_secs(90);
/// Once as many have voted as last time, latecomers get this long.
const LAST_CALL: Duration = Duration::from_secs(2);
/// How long the model has for the host's move, and how long the last position stays on the stage.
const THINKING: Duration = Duration::from_secs(15);
const FINAL_LOOK: Duration = Duration::from_secs(5);
/// The host has something of its own to say at one move in this many, besides those that matter.
const BANTER_EVERY: usize = 3;
const MOVE_TOKENS: usize = 1000;

/// The vote on chat's next column.
struct ColumnVote {
    columns: Vec<usize>,
    ballot: Ballot,
}

pub async fn run(show: ShowContext) {
    let mut random = fastrand::Rng::with_seed(show.seed);
    let mut grid = Grid::default();
    let players = [show.speech_rules.host.clone(), show.text("chat", json!({}))];
    let draw = |grid: &Grid, step: &str| {
        let step = show.text(step, json!({}));
        let mut panel = show.panel();
        panel.board = Some(Board { rows: grid.rows(), votes: Vec::new(), players: players.clone() });
        panel.step = step;
    };
    show.panel().note = show.text("how", json!({}));
    draw(&grid, "step-chat");
    let vote = show.listen(ColumnVote::on(&grid, &show));
    show.say("intro", json!({})).await;
    let (mut round, mut voters) = (0, 0);
    let ending = loop {
        round += 1;
        let Some(theirs) = chats_column(&show, &vote, &mut voters, &mut random).await else {
            break "abandoned";
        };
        let had_to_block = grid.winning_columns(Side::Host).contains(&theirs);
        grid.drop_disc(theirs, Side::Chat);
        if grid.has_won(Side::Chat) {
            break "chat-wins";
        }
        draw(&grid, "step-host");
        let own = own_column(&show, &grid).await;
        let blocks = grid.winning_columns(Side::Chat).contains(&own);
        grid.drop_disc(own, Side::Host);
        if grid.has_won(Side::Host) {
            break "host-wins";
        } else if grid.open_columns().is_empty() {
            break "draw";
        }
        draw(&grid, "step-chat");
        vote.replace(ColumnVote::on(&grid, &show));
        let values = json!({ "column": own + 1, "theirs": theirs + 1, "blocks": blocks, "blocked": had_to_block, "round": round });
        if blocks || had_to_block || round % BANTER_EVERY == 0 {
            show.improvise("move", values).await;
        } else {
            show.say("move", values).await;
        }
    };
    draw(&grid, &format!("step-{ending}"));
    show.panel().note.clear();
    if ending == "abandoned" {
        return show.say(ending, json!({})).await;
    }
    show.improvise(ending, json!({})).await;
    show.wait(FINAL_LOOK, || false).await;
}

/// `None` if nobody votes. `voters` is how many voted last time, so that a small room need not wait out the countdown.
async fn chats_column(
    show: &ShowContext,
    vote: &RefCell<ColumnVote>,
    voters: &mut u64,
    random: &mut fastrand::Rng,
) -> Option<usize> {
    let (cast, expected) = (|| vote.borrow().ballot.counts().iter().sum::<u64>(), *voters);
    show.take_questions(async {
        show.count_down(show.rules.move_vote, || expected > 0 && cast() >= expected).await;
        show.wait(LAST_CALL, || expected == 0 || cast() < expected).await;
    })
    .await;
    if cast() == 0 {
        show.say("reminder", json!({})).await;
        show.take_questions(show.wait(PATIENCE, || cast() > 0)).await;
    }
    *voters = cast();
    let mut vote = vote.borrow_mut();
    let counts = vote.ballot.close();
    show.record(Event::Votes { counts: counts.clone() });
    let most = counts.iter().copied().max().filter(|most| *most > 0)?;
    random
        .choice(Vec::from_iter(vote.columns.iter().zip(counts).filter(|(_, votes)| *votes == most)))
        .map(|(column, _)| *column)
}

/// The model's pick from the shortlist, or the best of it if the model gives none.
async fn own_column(show: &ShowContext, grid: &Grid) -> usize {
    let shortlist = grid.shortlist();
    let picked = if shortlist.len() > 1 { ask_the_model(show, grid, &shortlist).await } else { None };
    picked.or(shortlist.first().copied()).unwrap_or_default()
}

async fn ask_the_model(show: &ShowContext, grid: &Grid, shortlist: &[usize]) -> Option<usize> {
    let numbers = Vec::from_iter(shortlist.iter().map(|column| column + 1));
    let schema =
        Schema::new(json!({ "properties": { "column": { "enum": numbers } }, "required": ["column"] }));
    let action = GameAction {
        name: "drop".to_owned(),
        description: show.text("action", json!({})),
        schema: schema.ok(),
    };
    let choices = Choices { actions: vec![action], ..Choices::default() };
    let state = show.text("state", json!({ "rows": grid.rows().join("\n").to_lowercase() }));
    let question = MoveQuestion {
        game: &show.text("title", json!({})),
        notes: Vec::new(),
        force: &Force { state, ..Force::default() },
        choices: &choices,
        small: show.small_model,
        budget: MOVE_TOKENS,
    };
    let reply = show.start(job::ChooseMove { request: Box::new(show.prompts.move_request(&question).ok()?) });
    show.wait(THINKING, || reply.is_done()).await;
    let reply = Some(reply).filter(|reply| reply.is_done())?.quietly().await?;
    Some(choices.read(&reply).ok()?.arguments?["column"].as_f64()? as usize - 1)
}

impl ColumnVote {
    fn on(grid: &Grid, show: &ShowContext) -> Self {
        let mut ballot = Ballot::new(show.speech_rules.clone(), false);
        let columns = grid.open_columns();
        ballot.open_in_numbers(columns.iter().map(|column| column + 1));
        Self { columns, ballot }
    }
}

impl ChatListener for ColumnVote {
    /// A number that is no vote, such as a full column's, is still kept from the host.
    fn hear(&mut self, message: &ChatMessage) -> bool {
        let number =
            crate::script::pattern!(r"(?i)^!?(col(umn|onne)?|drop|play) ?").replace(&message.text, "");
        self.ballot.hear(&ChatMessage { text: number.to_string(), ..message.clone() })
            || number.parse::<u8>().is_ok()
    }

    fn moderate(&mut self, moderation: &Moderation) {
        self.ballot.moderate(moderation);
    }

    fn draw(&self, panel: &mut Panel) {
        if let Some(board) = &mut panel.board {
            board.votes = vec![0; COLUMNS];
            for (column, votes) in self.columns.iter().zip(self.ballot.counts()) {
                board.votes[*column] = votes;
            }
        }
    }
}
