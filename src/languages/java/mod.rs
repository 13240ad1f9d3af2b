//! A class. One JVM serves many cases if the class can keep nothing outside of itself.

mod purity;

use super::build::Said;
use super::cache::Inputs;
use super::lexer::{self, Token};
use super::toolchain::{Toolchain, is_any_set};
use super::{Build, Compiled, Executable, Language, ShapeGuess, Source, Stub, classes, names};
use crate::process::{Launch, Mode, Resources};
use crate::value::{Scalar, Signature, Type};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const LANGUAGE: Language = Language {
    extensions: &["java"],
    starter,
    program_starter: include_str!("program.in"),
    shape,
    has_method: classes::has_method,
    other_paths: |_| Vec::new(),
    stands_alone: |source| !lexer::mentions(&lexer::tokens(&source.text), OUTWARD),
    has_checks: true,
    toolchain,
    compile: |build| build.cached_or(|build| Ok(inputs(build)), compile),
    executable,
    bundle: |build| bundle(build).map(|text| build.draft(text)),
    commands: ["javac -encoding UTF-8 Main.java", "java -cp . Main"],
    comment: "//",
    program_hints: &[],
    hints: &[(
        &["import static"],
        "A bundle has no package, so it cannot import from its own classes. Write the class's name before each such member.",
    )],
};

const NEED: &str = "Java solutions need a JDK";
/// A link to the user's folder, which is there only if the source did not compile alone.
const SOURCES: &str = "sources";

/// For a stack that is deep at the time limit to overflow.
const GRACE: Duration = Duration::from_secs(8);

const JVM_OPTIONS: [&str; 7] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // On one core, and in JDK 8, the default collector cannot give one array most of the heap.
    "-XX:+UseG1GC",
    // A JVM that is killed would leave a file in the system's temporary folder.
    "-XX:-UsePerfData",
    // With reserved pages, it would walk every frame of a stack that overflows.
    "-XX:StackReservedPages=0",
    "-XX:-OmitStackTraceInFastThrow",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// Words by which a run can read something besides its case.
const OUTWARD: &str = "File Files Paths Path FileReader FileInputStream RandomAccessFile URL \
    getenv getProperty Runtime ProcessBuilder Class ClassLoader getClass";

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long \
    native new null package private protected public return short static strictfp super switch synchronized \
    this throw throws transient true try void volatile while";

fn starter(stubs: &[Stub]) -> String {
    let method = |stub: &Stub| {
        let Signature { method, returns, .. } = &stub.signature;
        let parameters =
            names::parameters(&stub.signature, RESERVED, str::to_string, |name, ty| {
                format!("{ty} {name}")
            });
        let new = if returns.is_array { format!("new {returns} ") } else { String::new() };
        format!(
            "{}    public {returns} {method}({parameters}) {{\n        return {new}{};\n    }}\n",
            stub.commented("    //"),
            stub.answer
        )
    };
    let methods: Vec<_> = stubs.iter().map(method).collect();
    format!(
        "import java.util.*;\n\nclass {} {{\n{}}}\n",
        stubs[0].signature.class,
        methods.join("\n")
    )
}

fn shape(source: &Source, signature: &Signature) -> ShapeGuess {
    let tokens = lexer::tokens(&source.text);
    classes::shape(&tokens, signature, main_class(&tokens).is_some())
}

fn toolchain() -> Result<Toolchain> {
    Ok(Toolchain {
        commands: vec![vec!["javac".into()], vec!["java".into()]],
        variables: &[
            "JAVA_HOME",
            "JAVA_TOOL_OPTIONS",
            "_JAVA_OPTIONS",
            "JDK_JAVAC_OPTIONS",
            "JDK_JAVA_OPTIONS",
        ],
        may_be_launcher: cfg!(target_os = "macos"),
    })
}

/// Only these options, or a class of the user's that it has needed, could bring another file in.
fn inputs(build: &Build) -> Inputs {
    if is_any_set(&["JDK_JAVAC_OPTIONS"]) || build.path(SOURCES).exists() {
        Inputs::Unknown
    } else {
        Inputs::None
    }
}

fn compile(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let tokens = lexer::tokens(&source.text);
    let name = format!(
        "{}.java",
        public_type(&tokens).unwrap_or(if build.is_program() {
            "Main"
        } else {
            &build.signature.class
        })
    );
    let mut files = vec![build.write_copy(&name, &source.text)?];
    if !build.is_program() {
        // The call joins the solution's package, to see a class that is not public.
        let declaration: String =
            package(&tokens).iter().flat_map(|token| [token.text, " "]).collect();
        files.push(
            build.write("TcrunCall.java", declaration + &call(build, &build.signature.class))?,
        );
        files.push(build.write("TcrunDriver.java", build.fill(include_str!("Driver.java"), &[]))?);
    }
    let compiler = Launch::new(["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"])
        .args(["-proc:none", "-encoding", "UTF-8", "-cp", ".", "-d"])
        .arg(build.path("out"))
        .args(files)
        .mode(Mode::Confined);
    let alone = build.run(&compiler, NEED)?;
    let Some(folder) = source.folder.as_ref().filter(|_| !alone.is_ok && alone.has_finished) else {
        return Ok(alone.compiled(None));
    };
    // A folder of solutions may have any names, so its files count only if the source cannot do without.
    let roots = source_roots(build, folder, &tokens)?;
    let log = build.run(&compiler.arg("-sourcepath").arg(std::env::join_paths(&roots)?), NEED)?;
    let own = format!("{}/", build.path(SOURCES).join(package_folder(&tokens)).display());
    Ok(Said {
        log: log.log.replace(&own, &source.path.with_file_name("").to_string_lossy()),
        ..log
    }
    .compiled(None))
}

/// Where javac finds the user's other classes: those of the source's folder as its package's, whatever that
/// folder is called, and those of other packages from the root above it.
fn source_roots(build: &Build, folder: &Path, tokens: &[Token]) -> Result<Vec<PathBuf>> {
    let package = package_folder(tokens);
    let link = build.path(SOURCES).join(&package).components().collect::<PathBuf>();
    if link.symlink_metadata().is_err() {
        std::fs::create_dir_all(link.with_file_name(""))?;
        std::os::unix::fs::symlink(folder, &link)?;
    }
    let above =
        folder.ancestors().nth(package.iter().count()).filter(|_| folder.ends_with(&package));
    Ok([build.path(SOURCES)].into_iter().chain(above.map(PathBuf::from)).collect())
}

fn package_folder(tokens: &[Token]) -> PathBuf {
    package(tokens)
        .iter()
        .skip(1)
        .map(|token| token.text)
        .filter(|text| ![".", ";"].contains(text))
        .collect()
}

fn executable(build: &Build) -> Result<Executable> {
    let limits = build.settings.limits;
    let tokens = lexer::tokens(&build.source.text);
    let package: String =
        package(&tokens).iter().skip(1).map(|token| token.text.replace(';', ".")).collect();
    let java = Launch::new(["java"])
        .args(JVM_OPTIONS)
        .arg(if build.settings.has_checks() {
            "-ea".to_string()
        } else {
            format!("-Xmx{}", limits.memory_bytes)
        })
        .args(build.settings.is_online_judge.then_some("-DONLINE_JUDGE=true"))
        // A checker may reject by an assertion.
        .args((build.settings.is_trusted && build.is_program()).then_some("-ea"))
        .arg("-cp")
        .arg(build.path("out"));
    // Java holds its own heap to the memory limit, and needs room for a stack and for itself.
    let mut allowance =
        Resources { time: Duration::ZERO, memory_bytes: limits.memory_bytes + (1 << 30) };
    if build.is_program() {
        let main = package + main_class(&tokens).unwrap_or("Main");
        let launch =
            java.arg(format!("-Xss{}", build.stack_bytes())).arg(main).mode(Mode::Confined);
        return Ok(Executable { allowance, ..Executable::new(launch) });
    }
    allowance.time = GRACE;
    let is_pure = purity::is_pure(&build.path("out"))?;
    let mode = match (is_pure, build.settings.is_trusted) {
        (false, false) => Mode::Driver,
        (true, false) => Mode::Server,
        (_, true) => Mode::TrustedServer,
    };
    let serves = mode != Mode::Driver;
    let words = [package + "TcrunCall", limits.time.as_millis().to_string(), serves.to_string()];
    let launch = java.arg("TcrunDriver").args(words).mode(mode);
    Ok(Executable { allowance, ..Executable::new(launch) })
}

/// The outermost class that has a `main`: the public one if it does.
fn main_class<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let mut class = None;
    let mut found = Vec::new();
    for pair in tokens.windows(2) {
        match (pair[0].text, pair[1].text, pair[0].depth) {
            ("class", name, 0) => class = Some(name),
            ("void", "main", 1) => found.extend(class),
            _ => (),
        }
    }
    public_type(tokens).filter(|name| found.contains(name)).or(found.first().copied())
}

/// `Main` comes first, for `java Main.java`, and is the only public class.
fn bundle(build: &mut Build) -> Result<String> {
    let source = &build.source.text;
    if build.is_program() {
        return Ok(in_ascii(source));
    }
    let tokens = lexer::tokens(source);
    let declared = package(&tokens).len();
    let first_type = tokens.iter().position(|token| token.text == "{").unwrap_or(0);
    let last_import = tokens[..first_type].iter().rposition(|token| token.text == ";");
    let types_start =
        last_import.filter(|&end| end >= declared).map_or(0, |end| tokens[end].at + 1);
    let (imports, types) = source.split_at(types_start);

    let class = without_main_class(&build.signature.class);
    let main = build.fill(include_str!("Main.java"), &[]);
    let format = build.format_part(include_str!("Plain.java"), include_str!("TopCoder.java"));
    let [imports, types] = [imports, types].map(without_main_class);
    let bundle = format!("{imports}\n\n{main}\n{types}\n{}\n{format}", call(build, &class));
    Ok(in_ascii(bundle.trim_start()))
}

/// Makes room for our `Main`: no package, no public class, and no other class of that name.
fn without_main_class(source: &str) -> String {
    let tokens = lexer::tokens(source);
    let declared = package(&tokens).len();
    lexer::replaced(source, &tokens, |index| match tokens[index] {
        _ if index < declared => Some(""),
        Token { text: "public", depth: 0, .. } => Some(""),
        Token { text: "Main", .. } => Some("TcrunUnusedMain"),
        _ => None,
    })
}

/// A judge's compiler may not take the file for UTF-8.
fn in_ascii(source: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    source.encode_utf16().map(escape).collect()
}

fn call(build: &Build, class: &str) -> String {
    let returns = build.signature.returns;
    let tokens = lexer::tokens(&build.source.text);
    let is_static = classes::is_static(&tokens, &build.signature, |ty| ty.to_string());
    let fields = [
        ("$READ_ARGUMENTS", &build.reads("\n        ", read)[..]),
        ("$RETURNS", &returns.to_string()),
        ("$ITEM", &returns.scalar.single().to_string()),
        ("$OWNER", &if is_static { class.to_string() } else { format!("new {class}()") }),
    ];
    build.fill(include_str!("Call.java"), &fields)
}

fn read(index: usize, ty: Type) -> String {
    let scalar = match ty.scalar {
        Scalar::Int => "java.lang.Integer.parseInt(in.next())",
        Scalar::Long => "java.lang.Long.parseLong(in.next())",
        Scalar::Double => "java.lang.Double.parseDouble(in.next())",
        Scalar::Char => "in.next().charAt(0)",
        Scalar::String => "in.next()",
    };
    if !ty.is_array {
        return format!("{ty} a{index} = {scalar};");
    }
    format!(
        "{ty} a{index} = new {}[java.lang.Integer.parseInt(in.next())];\n        \
         for (int i = 0; i < a{index}.length; i++) a{index}[i] = {scalar};",
        ty.scalar.single()
    )
}

/// The tokens from `package` to its semicolon, if there are any.
fn package<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let declaration = tokens.split_inclusive(|token| token.text == ";").next();
    declaration.filter(|declaration| declaration[0].text == "package").unwrap_or_default()
}

/// javac demands that the file be named for this type.
fn public_type<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let words = tokens.iter().filter(|token| token.depth == 0).map(|token| token.text);
    let is_kind = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
    words.skip_while(|&word| word != "public").skip_while(|word| !is_kind(word)).nth(1)
}
