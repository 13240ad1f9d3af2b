//! How a source is built and run.

use crate::support::process::Resources;
use serde::Serialize;

/// What a build is for.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub enum Profile {
    #[default]
    Optimised,
    /// With all that finds mistakes.
    Debug,
    /// The same, less the checks of what is harmless on every judge.
    Stress,
}

/// How much of the user's environment a build and its runs see.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub enum Surroundings {
    #[default]
    Own,
    /// Their compiler flags and their interpreter, and nothing else.
    OwnFlags,
    /// No more than another judge would.
    Stock,
}

/// Whose way of building a source is followed.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub enum Venue {
    /// TopCoder's arena, which forgave much that other judges refuse.
    #[default]
    Arena,
    /// A contest's judge, which defines `ONLINE_JUDGE`.
    OnlineJudge,
    /// The contestant's own machine, where `LOCAL` is defined in its place.
    Local,
    /// As a contest's judge, but with neither name defined. Checkers and generators are built so.
    Neutral,
}

impl Venue {
    /// The name that a build defines, by which a source can tell where it runs.
    pub fn symbol(self) -> Option<&'static str> {
        match self {
            Venue::OnlineJudge => Some("ONLINE_JUDGE"),
            Venue::Local => Some("LOCAL"),
            Venue::Arena | Venue::Neutral => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub limits: Resources,
    pub profile: Profile,
    pub surroundings: Surroundings,
    /// Whether it helps to judge, as a rules file or a checker does. It may keep one process for all its calls.
    pub is_trusted: bool,
    /// Whether it is a generator, a checker or a reference, whose own time and memory get no verdict.
    /// Its runs may then be forked from a runtime that has already started.
    pub is_helper: bool,
    pub venue: Venue,
    /// How many cases run at once, if the user has said.
    pub jobs: Option<usize>,
    /// Whether all that a run prints is kept, and not just its two ends.
    pub keeps_all_output: bool,
}

impl Settings {
    /// Checks cost time and memory. A stress run gives up on a slow case sooner, as that is no verdict.
    pub fn with_profile(self, profile: Profile) -> Self {
        let roomy =
            |times: u32| Resources { time: times * self.limits.time, memory_bytes: 1 << 50 };
        let limits = match profile {
            Profile::Optimised => self.limits,
            Profile::Debug => roomy(10),
            Profile::Stress => roomy(2),
        };
        Settings { limits, profile, ..self }
    }

    /// Applies `--local`.
    pub fn at_home_if(self, is_local: bool) -> anyhow::Result<Self> {
        if !is_local {
            return Ok(self);
        }
        anyhow::ensure!(self.venue != Venue::Arena, "--local is for a text problem's program");
        Ok(Settings { venue: Venue::Local, ..self })
    }

    /// Whether `ONLINE_JUDGE` is defined.
    pub fn is_online_judge(&self) -> bool {
        self.venue == Venue::OnlineJudge
    }

    pub fn has_checks(&self) -> bool {
        self.profile != Profile::Optimised
    }
}
