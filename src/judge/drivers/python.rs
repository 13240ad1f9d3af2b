use super::{Built, Class, Job, OUT_OF_MEMORY, Workspace, compile};
use anyhow::Result;
use std::path::PathBuf;

pub fn build(class: &Class, workspace: &Workspace) -> Result<(PathBuf, Built)> {
    let signature = class.signature;
    let copy = workspace.write("tcrun_solution.py", class.source)?;
    let driver = workspace.write("tcrun_driver.py", include_str!("driver.py"))?;
    let compiler = Job::new(["python3", "-W", "ignore"]).args([&driver, &copy]);
    let compiled = compile(&compiler, "Python solutions need python3", workspace)?;

    let folder = class.folder()?;
    // `python3` is often a slow launcher, so cases run on the interpreter that it named.
    let job = |log: String| {
        Job::new([log.lines().last().unwrap_or("python3"), "-B"])
            .args([&driver, &folder])
            .args([&OUT_OF_MEMORY.to_string(), &signature.class, &signature.method])
            .args(signature.types().map(|ty| ty.to_string()))
            .confined()
    };
    let job = compiled.map(job);
    Ok((copy, job))
}
