//! The `replay` command, which plays a game's recording without the game.

mod cast;
mod level;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Value, json};
use surefoot::Command;
use surefoot::limits::MAX_SAVED_BYTES;
use surefoot::replay::{Difference, Differing, Played, Replay};

use self::cast::Cast;
use self::level::LevelWatch;
use crate::commands::{Verdict, title};
use crate::files::{InputFile, OutputFile};
use crate::lens::Lens;
use crate::page::events::Event;
use crate::play::{Detail, Recording, Sights};
use crate::report::Tone;
use crate::words::rounded;
use crate::{page, report};

#[derive(Args)]
#[command(after_help = "The exit status is 0 if it went as recorded, 1 if it differs, and 2 after an error.")]
pub(crate) struct ReplayCommand {
    /// The recording that a game wrote
    recording: PathBuf,
    /// Print traces and events as JSON, instead of an account
    #[arg(long)]
    json: bool,
    /// Also write a page, to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// A recording that has been played.
pub struct Replayed {
    /// What happened, with the recorded bodies and commands.
    pub recording: Recording,
    /// What only the page of a recording has, by the names in `page/types.d.ts`.
    pub page_data: Value,
    /// That of the library that made it.
    pub version: String,
    /// The first difference, if there is one.
    pub finding: Option<Finding>,
}

/// A [`Difference`], in words.
pub struct Finding {
    step: usize,
    agent: Option<usize>,
    text: String,
}

impl ReplayCommand {
    pub fn execute(&self, out: &mut impl Write) -> Result<Verdict> {
        let file = InputFile::new(&self.recording, "the recording");
        let bytes = file.bytes(MAX_SAVED_BYTES as u64 + 1)?;
        let html =
            self.html.as_deref().map(|path| OutputFile::new(path, "the page (--html)", &file.inputs()));
        let html = html.transpose()?;
        let detail = if html.is_some() { Detail::Replay } else { Detail::Traces };
        let replayed = replay(&bytes, detail).with_context(|| self.recording.display().to_string())?;
        if let Some(html) = html {
            let page = page::recorded(&title(&self.recording), &replayed)?;
            html.write(|file| Ok(file.write_all(page.as_bytes())?))?;
        }
        if self.json {
            report::write_json(out, &replayed.recording, replayed.json())?;
        } else {
            report::write_account(out, &replayed.recording)?;
            writeln!(out, "\n{}", replayed.verdict())?;
        }
        Ok(if replayed.finding.is_none() { Verdict::Passed } else { Verdict::Failed })
    }
}

/// Plays a recording to its end.
pub fn replay(bytes: &[u8], detail: Detail) -> Result<Replayed> {
    let mut replay = Replay::open(bytes, 1)?;
    let mut cast = Cast::new(Lens::of(replay.graph()));
    let mut drawn = (detail == Detail::Replay).then(|| (Sights::default(), LevelWatch::default()));
    let mut times = vec![0.0];
    loop {
        let is_new_frame = replay.is_at_new_frame();
        match replay.play()? {
            None => break,
            Some(Played::Call(method)) => drawn.iter_mut().for_each(|(_, level)| level.note_call(method)),
            Some(Played::Step) => {
                if is_new_frame || times.len() == 1 {
                    // By way of its digits, so that 0.02 does not become 0.019999999.
                    times.push(times[times.len() - 1] + replay.step().dt.to_string().parse::<f64>()?);
                }
                let (step, time) = (times.len() - 2, times[times.len() - 2]);
                cast.note_step(&replay, step, drawn.as_mut().map(|(sights, _)| sights))?;
                if let Some((sights, level)) = &mut drawn {
                    level.note_step(&replay, &mut cast, (step, time), sights)?;
                }
            }
        }
    }
    let finding = replay.difference().map(|difference| Finding::new(difference, &cast));
    let (steps, mut page_data) = (times.len() - 1, Value::Null);
    let sights = drawn.map(|(mut sights, level)| {
        page_data = level.finish();
        sights.events.extend(finding.as_ref().map(Finding::event));
        sights
    });
    if sights.is_some() {
        page_data["agents"] = cast.page_data(steps)?;
    }
    Ok(Replayed { recording: cast.finish(times, sights), page_data, version: replay.version(), finding })
}

impl Finding {
    fn new(Difference { frame, what }: &Difference, cast: &Cast) -> Self {
        let (agent, text) = match what {
            Differing::Command(commands) => (cast.place_of(commands[0].agent), differences(commands)),
            Differing::Refusal(method, error) => (None, format!("`{method}` is refused: {error}")),
            Differing::State => {
                (None, "every command is as recorded, but the state at the end is not".into())
            }
        };
        Self { step: *frame, agent, text }
    }

    fn event(&self) -> Event {
        let text = format!("first differs from the recording: {}", self.text);
        Event::about(self.step, self.agent, "difference", text, Tone::Bad)
    }
}

/// The fields in which a command is not as recorded, in the game's own units.
fn differences(commands: &[Command; 2]) -> String {
    let [old, new] = commands.map(|it| {
        let Command {
            driving, stop, velocity, action, facing, normal, position, gait, motion, activity, ..
        } = it;
        macro_rules! named {
            ($($field:ident),*) => { [$((stringify!($field), format!("{:?}", $field))),*] };
        }
        named!(activity, action, velocity, position, driving, stop, facing, normal, gait, motion)
    });
    let differing = old.into_iter().zip(new).filter(|(old, new)| old != new);
    let parts = differing.map(|((name, old), (_, new))| format!("{name} was {old}, and is {new}"));
    format!("its command differs. {}", Vec::from_iter(parts).join("; "))
}

impl Replayed {
    fn verdict(&self) -> String {
        let ours = env!("CARGO_PKG_VERSION");
        let versions = format!("It was recorded with version {}, and this is {ours}.", self.version);
        let Some(Finding { step, agent, text }) = &self.finding else {
            return format!("Every command is as recorded. {versions}");
        };
        let who = agent.map_or(String::new(), |agent| format!(", for {}", self.recording.agents[agent].name));
        let time = self.recording.times[*step];
        format!(
            "The first difference is at {time:.2} s{who}: {text}.\n{versions} The bodies are as recorded."
        )
    }

    fn json(&self) -> Value {
        let difference = self.finding.as_ref().map(|Finding { step, agent, text }| {
            let agent = agent.map(|agent| &self.recording.agents[agent].name);
            json!({ "time": rounded(self.recording.times[*step], 6), "agent": agent, "text": text })
        });
        json!({ "version": self.version, "difference": difference })
    }
}
