use super::{Built, Class, Job, Resources, Workspace, compile, fill};
use crate::format::Cursor;
use crate::judge::MOST_STACK_BYTES;
use crate::value::{Scalar, Type};
use anyhow::Result;
use std::path::PathBuf;

pub fn build(class: &Class, limits: Resources, workspace: &Workspace) -> Result<(PathBuf, Built)> {
    let signature = class.signature;
    let words = top_level_words(class.source);
    // The driver joins the solution's package, to see a class that is not public.
    let package = match words.split_first() {
        Some((&"package", rest)) => rest.split(|&word| word == ";").next().map(<[_]>::concat),
        _ => None,
    };
    let reads = signature.params.iter().enumerate().map(|(index, param)| read(index, param.ty));
    let fields = [
        ("$READ_ARGUMENTS", &reads.collect::<Vec<_>>().join("\n        ")[..]),
        ("$RETURNS", &signature.returns.to_string()),
        ("$STACK_BYTES", &limits.memory_bytes.min(MOST_STACK_BYTES).to_string()),
        ("$PACKAGE", &package.as_ref().map_or(String::new(), |name| format!("package {name};"))),
    ];
    let driver = workspace
        .write("TcrunDriver.java", &fill(include_str!("Driver.java"), signature, &fields))?;
    let file_name = format!("{}.java", public_type(&words).unwrap_or(&signature.class));
    let copy = workspace.write(&file_name, class.source)?;

    let options =
        ["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-cp", ".", "-d", "."];
    let compiler = Job::new(options).args([&copy, &driver]).confined();
    let compiled = compile(&compiler, "Java solutions need a JDK", workspace)?;
    let main = package.map_or("TcrunDriver".to_string(), |name| format!("{name}.TcrunDriver"));
    // Without -UsePerfData, a JVM that is killed leaves a file in the system's temporary folder.
    // With reserved pages, it would walk every frame of a stack that overflows.
    let java = Job::new(["java", "-XX:-UsePerfData", "-XX:StackReservedPages=0", "-cp", "."])
        .arg(format!("-Xmx{}", limits.memory_bytes));
    Ok((copy, compiled.map(|_| java.arg(main).confined())))
}

fn read(index: usize, ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "java.lang.Integer.parseInt(in.readLine())",
        Scalar::Long => "java.lang.Long.parseLong(in.readLine())",
        Scalar::Double => "java.lang.Double.parseDouble(in.readLine())",
        Scalar::Char => "in.readLine().charAt(0)",
        Scalar::String => "in.readLine()",
    };
    if !ty.is_array {
        return format!("{ty} a{index} = {scalar};");
    }
    format!(
        "{ty} a{index} = new {}[java.lang.Integer.parseInt(in.readLine())]; \
         for (int i = 0; i < a{index}.length; i++) a{index}[i] = {scalar};",
        ty.scalar.single()
    )
}

/// javac demands that the file be named for this type.
fn public_type<'a>(words: &[&'a str]) -> Option<&'a str> {
    let is_kind = |word: &&&str| ["class", "interface", "enum", "record"].contains(word);
    words
        .iter()
        .skip_while(|&&word| word != "public")
        .skip_while(|word| !is_kind(word))
        .nth(1)
        .copied()
}

/// The names, dots and semicolons outside of braces, comments and literals.
fn top_level_words(source: &str) -> Vec<&str> {
    let mut cursor = Cursor::new(source, 0);
    let (mut words, mut depth) = (Vec::new(), 0);
    while !cursor.is_at_end() {
        let quotes = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((opener, closer)) =
            quotes.into_iter().find(|(opener, _)| cursor.eat_str(opener))
        {
            while !cursor.eat_str(closer) && !cursor.is_at_end() {
                if cursor.next_char() == Some('\\') && opener == closer {
                    cursor.next_char();
                }
            }
            continue;
        }
        let word = match cursor.take_while(|c| c.is_alphanumeric() || c == '_' || c == '$') {
            "" => match cursor.next_char() {
                Some('.') => ".",
                Some(';') => ";",
                other => {
                    depth += i32::from(other == Some('{')) - i32::from(other == Some('}'));
                    continue;
                }
            },
            name => name,
        };
        words.extend((depth == 0).then_some(word));
    }
    words
}
