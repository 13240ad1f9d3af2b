use super::options::{self, library_signature};
use super::streams::{Conversation, Input, Stdout, prompt};
use super::unix::solvers::{self, Solvers};
use crate::cases::format::{Format, Reader};
use crate::cases::value::{Text, length_of_id_line};
use crate::library::home::Home;
use crate::problems::{self, CaseStream, Owner};
use crate::task::Task;
use anyhow::Result;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Default, clap::Args)]
pub struct Solve {
    /// The problem of every case, or a program to run. Without it, each case starts with its own ID
    problem: Option<PathBuf>,
    /// Your own solution, to answer in place of ours. PROBLEM may then be a statement
    file: Option<PathBuf>,
    /// Read this .in file in place of stdin. A text problem's may lack the ID, in a folder named for it
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    debug: options::Debug,
}

/// What stands before a text problem's case on stdin.
enum IdLine {
    /// It has so many bytes.
    Known(usize),
    Optional,
}

impl Solve {
    pub fn run(
        mut self,
        format: Option<Format>,
        home: &Home,
        out: &mut Stdout,
    ) -> Result<ExitCode> {
        let mut solvers = Solvers::new(self.debug, home);
        let mut input = Input::open(self.input.as_deref())?;
        let Some(name) = &self.problem else {
            if input.is_typed {
                prompt("a problem ID and its arguments, such as BisquareSums 1 10");
            }
            return match self.text_problem(&mut input, home)? {
                Some((task, id_bytes)) => {
                    self.answer_text(&task, input, IdLine::Known(id_bytes), out, home)
                }
                None => answer_each(input, None, solvers, format, out, home),
            };
        };
        if let (Some(problem), None) = (problems::lookup(&name.to_string_lossy()), &self.file) {
            return answer_each(input, Some(Owner::ours(problem)), solvers, format, out, home);
        }
        let task = if self.file.is_some() {
            options::task(name, None, home)?
        } else if options::is_source(name) {
            let task = Task::of_solution(name, None, home)?;
            self.file = self.problem.take();
            task
        } else {
            options::task_by_id(name, home)?
        };
        if !task.medium.has_signature() {
            prompt("the case");
            return self.answer_text(&task, input, IdLine::Optional, out, home);
        }
        let file = match (self.file, task.answers.owner()) {
            (Some(file), _) => file,
            (None, Some(ours)) => {
                return answer_each(input, Some(ours), solvers, format, out, home);
            }
            (None, None) => solvers::own_solution(&task, "solve", home)?,
        };
        if !solvers.add(&task, &file, format)? {
            return Ok(ExitCode::FAILURE);
        }
        answer_each(input, Some(task.answered_by_user()), solvers, format, out, home)
    }

    /// The text problem that the input is of, if it is of one, and the length of its ID's line.
    fn text_problem(&self, input: &mut Input, home: &Home) -> Result<Option<(Task, usize)>> {
        if let Some(file) = &self.input {
            return Ok(Task::text_problem_of(file, home)?.map(|task| (task, 0)));
        }
        let line = input.peek_line()?;
        let id = String::from_utf8_lossy(&line);
        let id = id.trim_start_matches('\u{feff}').trim();
        let is_a_word =
            !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        if !is_a_word || problems::lookup(id).is_some() {
            return Ok(None);
        }
        // The stream says what is wrong with the library, and where.
        let files = home.library().ok().and_then(|library| library.problem(id));
        let task = Task::if_text_problem(files, home)?;
        Ok(task.map(|task| (task, line.len())))
    }

    /// A file is read as `test` reads it, and stdin byte for byte.
    fn answer_text(
        &self,
        task: &Task,
        input: Input,
        id_line: IdLine,
        out: &mut Stdout,
        home: &Home,
    ) -> Result<ExitCode> {
        let id = &task.signature.class;
        let case = match (&self.input, id_line) {
            (Some(file), _) => Text::of_file(file)?.after_id(id).bytes()?.into_owned(),
            (None, IdLine::Known(bytes)) => input.read_after(bytes)?,
            (None, IdLine::Optional) => {
                let mut case = input.read_after(0)?;
                case.drain(..length_of_id_line(&case, id));
                case
            }
        };
        let file =
            self.file.clone().map_or_else(|| solvers::own_solution(task, "solve", home), Ok)?;
        solvers::pass_text(task, &file, &case, self.debug, out)
    }
}

/// Each case goes to our solver, or to the user's own. With no `fixed` problem, its ID says which.
fn answer_each(
    input: Input,
    fixed: Option<Owner>,
    mut solvers: Solvers,
    format: Option<Format>,
    out: &mut Stdout,
    home: &Home,
) -> Result<ExitCode> {
    if let Some(owner) = fixed.as_ref().filter(|_| input.is_typed) {
        prompt(format_args!("the arguments of {}", owner.signature));
    }
    let format = format.unwrap_or_default();
    let conversation = Conversation::new(input, out);
    let find_other = |id: &str| library_signature(id, home);
    let mut cases = CaseStream::new(Reader::streaming(&conversation, format), fixed, &find_other);
    let mut number = 0;
    let mut has_failed = false;
    let code = conversation.answer_each(|answers| {
        let (owner, arguments) = match cases.next_case() {
            Ok(Some(case)) => case,
            Ok(None) => return Ok(false),
            Err(error) => {
                cases.recover();
                return Err(error);
            }
        };
        number += 1;
        let answer = match owner.problem {
            Some(problem) => Some((problem.solve)(arguments)),
            None => {
                conversation.flush()?;
                solvers.answer(&owner.signature.class, arguments, number)?
            }
        };
        let Some(answer) = answer else {
            has_failed = true;
            return Ok(conversation.is_forgiving);
        };
        format.write_answer(&mut answers.borrow_mut(), &answer).map(|()| true)
    })?;
    Ok(if has_failed { ExitCode::FAILURE } else { code })
}
