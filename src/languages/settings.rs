//! How a source is built and run.

use crate::support::process::Resources;
use serde::Serialize;

/// What a build is for.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub enum Profile {
    /// The build is the one that a judge makes.
    #[default]
    Optimised,
    /// The build has every check that finds mistakes, such as the sanitizers.
    Debug,
    /// The build has those checks, but for the ones of mistakes that are harmless on every judge.
    Stress,
}

/// How much of the user's environment a build and its runs see.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub enum Surroundings {
    /// A build sees all of the user's variables.
    #[default]
    Own,
    /// A build has the user's compiler flags and interpreter, and no other variable.
    OwnFlags,
    /// A build has no more than it would on a judge.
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
    /// A contest's judge that defines neither name. Checkers and generators are built so.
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

/// All that a command can choose about a build and its runs.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub limits: Resources,
    pub profile: Profile,
    pub surroundings: Surroundings,
    /// Whether the source helps to judge, as a rules file or a checker does. Its assertions are then
    /// always on, and a class may keep one process for all its calls.
    pub is_trusted: bool,
    /// Whether the source is a generator, a checker or a reference, whose time gets no verdict.
    /// Its runs may then be forked from a runtime that has already started.
    pub is_helper: bool,
    pub venue: Venue,
    /// How many cases run at once, if the user has said.
    pub jobs: Option<usize>,
    /// Whether all that a run prints is kept, and not just its two ends.
    pub keeps_all_output: bool,
}

impl Settings {
    /// Chooses a profile, and raises the limits if it has checks, which cost time and memory. A stress
    /// run gets less extra time, since a slow case there is only skipped.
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

    /// Whether the build has the checks of `--debug`.
    pub fn has_checks(&self) -> bool {
        self.profile != Profile::Optimised
    }
}
